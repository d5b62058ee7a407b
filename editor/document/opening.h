#pragma once

#include "core/import/importer.h"
#include "editor/document/chart_document.h"

class QWidget;

namespace statewick {

/// Where a chart came from, if another tool wrote it.
struct ImportOrigin {
    /// Empty for text that was pasted or dropped.
    std::string path;
    std::vector<ImportLoss> losses;
    /// Empty unless there were several to choose from.
    std::vector<MachineInFile> machines = {};
};

struct OpenedChart {
    DraftedFile drafted;
    std::optional<ImportOrigin> origin = {};
};

/// As readForEditing(), but another tool's file is imported, as a chart that has no file yet. If it has
/// several machines, the user is asked for one.
std::optional<Result<OpenedChart>> openForEditing(QWidget& parent, const std::string& path);
std::optional<Result<OpenedChart>> importForEditing(QWidget& parent, const std::string& text);

/// Reads a chart and gives everything in it a place, showing progress if that takes long. Nothing if the user
/// cancelled. If the file has no layout, its states keep the places that they have in `earlier`.
std::optional<Result<DraftedFile>> readForEditing(QWidget& parent, const std::string& path,
                                                  const Placements& earlier = {});

} // namespace statewick
