#pragma once

#include "editor/document/document.h"

class QWidget;

namespace statewick {

/// Reads a chart and gives everything in it a place, showing progress if that takes long. Nothing if the user
/// cancelled. If the file has no layout, its states keep the places that they have in `earlier`.
std::optional<Result<DraftedFile>> readForEditing(QWidget& parent, const std::string& path,
                                                  const Placements& earlier = {});

} // namespace statewick
