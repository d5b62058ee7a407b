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

    /// For an edit whose effects reach far. The fix fails, and says why, if it would bring a new error.
    void addUnlessItBreaks(std::string title, QuickFix::Edit edit);

    /// The chart's declaration of that name. Null if another file has it too, since the two must stay the
    /// same.
    const Declaration* ownDeclaration(DeclarationKind kind, const std::string& name) const;

    // Each of these adds a fix that changes the element that has the problem.
    void changeChart(std::string title, const std::function<void(Chart&)>& change);
    void changeState(std::string title, const std::function<void(State&)>& change);
    void changeTransition(std::string title, const std::function<void(Transition&)>& change);
    /// Changes the param instead, if the problem is with one. No use is renamed.
    void changeDeclaration(std::string title, const std::function<void(Declaration&)>& change);
    void changeRule(std::string title, const std::function<void(Rule&)>& change);
    void changeVariant(std::string title, const std::function<void(Variant&)>& change);
    void changeCode(std::string title, std::string code);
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
void addVariantFixes(FixList& list);
void addIdFixes(FixList& list);

/// For an entry of a `with`.
void addSettingFixes(FixList& list);
void addTickRateFix(FixList& list);
void addInputFixes(FixList& list, const Declaration& written);

void addUnknownTypeFixes(FixList& list, const Declaration& written);
/// For a value, or a list, with a name that the enum lacks. `addChange` adds a fix that writes another.
void addEnumValueFixes(FixList& list, const Definition::Enumeration& enumeration, const Json& value,
                       const std::function<void(std::string title, const Json&)>& addChange);

/// For a command where a task belongs, or a task where a command does.
void addMisusedCallFixes(FixList& list, const std::string& code);
void addTaskDeclarationFixes(FixList& list, const Declaration& written);
void addStateTaskFixes(FixList& list);
/// For an `@failed` that can never come.
void addFailedEventFixes(FixList& list, const Transition& written);
void addUnhandledOutcomeFixes(FixList& list);

/// For a guarded timer or outcome that is the only way out.
void addFallbackFixes(FixList& list, const Transition& written);
void addRestingFix(FixList& list, const State& state);
void addUnhandledEventFix(FixList& list, const Declaration& event);

void addJoinedTextFix(FixList& list);
void addPlaceholderFix(FixList& list);

} // namespace statewick::inline analysis
