#include "core/check/fix_makers.h"

#include "core/base/phrase.h"
#include "core/chart/code_places.h"
#include "core/chart/edits/element_edits.h"
#include "core/compile/compile.h"
#include "core/compile/sharing.h"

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

void addElementFixes(FixList& list) {
    switch (list.element().kind) {
    case Element::Kind::Transition:
        return addTransitionFixes(list);
    case Element::Kind::Declaration:
        return addDeclarationFixes(list);
    case Element::Kind::Rule:
        return addRuleFixes(list);
    case Element::Kind::Variant:
        return addVariantFixes(list);
    case Element::Kind::State:
        return addStateFixes(list);
    default:
        return addChartFixes(list);
    }
}

void addFixes(FixList& list) {
    const Problem& problem = list.problem;
    const Element::Kind kind = list.element().kind;
    const bool isAboutEvent = list.isAbout(ProblemCode::UnknownName, "on") || problem.place.key == "handled";
    if (problem.code == ProblemCode::UnknownKey) {
        addUnknownKeyFixes(list);
    } else if (problem.code == ProblemCode::DuplicateId) {
        addIdFixes(list);
    } else if (problem.code == ProblemCode::Untranslatable) {
        addJoinedTextFix(list);
    } else if (problem.code == ProblemCode::Surprise && problem.clue.other.starts_with('{')) {
        addPlaceholderFix(list);
    } else if (problem.place.offset || isAboutEvent) {
        addCodeFixes(list);
    } else if (problem.place.key == "with") {
        addSettingFixes(list);
    } else if (problem.code == ProblemCode::UnknownName && kind != Element::Kind::Declaration &&
               kind != Element::Kind::Variant) {
        addReferenceFixes(list);
    } else {
        addElementFixes(list);
    }
}

std::ptrdiff_t errorCountOf(const Compilation& compilation) {
    return std::ranges::count(compilation.problems, Severity::Error, &Problem::severity);
}

} // namespace

void FixList::addUnlessItBreaks(std::string title, QuickFix::Edit edit) {
    std::set<std::string> known;
    for (const Problem& each : checked.problems) {
        if (each.severity() == Severity::Error) {
            known.insert(each.message);
        }
    }
    const std::ptrdiff_t allowed = errorCountOf(checked) - (problem.severity() == Severity::Error ? 1 : 0);
    add(std::move(title),
        [edit = std::move(edit), known, allowed,
         path = checked.files.front().path](const ChartIndex& now) -> Result<Chart> {
            Result<Chart> chart = edit(now);
            const Compilation after = chart ? compileChart({*chart, path}) : Compilation();
            for (const Problem& each : after.problems) {
                if (each.severity() == Severity::Error && !known.contains(each.message) &&
                    errorCountOf(after) > allowed) {
                    return Error{phrase("that would bring an error in {}: {}", each.where, each.message)};
                }
            }
            return chart;
        });
}

const Declaration* FixList::ownDeclaration(DeclarationKind kind, const std::string& name) const {
    const std::vector<Declaration>& declared = index.chart().declared(kind);
    const auto found = std::ranges::find(declared, name, &Declaration::name);
    const auto hasItToo = [&](const ChartFile& file) { return declaresName(file.chart, kind, name); };
    return found == declared.end() || std::ranges::any_of(std::span(checked.files).subspan(1), hasItToo)
               ? nullptr
               : &*found;
}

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

void FixList::changeVariant(std::string title, const std::function<void(Variant&)>& change) {
    changeChart(std::move(title), [change, position = element().index](Chart& chart) {
        change(chart.variants.edit()[position]);
    });
}

void FixList::changeCode(std::string title, std::string code) {
    add(std::move(title), [at = place(), code = std::move(code)](const ChartIndex& now) {
        return withCodeAt(now, {{at, code}});
    });
}

void FixList::removeElement(std::string title) {
    add(std::move(title), [doomed = element(), others = otherChartsOf(checked)](const ChartIndex& now) {
        return withoutElement(now, doomed, others);
    });
}

std::vector<QuickFix> quickFixesFor(const Problem& problem, const Compilation& checked,
                                    const ChartIndex& index) {
    if (!problem.isInOwnFile || !wasFoundBy(checked, problem) ||
        !haveSameLogic(checked.files.front().chart, index.chart())) {
        return {};
    }
    FixList list{problem, checked, index};
    addFixes(list);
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
