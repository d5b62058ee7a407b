#pragma once

#include "core/base/result.h"
#include "core/chart/chart_diff.h"
#include "core/drawing/drawing.h"

#include <QString>

#include <functional>

class QWidget;

namespace statewick {

// On a large chart these two run on another thread and may outlive their caller, so they own all they touch.
using ChartEdit = std::function<Result<Chart>(const ChartIndex&)>;
using Drafter = std::function<Drawing(const ChartIndex&)>;

ChartEdit removalOf(const std::unordered_set<Id>& ids);

/// The next version of a chart, with what is slow to work out about it.
struct ChartVersion {
    std::shared_ptr<const ChartIndex> index;
    ChartDiff diff;
    /// Only for a large chart that is on a canvas.
    std::shared_ptr<const Drawing> draft = {};
};

/// Whether an edit of it could take long enough to need a sign of progress.
bool isLargeChart(const ChartIndex& index);

/// A refusal is passed on.
Result<ChartVersion> versionAfter(const ChartIndex& before, Result<Chart> after);

/// Works out the version that `edit` gives. With a large chart that happens off the UI thread, under a dialog
/// if it takes long. Nothing if the user cancelled.
std::optional<Result<ChartVersion>> prepareVersion(QWidget& window, const QString& title,
                                                   const std::shared_ptr<const ChartIndex>& before,
                                                   ChartEdit edit, Drafter drafter);

} // namespace statewick
