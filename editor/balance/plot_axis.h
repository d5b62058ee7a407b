#pragma once

#include "editor/balance/live_balance.h"

#include <QColor>

namespace statewick {

/// Round values from `low` to `high`, about `count` of them. Whole ones only, if asked.
std::vector<double> roundValuesBetween(double low, double high, int count, bool areWhole = false);

/// The colour of a variant in all plots.
QColor colourOfSeries(int variant);
/// "rookie", or words for the chart itself.
QString titleOfVariant(const BalanceCase& shown);
QString titleOfCase(const BalanceCase& shown);
/// "6.2 s (6.1 s to 6.3 s)"
QString meanWithBounds(const BalanceResults& results, std::size_t index);

} // namespace statewick
