#pragma once

#include "core/runtime/definition/node.h"

#include <algorithm>

namespace statewick::abstraction {

/// All the values from one to another. A bool is 0 or 1, and a string or an agent is its number.
struct Interval {
    double low = 0;
    double high = 0;

    static Interval point(double value) { return {value, value}; }
    /// Every finite value of the type.
    static Interval whole(Type type);

    bool isPoint() const { return low == high; }
    bool isEmpty() const { return low > high; }
    bool contains(double value) const { return low <= value && value <= high; }
    Interval meet(Interval other) const { return {std::max(low, other.low), std::min(high, other.high)}; }
    Interval join(Interval other) const { return {std::min(low, other.low), std::max(high, other.high)}; }
    Interval clampedTo(Interval bounds) const {
        return {std::clamp(low, bounds.low, bounds.high), std::clamp(high, bounds.low, bounds.high)};
    }
    bool operator==(const Interval&) const = default;
};

/// The values of the type that come next.
double above(double value, Type type);
double below(double value, Type type);

/// What an operation on numbers can give, before an int saturates. A divisor of 0 is left out. An operation
/// with one operand ignores `right`.
Interval calculate(Op op, Type type, Interval left, Interval right = {});

} // namespace statewick::abstraction
