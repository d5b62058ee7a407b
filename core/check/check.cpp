#include "core/check/check.h"

#include "core/check/finders.h"
#include "core/compile/compile.h"

#include <algorithm>

namespace statewick::inline analysis {

Compilation checkChart(ChartFile file) {
    Compilation compilation = compileChart(std::move(file));
    if (compilation.hasSoundGraph && !compilation.isModule()) {
        findUnreachableStates(compilation);
        findDeadEnds(compilation);
        findShadowedTransitions(compilation);
        findSurprisingTransitions(compilation);
        findSurprisingTasks(compilation);
    }
    findSimilarNames(compilation);
    findUnknownKeys(compilation);
    if (!compilation.has(Severity::Error)) {
        findUntranslatableText(compilation);
        findMissingFallbacks(compilation);
        findUnhandledEvents(compilation);
        findSurprisingCode(compilation);
        findUnusedDeclarations(compilation);
        findUnmarkedInputs(compilation);
        findUntidyTransitions(compilation);
    }
    std::ranges::stable_sort(compilation.problems, {}, &Problem::severity);
    return compilation;
}

} // namespace statewick::inline analysis
