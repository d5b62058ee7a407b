#pragma once

#include "core/runtime/definition.h"

#include <algorithm>

namespace statewick {

/// Which states were entered, and which transitions taken. Each source of a multi-from counts on its own.
struct Coverage {
    explicit Coverage(const Definition& definition)
        : states(definition.states.size()), transitions(definition.transitions.size()) {}

    std::vector<bool> states;
    std::vector<bool> transitions;

    void add(const Coverage& other) {
        std::transform(states.begin(), states.end(), other.states.begin(), states.begin(), std::logical_or());
        std::transform(transitions.begin(), transitions.end(), other.transitions.begin(), transitions.begin(),
                       std::logical_or());
    }
};

} // namespace statewick
