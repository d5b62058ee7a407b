#pragma once

#include "core/runtime/definition/definition.h"

#include <algorithm>

namespace statewick::inline analysis {

/// Which states were entered, and which transitions taken. Each source of a multi-from counts on its own.
struct Coverage {
    struct Share {
        std::int64_t covered = 0;
        std::int64_t total = 0;

        void operator+=(const Share& other) {
            covered += other.covered;
            total += other.total;
        }
    };

    explicit Coverage(const Definition& definition)
        : states(definition.states.size()), transitions(definition.transitions.size()) {}

    std::vector<bool> states;
    std::vector<bool> transitions;

    void add(const Coverage& other) {
        std::transform(states.begin(), states.end(), other.states.begin(), states.begin(), std::logical_or());
        std::transform(transitions.begin(), transitions.end(), other.transitions.begin(), transitions.begin(),
                       std::logical_or());
    }

    /// The root and histories are never entered, so they do not count.
    Share shareOfStates(const Definition& definition) const {
        const auto histories = std::ranges::count_if(definition.states, isHistory, &Definition::State::kind);
        return {std::count(states.begin(), states.end(), true), std::ssize(states) - 1 - histories};
    }
    Share shareOfTransitions() const {
        return {std::count(transitions.begin(), transitions.end(), true), std::ssize(transitions)};
    }
};

} // namespace statewick::inline analysis
