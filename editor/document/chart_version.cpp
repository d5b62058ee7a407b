#include "editor/document/chart_version.h"

#include "core/chart/edits/state_edits.h"
#include "editor/document/background_freeing.h"
#include "editor/widgets/long_work.h"

namespace statewick {

ChartEdit removalOf(const std::unordered_set<Id>& ids) {
    return [ids](const ChartIndex& index) { return removeElements(index, {ids.begin(), ids.end()}); };
}

bool isLargeChart(const ChartIndex& index) {
    constexpr std::size_t mostElementsOfASmallChart = 2000;
    return index.tree().size() + index.chart().transitions->size() > mostElementsOfASmallChart;
}

Result<ChartVersion> versionAfter(const ChartIndex& before, Result<Chart> after) {
    if (!after) {
        return after.error();
    }
    auto index = shareLarge(ChartIndex(std::move(*after)));
    ChartDiff diff = diffCharts(before, *index);
    return ChartVersion{std::move(index), std::move(diff)};
}

std::optional<Result<ChartVersion>> prepareVersion(QWidget& window, const QString& title,
                                                   const std::shared_ptr<const ChartIndex>& before,
                                                   ChartEdit edit, Drafter drafter) {
    const auto edited = [before, edit = std::move(edit)] { return versionAfter(*before, edit(*before)); };
    std::optional<Result<ChartVersion>> early;
    if (!isLargeChart(*before)) {
        early = edited();
        if (!*early || !isLargeChart(*(*early)->index)) {
            return early;
        }
    }
    return resultOfWork(window, title, [early, edited, drafter = std::move(drafter)](WorkProgress& progress) {
        Result<ChartVersion> version = early ? *early : edited();
        if (version && !version->diff.empty() && !progress.isCancelled()) {
            version->draft = shareLarge(drafter(*version->index));
        }
        return version;
    });
}

} // namespace statewick
