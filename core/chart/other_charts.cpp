#include "core/chart/other_charts.h"

#include <algorithm>

namespace statewick::inline charts {

const Declaration* findDeclared(const Chart& chart, OtherCharts others, DeclarationKind kind,
                                std::string_view name) {
    for (std::size_t tried = 0; tried <= others.size(); ++tried) {
        const std::vector<Declaration>& declared =
            (tried == 0 ? chart : others[tried - 1].chart).declared(kind);
        if (const auto found = std::ranges::find(declared, name, &Declaration::name);
            found != declared.end()) {
            return &*found;
        }
    }
    return nullptr;
}

ElapsedTakes whatElapsedTakes(const Chart& chart, OtherCharts others) {
    // Of all that may hide it, only a game call takes an argument.
    return findDeclared(chart, others, DeclarationKind::Host, "elapsed") ? ElapsedTakes::Value
                                                                         : ElapsedTakes::State;
}

} // namespace statewick::inline charts
