#include "core/chart/edits/element_edits.h"

#include "core/chart/edits/declaration_edits.h"
#include "core/chart/edits/state_edits.h"
#include "core/chart/edits/tuning_edits.h"

namespace statewick::inline charts {

Chart withoutElement(const ChartIndex& index, const Element& element, OtherCharts others) {
    if (element.kind == Element::Kind::Declaration) {
        return removeDeclaration(index.chart(), element.declarationKind, element.index, others);
    }
    if (element.kind == Element::Kind::Variant) {
        return withoutVariant(index.chart(), element.index);
    }
    if (element.kind != Element::Kind::Rule) {
        return removeElements(index, {element.id});
    }
    Chart chart = index.chart();
    std::vector<Rule>& rules = chart.rules.edit();
    rules.erase(rules.begin() + element.index);
    return chart;
}

} // namespace statewick::inline charts
