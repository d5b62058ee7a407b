#pragma once

#include "core/runtime/definition/vocabulary.h"

#include <string>
#include <vector>

namespace statewick::test {

/// A correct chart made from a seed, in a form of its own so that the reference owes nothing to the compiler.
/// States are numbered in document order from the root, 0. Each block reports itself to the game's `note`.
struct RandomChart {
    struct State {
        StateKind kind = StateKind::Ordinary;
        int parent = -1;
        std::vector<int> children = {};
        /// A history's default, too.
        std::vector<int> initial = {};
        /// Unless 0, it may not be left while that state is active.
        int heldBy = 0;
    };

    /// One that could go round for ever burns `fuel`, and is disabled without any.
    struct Transition {
        int source = 0;
        std::vector<int> targets;
        std::string on;
        std::string raises;
        /// These two name a state, unless 0.
        int onlyIn = 0;
        int except = 0;
        bool burnsFuel = false;
        bool wildcard = false;
        bool first = false;
        bool internal = false;
        bool reenter = false;
        bool force = false;
        bool push = false;
        bool pop = false;
        bool forget = false;
    };

    static inline const std::vector<std::string> events{"a", "a.b", "b", "c"};
    // Added to the number of a state or a transition to make its note.
    static constexpr int entryNote = 1000;
    static constexpr int exitNote = 2000;
    static constexpr int actionNote = 3000;

    explicit RandomChart(unsigned seed);

    bool isDescendant(int state, int ancestor) const;
    /// The children that are no histories.
    std::vector<int> childStates(int state) const;
    std::string toFileText() const;

    std::vector<State> states;
    std::vector<Transition> transitions;
};

} // namespace statewick::test
