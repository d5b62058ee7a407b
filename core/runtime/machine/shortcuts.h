#pragma once

#include "core/runtime/definition/definition.h"
#include "core/runtime/machine/arithmetic.h"

#include <array>
#include <unordered_map>

// Most guards compare a variable with a number, and most assignments count. Walking a tree for those costs
// more in mispredicted branches than in work, so a program keeps them in forms that need no walk.
// Each form gives exactly what its tree does, and cannot fault.
namespace statewick {

/// Whether an int or a bool is in a range, which may wrap around. By default it holds every value.
struct RangeTest {
    std::int32_t variable = 0;
    std::uint32_t low = 0;
    /// How far the range goes on from `low`.
    std::uint32_t width = ~std::uint32_t{0};

    bool holds(const Value* variables) const {
        return static_cast<std::uint32_t>(variables[variable].asInt()) - low <= width;
    }
};

/// A guard of at most two range tests, such as `hp > 3 and not alarmed`. By default it always holds.
struct SimpleGuard {
    RangeTest first;
    RangeTest second;

    bool holds(const Value* variables) const {
        const bool firstHolds = first.holds(variables);
        const bool secondHolds = second.holds(variables);
        return firstHolds && secondHolds;
    }
};

std::optional<SimpleGuard> simplifyGuard(const Definition& definition, const Node& guard);

/// `target = (source * factor + addend) % modulus` for an int or a bool, where any part may be missing.
struct SimpleAssignment {
    std::int32_t target = 0;
    std::int32_t source = 0;
    std::int32_t factor = 1;
    std::int32_t addend = 0;
    /// 0 if there is none.
    std::int32_t modulus = 0;
    std::int32_t min = (IntRange::min)();
    std::int32_t max = (IntRange::max)();

    void apply(Value* variables) const {
        const std::int64_t product = saturated(std::int64_t{variables[source].asInt()} * factor);
        const std::int32_t sum = saturated(product + addend);
        variables[target].replaceInteger(std::clamp(modulus == 0 ? sum : sum % modulus, min, max));
    }
};

/// A transition that only changes states and counts, that nothing can follow, and that no other can conflict
/// with.
struct SimpleMove {
    /// The word of the active states that it changes, and the bits that it clears and then sets.
    std::size_t word = 0;
    std::uint64_t exited = 0;
    std::uint64_t entered = 0;
    std::uint32_t firstOfEntries = 0;
    std::uint32_t count = 0;
    /// Those of its `do`, and then those of its entries.
    std::array<SimpleAssignment, 6> assignments = {};

    void apply(std::uint32_t from, std::uint32_t end, Value* variables) const {
        for (; from < end; ++from) {
            assignments[from].apply(variables);
        }
    }
};

/// A statement, with its faster form if it has one.
struct PreparedStatement {
    const Node* tree;
    std::optional<SimpleAssignment> shortcut;
};

using PreparedBlock = std::span<const PreparedStatement>;

/// Prepares each block of a definition once, and owns the results.
class PreparedBlocks {
public:
    explicit PreparedBlocks(const Definition& definition) : m_definition(definition) {}

    /// The statements of a block, with short named actions written out in place.
    PreparedBlock of(const SharedCode& block);

private:
    void append(const Node& statement, std::vector<PreparedStatement>& statements);

    const Definition& m_definition;
    std::unordered_map<const Code*, std::vector<PreparedStatement>> m_blocks;
};

} // namespace statewick
