#include "core/verify/abstraction/interval.h"

#include <cmath>
#include <limits>

namespace statewick::abstraction {
namespace {

constexpr double largestFloat = std::numeric_limits<double>::max();

/// For an operation that rises or falls steadily in each operand. Rounding keeps that order.
template <class Operation>
Interval overCorners(Interval left, Interval right, Operation operation) {
    const auto [low, high] = std::minmax({operation(left.low, right.low), operation(left.low, right.high),
                                          operation(left.high, right.low), operation(left.high, right.high)});
    return Interval{low, high}.clampedTo(Interval::whole(Type::Float));
}

Interval quotientOf(Type type, Interval left, Interval right) {
    const auto divide = [type](double top, double bottom) {
        return type == Type::Int ? std::trunc(top / bottom) : top / bottom;
    };
    const Interval negative{right.low, std::min(right.high, below(0, type))};
    const Interval positive{std::max(right.low, above(0, type)), right.high};
    if (negative.isEmpty() || positive.isEmpty()) {
        return negative.isEmpty() && positive.isEmpty()
                   ? Interval()
                   : overCorners(left, negative.isEmpty() ? positive : negative, divide);
    }
    return overCorners(left, negative, divide).join(overCorners(left, positive, divide));
}

Interval remainderOf(Type type, Interval left, Interval right) {
    if (right.isPoint() && right.low != 0 && left.high - left.low < std::abs(right.low) &&
        left.low * left.high >= 0) {
        const Interval wrapped{std::fmod(left.low, right.low), std::fmod(left.high, right.low)};
        if (!wrapped.isEmpty()) {
            return wrapped;
        }
    }
    const double most = std::max(0.0, below(std::max(-right.low, right.high), type));
    return {std::clamp(left.low, -most, 0.0), std::clamp(left.high, 0.0, most)};
}

} // namespace

Interval Interval::whole(Type type) {
    switch (type) {
    case Type::Bool:
        return {0, 1};
    case Type::Int:
        return {std::numeric_limits<std::int32_t>::min(), std::numeric_limits<std::int32_t>::max()};
    case Type::Float:
        return {-largestFloat, largestFloat};
    default:
        return {0, 1e8};
    }
}

double above(double value, Type type) {
    return type == Type::Float ? std::nextafter(value, HUGE_VAL) : std::floor(value) + 1;
}

double below(double value, Type type) {
    return -above(-value, type);
}

Interval calculate(Op op, Type type, Interval left, Interval right) {
    switch (op) {
    case Op::Add:
        return overCorners(left, right, std::plus());
    case Op::Subtract:
        return overCorners(left, right, std::minus());
    case Op::Multiply:
        return overCorners(left, right, std::multiplies());
    case Op::Divide:
        return quotientOf(type, left, right);
    case Op::Remainder:
        return remainderOf(type, left, right);
    case Op::Min:
        return {std::min(left.low, right.low), std::min(left.high, right.high)};
    case Op::Max:
        return {std::max(left.low, right.low), std::max(left.high, right.high)};
    case Op::Negate:
        return {-left.high, -left.low};
    case Op::Abs:
        return {std::max({left.low, -left.high, 0.0}), std::max(-left.low, left.high)};
    case Op::Truncate:
        return {std::trunc(left.low), std::trunc(left.high)};
    case Op::Round:
        return {std::round(left.low), std::round(left.high)};
    default:
        return left;
    }
}

} // namespace statewick::abstraction
