#pragma once

#include "core/base/work_progress.h"
#include "core/chart/chart.h"
#include "core/files/replacing.h"

#include <QImage>

namespace statewick {

/// The whole chart in the middle of an image of this size. Any thread may call this, and drawPicture().
QImage renderThumbnail(const Chart& chart, QSize size);

/// Draws the chart as PNG, SVG or PDF, by the end of `path`, for writeOutput(). If `progress` is cancelled,
/// the picture is not whole.
Result<OutputFile> drawPicture(const Chart& chart, const QString& path, WorkProgress* progress = nullptr);

} // namespace statewick
