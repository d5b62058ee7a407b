#include "tests/core/compare/random_edits.h"

#include "core/chart/edits/declaration_edits.h"
#include "core/chart/edits/state_edits.h"
#include "core/chart/edits/transition_edits.h"
#include "core/compile/compile.h"
#include "tests/support/charts.h"

namespace statewick::test {
namespace {

Chart editedOr(const Result<Chart>& edited, const Chart& chart) {
    return edited ? *edited : chart;
}

} // namespace

const State& RandomEditor::anyState(const ChartIndex& index) {
    return index.state(
        index.tree().size() == 1 ? rootState : static_cast<StateIndex>(1 + below(index.tree().size() - 1)));
}

Chart RandomEditor::editState(const ChartIndex& index) {
    State state = anyState(index);
    if (!m_owns(state.id) || isHistory(state.kind)) {
        return index.chart();
    }
    if (below(2) == 0) {
        return editedOr(renameState(index, state.id, below(3) == 0 ? "New " + newName() : newName()),
                        index.chart());
    }
    (below(2) == 0 ? state.entry : state.exit) =
        "log in(\"" + index.tree().path(index.indexOf(anyState(index).id)) + "\")";
    return updateState(index, state);
}

Chart RandomEditor::editTransition(const ChartIndex& index) {
    const auto& transitions = *index.chart().transitions;
    if (transitions.empty()) {
        return index.chart();
    }
    Transition transition = *transitions[below(transitions.size())];
    if (below(2) == 0) {
        transition.note = newName();
    } else {
        transition.action += (transition.action.empty() ? "log " : "\nlog ") + std::to_string(below(100));
    }
    return m_owns(transition.id) ? updateTransition(index, transition) : index.chart();
}

Chart RandomEditor::editDeclaration(const Chart& chart) {
    const DeclarationKind kind = declarationKinds[below(std::size(declarationKinds))];
    if (chart.declared(kind).empty()) {
        return chart;
    }
    const auto index = static_cast<int>(below(chart.declared(kind).size()));
    Declaration changed = chart.declared(kind)[index];
    const bool hasId = kind == DeclarationKind::Variable || kind == DeclarationKind::Event;
    if (!m_owns(std::string(wordFor(kind)) + std::to_string(index)) ||
        changed.name.find('.') != std::string::npos) {
        return chart;
    }
    if (!changed.params.empty() && kind != DeclarationKind::Host && below(2) == 0) {
        changed.params[below(changed.params.size())].name = newName();
    } else if (hasId) {
        changed.name = newName();
    } else {
        changed.note = newName();
    }
    return editedOr(updateDeclaration(chart, kind, index, changed), chart);
}

Chart RandomEditor::add(const ChartIndex& index) {
    const Chart& chart = index.chart();
    const State& first = anyState(index);
    const std::vector<Declaration>& events = chart.declared(DeclarationKind::Event);
    if (below(4) == 0) {
        Declaration variable{newName(), newName(), Type::Int};
        return addDeclaration(chart, DeclarationKind::Variable, variable);
    }
    if (below(2) == 0 || events.empty() || first.kind != StateKind::Ordinary) {
        State state;
        state.id = newName();
        state.name = newName();
        return editedOr(
            addState(
                index,
                index.state(first.id.empty() ? rootState : index.tree().parent(index.indexOf(first.id))).id,
                state),
            chart);
    }
    Transition transition = transitionBetween(index, {first.id}, anyState(index).id);
    transition.id = newName();
    transition.on = {events[below(events.size())].name};
    return addTransition(chart, transition);
}

Chart RandomEditor::editGently(const Chart& chart) {
    const ChartIndex index(chart);
    const std::size_t drawn = below(4);
    return drawn == 0   ? editState(index)
           : drawn == 1 ? editTransition(index)
           : drawn == 2 ? editDeclaration(chart)
                        : add(index);
}

Chart RandomEditor::edit(const Chart& chart) {
    const ChartIndex index(chart);
    const auto& transitions = *chart.transitions;
    const Id transition = transitions.empty() ? Id() : transitions[below(transitions.size())]->id;
    const Id state = anyState(index).id;
    const DeclarationKind kind = declarationKinds[below(std::size(declarationKinds))];
    Chart result = chart;
    switch (below(14)) {
    case 0:
        return removeElements(index, {state});
    case 1:
        return removeElements(index, {transition});
    case 2:
        return editedOr(moveState(index, state, below(3) == 0 ? Id() : anyState(index).id), chart);
    case 3:
        return reorderState(index, state, static_cast<int>(below(3)));
    case 4:
        return reorderTransition(index, transition, static_cast<int>(below(transitions.size() + 1)));
    case 5:
        return addSource(index, transition, state);
    case 6:
        return removeDeclaration(chart, kind, static_cast<int>(below(3)));
    case 7:
        result.layout.set(state,
                          placementFromJson(Json::Object{{"x", static_cast<int>(below(900))}, {"y", 40}}));
        return state.empty() ? chart : result;
    default:
        return editGently(chart);
    }
}

const std::vector<ChartFile>& realCharts() {
    static const std::vector<ChartFile> charts = [] {
        std::vector<ChartFile> found;
        for (const char* folder : {"resources/examples", "tests/fixtures/designs"}) {
            for (const std::string& path : sourceFiles(folder, ".fsm.json")) {
                if (const ChartFile file = *readChartFile(path);
                    !path.ends_with(".frozen.fsm.json") && compileChart(file).canRun()) {
                    found.push_back(file);
                }
            }
        }
        return found;
    }();
    return charts;
}

} // namespace statewick::test
