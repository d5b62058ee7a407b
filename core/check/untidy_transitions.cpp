#include "core/check/finders.h"

#include "core/base/phrase.h"
#include "core/chart/edits/tidying.h"

namespace statewick::inline analysis {

std::vector<TransitionMerge> mergesWorthAHint(const ChartIndex& index) {
    // Two alike are no clutter yet. Equal delays are often tuned apart later, and saved games name them.
    std::vector<TransitionMerge> merges = tidyingMerges(index, {.fewest = 3});
    std::erase_if(merges, [](const TransitionMerge& merge) { return !merge.merged.after.empty(); });
    return merges;
}

void findUntidyTransitions(Compilation& compilation) {
    const Chart& chart = compilation.files.front().chart;
    for (const TransitionMerge& merge : mergesWorthAHint(ChartIndex(chart))) {
        const Transition& first = *(*chart.transitions)[merge.positions.front()];
        const TransitionOrigin origin{{0, Element::transition(first.id)}, &first};
        compilation.report(ProblemCode::Untidy, origin, {},
                           phrase("{} transitions have this label and target; merge them into one, which "
                                  "runs the same",
                                  merge.positions.size()));
    }
}

} // namespace statewick::inline analysis
