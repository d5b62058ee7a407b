#include "core/compile/compile.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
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

bool usesTicks(const State& state) {
    return !trimmed(state.tick).empty() ||
           std::ranges::any_of(state.children, [](const Shared<State>& child) { return usesTicks(*child); });
}

/// An included chart ticks as the whole machine does, which would change its speed.
void findOtherTickRates(Compilation& compilation) {
    for (const Part& part : std::span(compilation.parts).subspan(1)) {
        const Chart& chart = compilation.files[part.file].chart;
        const auto listensToTicks = [](const Shared<Transition>& each) {
            return std::ranges::count(each->on, tickEventName) > 0;
        };
        if (!chart.tickEvery || *chart.tickEvery == compilation.definition.tickEvery ||
            (!usesTicks(*chart.root) && std::ranges::none_of(*chart.transitions, listensToTicks))) {
            continue;
        }
        const StateOrigin& includer = compilation.states[part.root()];
        const std::string file = quote(includer.written->includedChart);
        compilation.report(
            ProblemCode::BadStructure, includer, atKey("chart"),
            compilation.definition.tickEvery > 0
                ? phrase("{} is made to tick every {} ms, and here it would tick every {} ms; give both "
                         "charts the same 'Milliseconds between ticks' ('tickEvery' in the file)",
                         file, *chart.tickEvery, compilation.definition.tickEvery)
                : phrase("{} is made to tick every {} ms, and here it would tick on every frame; give both "
                         "charts the same 'Milliseconds between ticks' ('tickEvery' in the file)",
                         file, *chart.tickEvery),
            {Clue::Kind::OtherTickRate, std::to_string(*chart.tickEvery)});
    }
}

bool haveSameTree(const Shared<State>& first, const Shared<State>& second) {
    return first.sharesWith(second) ||
           (first->name == second->name && first->includedChart == second->includedChart &&
            std::ranges::equal(first->with, second->with, {}, &Setting::constant, &Setting::constant) &&
            std::ranges::equal(first->children, second->children, haveSameTree));
}

/// Those that `compilation` has are not read.
Compilation compileFiles(Compilation compilation) {
    const DeclaringFiles declaring = assembleParts(compilation);
    compileSettings(compilation);
    findOtherTickRates(compilation);
    compileDeclarations(compilation, declaring);
    compileVariants(compilation);
    CodeCompiler code(compilation);
    compileChanges(compilation, code.scope());
    code.compileNamed();
    compileSettingsOfCopies(compilation, code);
    compileStates(compilation, code);
    compileTransitions(compilation, code);
    compileRules(compilation, code);
    compileAlarms(compilation);
    inferInputs(compilation, code.scope());
    settleIds(compilation);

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

Compilation compileChart(ChartFile file, std::vector<ChartFile> unwritten) {
    Compilation compilation;
    compilation.files = std::move(unwritten);
    compilation.files.insert(compilation.files.begin(), std::move(file));
    return compileFiles(std::move(compilation));
}

} // namespace statewick::inline analysis
