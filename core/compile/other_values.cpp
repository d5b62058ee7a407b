#include "core/chart/json_members.h"
#include "core/compile/compile.h"

namespace statewick::inline analysis {

/// The values go through variants, so that what the compiler works out from constants follows them.
Compilation compileWithValues(ChartFile file, const Json::Object& values) {
    if (values.empty()) {
        return compileChart(std::move(file));
    }
    std::vector<Variant>& variants = file.chart.variants.edit();
    variants.push_back({toText(values, JsonSpacing::Spaced)});
    for (Variant& variant : variants) {
        for (const Json::Member& member : values) {
            variant.values = withMemberInOrder(variant.values, member.key, member.value).members();
        }
    }
    file.source = nullptr;
    Compilation compiled = compileChart(std::move(file));
    if (compiled.canRun()) {
        Definition changed = compiled.definition.inVariant(compiled.definition.variants.back());
        changed.variants = std::move(compiled.definition.variants);
        changed.variants.pop_back();
        compiled.definition = std::move(changed);
    }
    return compiled;
}

} // namespace statewick::inline analysis
