#pragma once

#include "core/compile/compilation.h"

namespace statewick::inline tuning {

/// A name that an including state's `with` may have, or has by mistake.
struct CopyConstant {
    std::string name;
    /// What the copy has without a `with`, as code spells it. Empty if there is no such constant.
    std::string defaultCode = {};

    bool operator==(const CopyConstant&) const = default;
};

/// The constants of the chart that a state of the compiled chart includes, with those that it is lent. It
/// may read other files.
std::vector<CopyConstant> copyConstantsOf(const Compilation& compilation, const State& includer);

} // namespace statewick::inline tuning
