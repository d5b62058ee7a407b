#pragma once

#include "core/verify/abstraction/choice_tree.h"
#include "core/verify/abstraction/interval.h"

namespace statewick::abstraction {

/// What is known of one value during a macrostep.
struct Quantity {
    Interval range;
    /// Two with the same name are equal, whatever they are.
    std::uint64_t name = 0;
    /// Unless -1, it is what this variable was when the macrostep began, plus `change`.
    int base = -1;
    Interval change = {};
    /// What the base was.
    Interval before = {};
};

std::uint64_t mixNames(std::uint64_t first, std::uint64_t second);

/// The least change that counts as one. Many smaller ones might never add up.
inline constexpr double leastChange = 1e-9;

/// Arithmetic on quantities. A comparison that could go either way forks the move, and each branch remembers
/// what it has assumed.
class Quantities {
public:
    explicit Quantities(ChoiceTree& choices) : m_choices(choices) {}

    void beginRun();
    void forgetRelations() { m_relations.clear(); }

    static Quantity constant(double value);
    /// One that nothing else is known to equal.
    Quantity fresh(Interval range);
    /// With all that this run has assumed about it.
    Quantity narrowed(Quantity quantity) const;

    Quantity calculate(Op op, Type type, const Quantity& left, const Quantity& right = {}) const;
    static Quantity clamped(Quantity quantity, Interval bounds);
    bool compare(Op op, Type type, const Quantity& left, const Quantity& right);

private:
    struct Relation {
        std::uint64_t first;
        std::uint64_t second;
        /// A bit each for less, equal and greater.
        int orders;
    };

    int possibleOrders(const Quantity& left, const Quantity& right) const;
    void assume(const Quantity& quantity, Type type, int orders, Interval other);

    ChoiceTree& m_choices;
    std::uint64_t m_freshNames = 0;
    std::vector<std::pair<std::uint64_t, Interval>> m_bounds;
    std::vector<Relation> m_relations;
};

} // namespace statewick::abstraction
