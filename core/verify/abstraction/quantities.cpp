#include "core/verify/abstraction/quantities.h"

#include <bit>
#include <limits>

namespace statewick::abstraction {
namespace {

enum Order : std::uint8_t { IsLess = 1, IsEqual = 2, IsGreater = 4 };

int mirrored(int orders) {
    return (orders & IsEqual) | (orders & IsLess) << 2 | (orders & IsGreater) >> 2;
}

int ordersThatPass(Op op) {
    constexpr int orders[] = {IsEqual,          IsLess | IsGreater, IsLess,
                              IsLess | IsEqual, IsGreater,          IsGreater | IsEqual};
    return orders[static_cast<int>(op) - static_cast<int>(Op::Equal)];
}

} // namespace

std::uint64_t mixNames(std::uint64_t first, std::uint64_t second) {
    const std::uint64_t mixed =
        (std::rotl(first * 0x9E3779B97F4A7C15, 29) ^ second ^ second >> 32) * 0xD6E8FEB86659FD93;
    return mixed ^ mixed >> 31;
}

void Quantities::beginRun() {
    m_freshNames = 0;
    m_bounds.clear();
    m_relations.clear();
}

Quantity Quantities::constant(double value) {
    // Adding 0 makes one name of the two zeros.
    return {Interval::point(value), mixNames(1, std::bit_cast<std::uint64_t>(value + 0.0))};
}

Quantity Quantities::fresh(Interval range) {
    return range.isPoint() ? constant(range.low) : Quantity{range, mixNames(2, ++m_freshNames)};
}

Quantity Quantities::narrowed(Quantity quantity) const {
    for (const auto& [name, bounds] : m_bounds) {
        quantity.range = name == quantity.name ? quantity.range.clampedTo(bounds) : quantity.range;
    }
    return quantity;
}

Quantity Quantities::calculate(Op op, Type type, const Quantity& left, const Quantity& right) const {
    const bool isRightBased =
        (left.base < 0 || (left.range.isPoint() && right.base >= 0 && !right.range.isPoint())) &&
        op != Op::Subtract && op != Op::Divide;
    const Quantity& based = isRightBased ? right : left;
    const Interval other = isRightBased ? left.range : right.range;
    Quantity result{abstraction::calculate(op, type, left.range, right.range),
                    mixNames(mixNames(static_cast<int>(op) + 3, left.name), right.name)};
    result.before = based.before;
    const Interval whole = Interval::whole(type);
    if (op == Op::Subtract) {
        // A guard such as `gold >= price` tells the sign of what is left.
        const int orders = possibleOrders(left, right);
        const double far = std::numeric_limits<double>::infinity();
        result.range =
            result.range.clampedTo({(orders & IsLess) == 0 ? 0 : -far, (orders & IsGreater) == 0 ? 0 : far});
    }
    if (op == Op::Add || op == Op::Subtract) {
        result.base = based.base;
        result.change = abstraction::calculate(op, Type::Float, based.change, other);
    } else if (op == Op::Multiply && other.isPoint()) {
        result.base = based.base;
        result.change = abstraction::calculate(
            Op::Add, Type::Float, based.change,
            abstraction::calculate(op, Type::Float, based.range, Interval::point(other.low - 1)));
    } else if ((op == Op::Min || op == Op::Max) && other.isPoint()) {
        result.base = based.base;
        result.change =
            clamped(based, op == Op::Min ? Interval{whole.low, other.low} : Interval{other.low, whole.high})
                .change;
    }
    return narrowed(clamped(result, whole));
}

Quantity Quantities::clamped(Quantity quantity, Interval bounds) {
    const Interval range = quantity.range;
    if (range.low >= bounds.low && range.high <= bounds.high) {
        return quantity;
    }
    const Interval before = quantity.before;
    const auto noticeable = [](double change) {
        return change == 0 ? 0 : std::copysign(std::max(std::abs(change), leastChange), change);
    };
    if (range.low < bounds.low) {
        quantity.change.high = std::max(quantity.change.high, noticeable(bounds.low - before.low));
    }
    if (range.high > bounds.high) {
        quantity.change.low = std::min(quantity.change.low, noticeable(bounds.high - before.high));
    }
    quantity.range = range.clampedTo(bounds);
    quantity.name = mixNames(mixNames(quantity.name, constant(bounds.low).name), constant(bounds.high).name);
    return quantity;
}

int Quantities::possibleOrders(const Quantity& left, const Quantity& right) const {
    const Interval first = narrowed(left).range;
    const Interval second = narrowed(right).range;
    int possible = (first.low < second.high ? IsLess : 0) | (first.high > second.low ? IsGreater : 0) |
                   (first.meet(second).isEmpty() ? 0 : IsEqual);
    possible = left.name == right.name ? IsEqual : possible;
    for (const Relation& known : m_relations) {
        if (known.first == left.name && known.second == right.name) {
            possible &= known.orders;
        } else if (known.first == right.name && known.second == left.name) {
            possible &= mirrored(known.orders);
        }
    }
    return possible;
}

bool Quantities::compare(Op op, Type type, const Quantity& left, const Quantity& right) {
    const Interval first = narrowed(left).range;
    const Interval second = narrowed(right).range;
    const int possible = possibleOrders(left, right);
    const int passing = possible & ordersThatPass(op);
    if (passing == 0 || passing == possible) {
        return passing != 0;
    }
    const bool holds = m_choices.choose(Decider::Unknown, 2) == 0;
    const int orders = holds ? passing : possible & ~passing;
    m_relations.push_back({left.name, right.name, orders});
    assume({first, left.name}, type, orders, second);
    assume({second, right.name}, type, mirrored(orders), first);
    return holds;
}

void Quantities::assume(const Quantity& quantity, Type type, int orders, Interval other) {
    const bool mayEqual = (orders & IsEqual) != 0;
    Interval range = quantity.range;
    if ((orders & IsGreater) == 0) {
        range.high = std::min(range.high, mayEqual ? other.high : below(other.high, type));
    }
    if ((orders & IsLess) == 0) {
        range.low = std::max(range.low, mayEqual ? other.low : above(other.low, type));
    }
    if (range != quantity.range && !range.isEmpty()) {
        m_bounds.emplace_back(quantity.name, range);
    }
}

} // namespace statewick::abstraction
