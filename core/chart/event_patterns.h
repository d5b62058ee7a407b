#pragma once

#include "core/runtime/definition/definition.h"

#include <unordered_map>

// A pattern is an item of a transition's `on`, as it is written.
namespace statewick::inline charts {

/// The runtime's coversEvent(), and the two patterns that a compiled chart keeps apart: `*` takes all but
/// ticks, and a done event takes only itself.
inline bool takesEvent(std::string_view pattern, std::string_view event) {
    if (pattern == "*") {
        return event != tickEventName;
    }
    return pattern.starts_with(doneEventPrefix) ? event == pattern : coversEvent(pattern, event);
}

/// Whether some event is taken by both.
inline bool patternsOverlap(std::string_view first, std::string_view second) {
    return takesEvent(first, second) || takesEvent(second, first);
}

/// The patterns that cover an event: `attack.heavy` and then `attack`.
inline std::vector<std::string_view> patternsCovering(std::string_view name) {
    std::vector<std::string_view> patterns{name};
    for (std::size_t dot = name.rfind('.'); dot != std::string_view::npos; dot = name.rfind('.')) {
        name = name.substr(0, dot);
        patterns.push_back(name);
    }
    return patterns;
}

/// For each pattern, the declared events that it covers.
inline std::unordered_map<std::string_view, std::vector<int>> eventsByPattern(const Definition& definition) {
    std::unordered_map<std::string_view, std::vector<int>> covered;
    for (int event = 0; std::cmp_less(event, definition.events.size()); ++event) {
        for (const std::string_view pattern : patternsCovering(definition.events[event].name)) {
            covered[pattern].push_back(event);
        }
    }
    return covered;
}

} // namespace statewick::inline charts
