#include "core/check/fix_makers.h"

#include "core/base/phrase.h"
#include "core/chart/edits/element_edits.h"

#include <algorithm>

namespace statewick::inline analysis {
namespace {

/// One from an earlier check may be about something that is gone.
bool wasFoundBy(const Compilation& checked, const Problem& problem) {
    return std::ranges::any_of(checked.problems, [&](const Problem& found) {
        return found.code == problem.code && found.place == problem.place && found.message == problem.message;
    });
}

void addChartFixes(FixList& list) {
    if (list.isAbout(ProblemCode::BadStructure, "tickEvery")) {
        list.changeChart(phrase("Tick once per frame"), [](Chart& chart) { chart.tickEvery.reset(); });
    } else if (list.isAbout(ProblemCode::BadStructure, "uses")) {
        list.changeChart(phrase("Stop using this file"), [item = list.place().item](Chart& chart) {
            chart.uses.erase(chart.uses.begin() + item);
        });
    } else {
        addStateFixes(list);
    }
}

void addRuleFixes(FixList& list) {
    if (list.isAbout(ProblemCode::BadStructure, "while")) {
        list.changeRule(phrase("Remove the 'while'"), [](Rule& rule) { rule.whileCondition.clear(); });
    } else if (list.isAbout(ProblemCode::BadStructure, {})) {
        list.removeElement(phrase("Delete the rule"));
    }
}

} // namespace

void FixList::changeChart(std::string title, const std::function<void(Chart&)>& change) {
    add(std::move(title), [change](const ChartIndex& now) {
        Chart chart = now.chart();
        change(chart);
        return chart;
    });
}

void FixList::changeState(std::string title, const std::function<void(State&)>& change) {
    add(std::move(title), [change, id = element().id](const ChartIndex& now) {
        State state = *now.findState(id);
        change(state);
        return updateState(now, state);
    });
}

void FixList::changeTransition(std::string title, const std::function<void(Transition&)>& change) {
    add(std::move(title), [change, id = element().id](const ChartIndex& now) {
        Transition transition = *now.findTransition(id);
        change(transition);
        return updateTransition(now, transition);
    });
}

void FixList::changeDeclaration(std::string title, const std::function<void(Declaration&)>& change) {
    changeChart(std::move(title), [change, at = place()](Chart& chart) {
        Declaration& declaration = chart.editDeclared(at.element.declarationKind)[at.element.index];
        change(at.param ? declaration.params[*at.param] : declaration);
    });
}

void FixList::changeRule(std::string title, const std::function<void(Rule&)>& change) {
    changeChart(std::move(title),
                [change, position = element().index](Chart& chart) { change(chart.rules.edit()[position]); });
}

void FixList::removeElement(std::string title) {
    add(std::move(title),
        [doomed = element()](const ChartIndex& now) { return withoutElement(now, doomed); });
}

std::vector<QuickFix> quickFixesFor(const Problem& problem, const Compilation& checked,
                                    const ChartIndex& index) {
    if (!problem.isInOwnFile || !wasFoundBy(checked, problem) ||
        !haveSameLogic(checked.files.front().chart, index.chart())) {
        return {};
    }
    FixList list{problem, checked, index};
    const Element::Kind kind = list.element().kind;
    const bool isAboutEvent = list.isAbout(ProblemCode::UnknownName, "on") || problem.place.key == "handled";
    if (problem.code == ProblemCode::UnknownKey) {
        addUnknownKeyFixes(list);
    } else if (problem.place.offset || isAboutEvent) {
        addCodeFixes(list);
    } else if (problem.code == ProblemCode::UnknownName) {
        addReferenceFixes(list);
    } else if (kind == Element::Kind::Transition) {
        addTransitionFixes(list);
    } else if (kind == Element::Kind::Declaration) {
        addDeclarationFixes(list);
    } else if (kind == Element::Kind::Rule) {
        addRuleFixes(list);
    } else if (kind == Element::Kind::State) {
        addStateFixes(list);
    } else {
        addChartFixes(list);
    }
    for (QuickFix& fix : list.fixes) {
        fix.edit = [edit = fix.edit, chart = index.chart()](const ChartIndex& now) -> Result<Chart> {
            if (!haveSameLogic(chart, now.chart())) {
                return Error{phrase("the chart has changed since this was found; try again in a moment")};
            }
            return edit(now);
        };
    }
    return std::move(list.fixes);
}

} // namespace statewick::inline analysis
