#pragma once

#include "editor/balance/live_balance.h"

class QWidget;

namespace statewick {

/// A row of figures for each case, of the measure that is shown.
QWidget* makeResultsTable(const LiveBalance& balance);

} // namespace statewick
