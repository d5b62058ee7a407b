#include "core/compile/compile.h"

#include "core/compile/passes.h"

namespace statewick {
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
                           "ticks must be at least 1 ms apart; raise 'tickEvery', or remove it");
    }
}

} // namespace

Compilation compileChart(ChartFile file) {
    Compilation compilation;
    compilation.files.push_back(std::move(file));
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

} // namespace statewick
