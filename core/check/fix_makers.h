#pragma once

#include "core/chart/edits/declaration_edits.h"
#include "core/chart/edits/state_edits.h"
#include "core/chart/edits/transition_edits.h"
#include "core/check/quick_fixes.h"

// The parts of quickFixesFor(): one function for each kind of thing that a problem can be about.
namespace statewick::inline analysis {

/// Collects the fixes of one problem.
struct FixList {
    const Problem& problem;
    const Compilation& checked;
    const ChartIndex& index;
    std::vector<QuickFix> fixes = {};

    const Place& place() const { return problem.place; }
    const Element& element() const { return problem.place.element; }
    bool isAbout(ProblemCode code, std::string_view key) const {
        return problem.code == code && place().key == key;
    }

    void add(std::string title, QuickFix::Edit edit) { fixes.push_back({std::move(title), std::move(edit)}); }

    // Each of these adds a fix that changes the element that has the problem.
    void changeChart(std::string title, const std::function<void(Chart&)>& change);
    void changeState(std::string title, const std::function<void(State&)>& change);
    void changeTransition(std::string title, const std::function<void(Transition&)>& change);
    /// Changes the param instead, if the problem is with one. No use is renamed.
    void changeDeclaration(std::string title, const std::function<void(Declaration&)>& change);
    void changeRule(std::string title, const std::function<void(Rule&)>& change);
    void removeElement(std::string title);
};

/// For an unknown name, a syntax error or a type error in code, or an unknown event.
void addCodeFixes(FixList& list);
/// For a reference that fits no state, or two.
void addReferenceFixes(FixList& list);
void addUnknownKeyFixes(FixList& list);

void addStateFixes(FixList& list);
void addTransitionFixes(FixList& list);
void addDeclarationFixes(FixList& list);

} // namespace statewick::inline analysis
