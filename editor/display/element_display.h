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
QString variantExplanation();

/// `hp = 10`, `hit(damage)` and so on.
QString declarationSummary(DeclarationKind kind, const Declaration& declaration);
QString stateIconName(const State& state);
/// A name, `Patrol → Chase`, "Rule 2" and so on. The element must exist.
QString elementTitle(const ChartIndex& index, const Element& element);

/// Constant for Variable, and Variable for Constant.
DeclarationKind otherValueKind(DeclarationKind kind);
/// What a menu calls convertValueKind() for a declaration of this kind.
QString conversionCommandFor(DeclarationKind kind);
/// Makes a variable a constant or a constant a variable, as an undo step, and selects it.
void convertValueKind(ChartDocument& document, const Element& element);

/// As an undo step. It selects the copy, and returns whether there is one.
bool duplicateVariant(ChartDocument& document, int index);

/// Deletes any one element, as an undo step.
void removeListedElement(ChartDocument& document, const Element& element);

} // namespace statewick
