#include "core/import/tidied_import.h"

namespace statewick::inline imports {

ImportedChart tidiedImport(ImportedChart imported, TidyOptions options) {
    const ChartIndex index(imported.chart);
    const std::vector<TransitionMerge> merges = tidyingMerges(index, options);
    std::unordered_map<Id, Id> heirs;
    for (const TransitionMerge& merge : merges) {
        for (const int position : merge.positions) {
            heirs[(*index.chart().transitions)[position]->id] = merge.merged.id;
        }
    }
    for (ImportLoss& loss : imported.losses) {
        if (const auto heir = heirs.find(loss.element.id); heir != heirs.end()) {
            loss.element.id = heir->second;
        }
    }
    imported.chart = withMerges(index, merges);
    return imported;
}

} // namespace statewick::inline imports
