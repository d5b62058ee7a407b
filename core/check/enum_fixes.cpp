#include "core/check/fix_makers.h"

#include "core/assist/guessing.h"
#include "core/base/phrase.h"
#include "core/expr/lexer.h"
#include "core/expr/scope.h"
#include "core/expr/suggest.h"

#include <algorithm>

namespace statewick::inline analysis {
namespace {

std::span<const Json> itemsOrItself(const Json& value) {
    return value.isArray() ? std::span(value.items()) : std::span(&value, 1);
}

/// Whether its value and its range would suit a built-in type, or else an enum.
bool wouldSuit(const Declaration& written, std::optional<Type> builtIn) {
    const Type type = builtIn.value_or(Type::String);
    const auto suits = [type](const Json& item) {
        return item.isNull() || valueFromJson(item, type).has_value();
    };
    return (isNumeric(type) || (!written.min && !written.max)) &&
           (!written.isTranslated || builtIn == Type::String) &&
           (!written.value || std::ranges::all_of(itemsOrItself(*written.value), suits));
}

} // namespace

void addUnknownTypeFixes(FixList& list, const Declaration& written) {
    const std::string& name = written.enumName;
    const std::string& nearest = list.problem.clue.other;
    if (!nearest.empty() && wouldSuit(written, fromWord<Type>(nearest))) {
        list.changeDeclaration(phrase("Change to {}", nearest),
                               [nearest](Declaration& changed) { changed.setTypeName(nearest); });
    }
    if (isIdentifier(name) && !Scope(list.checked.definition).find(name) &&
        wouldSuit(written, std::nullopt)) {
        list.add(phrase("Declare the enum {}", name), [name](const ChartIndex& now) {
            return addDeclaration(now.chart(), DeclarationKind::Enum, guessEnum(now.chart(), name));
        });
    }
}

void addEnumValueFixes(FixList& list, const Definition::Enumeration& enumeration, const Json& value,
                       const std::function<void(std::string title, const Json&)>& addChange) {
    const std::span<const Json> items = itemsOrItself(value);
    const auto wrong = std::ranges::find_if(
        items, [&](const Json& item) { return !item.isString() || !enumeration.has(item.text()); });
    if (wrong == items.end() || !wrong->isString() || wrong->text().empty()) {
        return;
    }
    Suggestion suggestion(wrong->text());
    for (const Definition::Enumeration::Item& known : enumeration.values) {
        suggestion.consider(known.name);
    }
    if (!suggestion.nearest().empty()) {
        Json::Array changed(items.begin(), items.end());
        std::ranges::replace(changed, *wrong, Json(suggestion.nearest()));
        addChange(phrase("Change to {}", suggestion.nearest()),
                  value.isArray() ? Json(changed) : changed.front());
    }
    if (list.ownDeclaration(DeclarationKind::Enum, enumeration.name)) {
        const MissingDeclaration missing{DeclarationKind::Enum,
                                         {.name = enumeration.name, .params = {{wrong->text()}}}};
        list.add(phrase("Add {} to {}", wrong->text(), enumeration.name),
                 [missing](const ChartIndex& now) { return withDeclared(now.chart(), missing); });
    }
}

} // namespace statewick::inline analysis
