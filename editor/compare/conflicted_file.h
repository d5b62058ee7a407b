#pragma once

#include "core/chart/chart_reader.h"

class QWidget;

namespace statewick {

/// What the user has made of a chart with merge conflicts. Its file still has them.
struct ResolvedChart {
    ChartFile file;
    KnownVersion conflicted;
};

bool hasConflictMarkers(const std::string& path);

/// Merges the sides by id, and asks about each conflict that is left. Nothing if the user cancelled.
std::optional<Result<ResolvedChart>> resolveConflicts(QWidget& window, const std::string& path);

} // namespace statewick
