#pragma once

#include <optional>
#include <vector>

namespace statewick::inline comparing {

/// Distinct numbers, in some order.
using Sequence = std::vector<int>;

/// Those of `items` that `other` has too.
Sequence alsoIn(const Sequence& items, const Sequence& other);

/// The fewest items whose moving turns `before` into `after`. Both have the same items.
Sequence movedItems(const Sequence& before, const Sequence& after);

/// `backbone` with the items that only a side has, each behind all that it follows on its side. Where the
/// sides add at one place, the run with the lower first number comes first, so the sides may be swapped.
Sequence withAdditions(const Sequence& backbone, const std::vector<Sequence>& sides);

/// An order that has the moves of both sides. Nothing if one would undo the other's. All have the same items.
std::optional<Sequence> mergedOrder(const Sequence& base, const Sequence& ours, const Sequence& theirs);

} // namespace statewick::inline comparing
