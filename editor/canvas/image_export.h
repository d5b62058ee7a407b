#pragma once

#include "core/chart/chart.h"
#include "core/layout/work_progress.h"
#include "core/runtime/result.h"

#include <QImage>

namespace statewick {

/// The whole chart in the middle of an image of this size. Any thread may call this, and exportImage().
QImage renderThumbnail(const Chart& chart, QSize size);

/// Writes a picture of the chart as PNG, SVG or PDF, by the end of `path`. Returns the failure, if any.
/// Once `progress` is cancelled, nothing is written.
[[nodiscard]] std::optional<Error> exportImage(const Chart& chart, const QString& path,
                                               WorkProgress* progress = nullptr);

} // namespace statewick
