#pragma once

#include "core/export/foreign/conversion.h"

#include <map>
#include <set>

namespace statewick::foreign {

inline constexpr std::string_view xstateDonePrefix = "xstate.done.state.";

/// What `createMachine` takes, and the names in it that `setup` has to implement.
struct XstateConfig {
    /// A piece of the chart's code. In the maps below, its text is its name.
    struct Named {
        SharedCode code;
        /// Null if it is a state's, or is used in several places.
        const Definition::Transition* transition = nullptr;
    };

    Json machine;
    std::vector<std::string> stateIds;
    std::map<std::string, Named> guards;
    std::map<std::string, Named> actions;
    std::map<std::string, Named> delays;
    /// The game calls that it names directly, with their arguments as `params`.
    std::set<int> hostFunctions;
    /// The states whose tasks have arguments that only code can give.
    std::vector<StateIndex> statesWithInput;
};

enum class XstateFile : std::uint8_t { JsonAlone, WithCode };

/// `chart` is lowered, and must outlive the result.
XstateConfig xstateConfigFor(const Definition& chart, Conversion& conversion, XstateFile file);

} // namespace statewick::foreign
