#pragma once

#include "core/chart/edits/merge_edits.h"

namespace statewick::inline charts {

struct TidyOptions {
    /// How many transitions it takes to be worth a merge. With 1, a multi-from may become a wildcard.
    std::size_t fewest = 1;
    bool makesWildcards = true;
};

/// Every merge of transitions with one label and target that leaves the machine as it is, for withMerges().
/// Any of them may be left out. On a huge tangle the search stops early, and a second one finds more.
std::vector<TransitionMerge> tidyingMerges(const ChartIndex& index, TidyOptions options = {});

} // namespace statewick::inline charts
