#include "core/compile/compile.h"

#include "core/base/phrase.h"
#include "core/compile/passes.h"

#include <algorithm>

namespace statewick::inline analysis {
namespace {

void compileSettings(Compilation& compilation) {
    const Chart& chart = compilation.files.front().chart;
    Definition& definition = compilation.definition;
    definition.id = chart.id;
    definition.name = chart.name;
    definition.pacing = chart.pacing;
    definition.openEvents = chart.openEvents;
    definition.tickEvery = chart.tickEvery.value_or(0);
    if (chart.tickEvery && *chart.tickEvery <= 0) {
        compilation.report(ProblemCode::BadStructure, Origin(), atKey("tickEvery"),
                           phrase("ticks must be at least 1 ms apart; raise 'Milliseconds between ticks' "
                                  "('tickEvery' in the file), or remove it"));
    }
}

bool haveSameTree(const Shared<State>& first, const Shared<State>& second) {
    return first.sharesWith(second) ||
           (first->name == second->name && first->includedChart == second->includedChart &&
            std::ranges::equal(first->children, second->children, haveSameTree));
}

/// Those that `compilation` has are not read.
Compilation compileFiles(Compilation compilation) {
    const DeclaringFiles declaring = assembleParts(compilation);
    compileSettings(compilation);
    compileDeclarations(compilation, declaring);

    CodeCompiler code(compilation);
    code.compileNamed();
    compileStates(compilation, code);
    compileTransitions(compilation, code);
    compileRules(compilation, code);

    if (compilation.hasSoundGraph) {
        findChoicesWithoutElse(compilation);
        findEventlessLoops(compilation);
    }
    return compilation;
}

} // namespace

Definition compileNames(ChartFile file) {
    Compilation compilation;
    compilation.files.push_back(std::move(file));
    compileDeclarations(compilation, assembleParts(compilation));
    return std::move(compilation.definition);
}

bool haveSameNames(const Chart& first, const Chart& second) {
    return first.uses == second.uses && first.declarations == second.declarations &&
           haveSameTree(first.root, second.root);
}

Compilation compileChart(ChartFile file) {
    Compilation compilation;
    compilation.files.push_back(std::move(file));
    return compileFiles(std::move(compilation));
}

Compilation compileChart(ChartFile file, ChartFile unwritten) {
    Compilation compilation;
    compilation.files = {std::move(file), std::move(unwritten)};
    return compileFiles(std::move(compilation));
}

} // namespace statewick::inline analysis
