#include "core/compare/overlay.h"

#include "core/compare/merge_plan.h"

namespace statewick::inline comparing {

Chart overlayOf(const Chart& before, const Chart& after) {
    const MergePlan plan(before, after, before);
    std::vector<Side> picks;
    for (const SideEdit& edit : plan.edits()) {
        const Record* old = plan.record(Side::Base, edit.row);
        picks.push_back(old && !old->place.element.id.empty() && !plan.record(Side::Ours, edit.row)
                            ? Side::Base
                            : Side::Ours);
    }
    const Result<Chart> both = plan.chartFor(picks, true);
    return both ? *both : after;
}

} // namespace statewick::inline comparing
