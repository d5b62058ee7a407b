#include "core/compare/sequences.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <unordered_map>
#include <unordered_set>

namespace statewick::inline comparing {
namespace {

using Ranks = std::unordered_map<int, std::size_t>;

Ranks ranksIn(const Sequence& items) {
    Ranks ranks;
    for (const int item : items) {
        ranks.emplace(item, ranks.size());
    }
    return ranks;
}

/// Whether each pair that `side` has turned round is that way in `merged` too.
bool keepsMovesOf(const Sequence& side, const Sequence& base, const Sequence& merged) {
    const Ranks before = ranksIn(base);
    const Ranks wanted = ranksIn(side);
    const Ranks got = ranksIn(merged);
    return std::ranges::all_of(movedItems(base, side), [&](int moved) {
        return std::ranges::all_of(base, [&](int other) {
            const auto isAhead = [&](const Ranks& ranks) { return ranks.at(moved) < ranks.at(other); };
            return isAhead(wanted) == isAhead(before) || isAhead(wanted) == isAhead(got);
        });
    });
}

} // namespace

Sequence alsoIn(const Sequence& items, const Sequence& other) {
    const std::unordered_set<int> wanted(other.begin(), other.end());
    Sequence common;
    std::ranges::copy_if(items, std::back_inserter(common), [&](int item) { return wanted.contains(item); });
    return common;
}

/// What stays is a longest increasing subsequence, found by patience sorting.
Sequence movedItems(const Sequence& before, const Sequence& after) {
    const Ranks ranks = ranksIn(before);
    const auto rankAt = [&](int position) { return ranks.at(after[position]); };
    std::vector<int> pileTops;
    std::vector<int> previous;
    for (int position = 0; position < static_cast<int>(after.size()); ++position) {
        const auto pile = std::ranges::lower_bound(pileTops, rankAt(position), {}, rankAt);
        previous.push_back(pile == pileTops.begin() ? -1 : *(pile - 1));
        (pile == pileTops.end() ? pileTops.emplace_back() : *pile) = position;
    }
    std::vector<bool> stays(after.size());
    for (int position = pileTops.empty() ? -1 : pileTops.back(); position >= 0;
         position = previous[position]) {
        stays[position] = true;
    }
    Sequence moved;
    for (std::size_t position = 0; position < after.size(); ++position) {
        if (!stays[position]) {
            moved.push_back(after[position]);
        }
    }
    return moved;
}

Sequence withAdditions(const Sequence& backbone, const std::vector<Sequence>& sides) {
    const Ranks ranks = ranksIn(backbone);
    std::vector<std::vector<Sequence>> runsBefore(backbone.size() + 1);
    for (const Sequence& side : sides) {
        std::map<std::size_t, Sequence> runs;
        std::size_t gap = 0;
        for (const int item : side) {
            if (const auto found = ranks.find(item); found != ranks.end()) {
                gap = std::max(gap, found->second + 1);
            } else {
                runs[gap].push_back(item);
            }
        }
        for (auto& [place, run] : runs) {
            runsBefore[place].push_back(std::move(run));
        }
    }
    Sequence merged;
    std::unordered_set<int> added;
    for (std::size_t gap = 0; gap < runsBefore.size(); ++gap) {
        std::ranges::sort(runsBefore[gap]);
        for (const Sequence& run : runsBefore[gap]) {
            std::ranges::copy_if(run, std::back_inserter(merged),
                                 [&](int item) { return added.insert(item).second; });
        }
        if (gap < backbone.size()) {
            merged.push_back(backbone[gap]);
        }
    }
    return merged;
}

std::optional<Sequence> mergedOrder(const Sequence& base, const Sequence& ours, const Sequence& theirs) {
    if (ours == base || ours == theirs) {
        return theirs;
    }
    if (theirs == base) {
        return ours;
    }
    const auto without = [](Sequence items, const Sequence& unwanted) {
        const std::unordered_set<int> gone(unwanted.begin(), unwanted.end());
        std::erase_if(items, [&gone](int item) { return gone.contains(item); });
        return items;
    };
    const Sequence ourMoves = movedItems(base, ours);
    const Sequence theirMoves = movedItems(base, theirs);
    const Sequence both = alsoIn(ourMoves, theirMoves);
    const Sequence merged =
        withAdditions(without(without(base, ourMoves), theirMoves),
                      {without(ours, without(theirMoves, both)), without(theirs, without(ourMoves, both))});
    return keepsMovesOf(ours, base, merged) && keepsMovesOf(theirs, base, merged) ? std::optional(merged)
                                                                                  : std::nullopt;
}

} // namespace statewick::inline comparing
