#pragma once

#include "editor/document/chart_document.h"

// What the outline and the inspector both say of an element.
namespace statewick {

struct DeclarationWords {
    QString singular;
    QString plural;
    QString about;
    QString iconName;
    /// The name that a new declaration of this kind starts with.
    std::string firstName;
};

DeclarationWords wordsFor(DeclarationKind kind);
QString ruleExplanation();

/// `hp = 10`, `hit(damage)` and so on.
QString declarationSummary(DeclarationKind kind, const Declaration& declaration);
QString stateIconName(const State& state);
/// A name, `Patrol → Chase`, "Rule 2" and so on. The element must exist.
QString elementTitle(const ChartIndex& index, const Element& element);

/// Deletes any one element, as an undo step.
void removeListedElement(ChartDocument& document, const Element& element);

} // namespace statewick
