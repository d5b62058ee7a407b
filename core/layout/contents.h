#pragma once

#include "core/layout/drawing.h"

namespace statewick {

/// Every card and label with its text and size, each still at (0, 0), and rows placed inside their cards.
Drawing measureContents(const ChartIndex& index);

} // namespace statewick
