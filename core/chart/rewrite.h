#pragma once

#include "core/chart/chart.h"
#include "core/expr/syntax.h"

#include <functional>

namespace statewick::inline charts {

/// What to put in place of each kind of text that names something. An unset function changes nothing.
struct Rewrite {
    /// A state reference outside code. `owner` is the state that it is looked up in, if any: the one whose
    /// `initial` holds it, or the parent of the history whose `default` does.
    /// Returning nothing removes the reference.
    std::function<std::optional<std::string>(const std::string& reference, const State* owner)> reference =
        {};
    /// An item of `on`, or the event of a rule. Done events count as state references instead.
    std::function<std::string(const std::string& event)> event = {};
    std::function<std::string(const std::string& code, CodeKind kind)> code = {};
};

/// Applies `rewrite` everywhere. A transition goes with its last source, target or event.
/// Whatever comes out the same is still shared with `chart`.
Chart rewritten(const Chart& chart, const Rewrite& rewrite);

} // namespace statewick::inline charts
