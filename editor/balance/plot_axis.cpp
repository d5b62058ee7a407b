#include "editor/balance/plot_axis.h"

#include "editor/theme/theme.h"
#include "editor/widgets/qt_strings.h"

#include <cmath>

namespace statewick {

std::vector<double> roundValuesBetween(double low, double high, int count, bool areWhole) {
    const double step = roundStepOf((high / count) - (low / count));
    const double spacing = areWhole ? std::max(step, 1.0) : step;
    std::vector<double> values;
    const double first = std::ceil(low / spacing - 1e-9);
    for (int tick = 0; tick <= count && (first + tick) * spacing <= high + spacing * 1e-9; ++tick) {
        values.push_back((first + tick) * spacing + 0.0);
    }
    return values;
}

QColor colourOfSeries(int variant) {
    const QColor colours[] = {theme().accent,        colourNamed("orange"), colourNamed("green"),
                              colourNamed("purple"), colourNamed("red"),    theme().mutedText};
    return colours[variant % std::ssize(colours)];
}

QString titleOfVariant(const BalanceCase& shown) {
    return shown.variant.empty() ? LiveBalance::tr("As written") : toQString(shown.variant);
}

QString titleOfCase(const BalanceCase& shown) {
    const std::string label = shown.label();
    return label.empty() ? titleOfVariant(shown) : toQString(label);
}

QString meanWithBounds(const BalanceResults& results, std::size_t index) {
    const Summary& summary = results.cases[index].summaries[results.measure];
    const auto text = [&](double value) {
        return toQString(measureText(*results.plan, results.measure, value));
    };
    return std::isnan(summary.low) ? text(summary.mean)
                                   : LiveBalance::tr("%1 (%2 to %3)")
                                         .arg(text(summary.mean), text(summary.low), text(summary.high));
}

} // namespace statewick
