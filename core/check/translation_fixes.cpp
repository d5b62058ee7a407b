#include "core/check/fix_makers.h"

#include "core/base/phrase.h"
#include "core/chart/code_places.h"
#include "core/check/translatable_text.h"
#include "core/expr/parser.h"

#include <algorithm>

namespace statewick::inline analysis {
namespace {

/// The text with `{name}` that gives what the expression does, if there is one.
std::optional<std::string> asTextWithNames(const Syntax& part, const Scope& scope) {
    if (joinsText(part)) {
        const std::optional<std::string> left = asTextWithNames(part.children[0], scope);
        const std::optional<std::string> right = asTextWithNames(part.children[1], scope);
        return left && right ? std::optional(*left + *right) : std::nullopt;
    }
    if (part.kind == Syntax::Kind::Literal) {
        // A brace of its own might come to be read as a name's.
        const std::string text(part.literal.text());
        return text.find_first_of("{}") == std::string::npos ? std::optional(text) : std::nullopt;
    }
    const bool isConversion = part.kind == Syntax::Kind::Call && part.name == "str" && !scope.find(part.name);
    const Syntax& value = isConversion ? part.children.front() : part;
    const std::optional<Symbol> symbol =
        value.kind == Syntax::Kind::Name ? scope.find(value.name) : std::nullopt;
    return symbol && fillsPlaceholder(scope.definition(), *symbol) ? std::optional('{' + value.name + '}')
                                                                   : std::nullopt;
}

/// In single quotes where it can be, which need no escaping in the file.
std::string inPlainestQuotes(const std::string& text) {
    std::string literal = toLiteral(text);
    if (text.find_first_of("'\"") == std::string::npos) {
        literal.front() = '\'';
        literal.back() = '\'';
    }
    return literal;
}

} // namespace

void addJoinedTextFix(FixList& list) {
    const std::string code = codeAt(list.index, list.place()).value_or("");
    const auto syntax = parseCode(code, codeKindOf(list.place().key).value_or(CodeKind::Expression));
    if (!syntax) {
        return;
    }
    const Scope scope(list.checked.definition);
    std::vector<const Syntax*> alike = translatedArgumentsIn(*syntax, scope);
    std::erase_if(alike, [&](const Syntax* each) { return each->span.of(code) != list.problem.clue.other; });
    const std::optional<std::string> text =
        alike.empty() ? std::nullopt : asTextWithNames(*alike.front(), scope);
    if (!text) {
        return;
    }
    const std::string literal = inPlainestQuotes(*text);
    std::string changed = code;
    std::ranges::sort(alike, std::greater(), [](const Syntax* each) { return each->span.begin; });
    for (const Syntax* each : alike) {
        changed = each->span.replacedIn(changed, literal);
    }
    list.changeCode(phrase("Write it as one text"), changed);
    list.fixes.back().detail = literal;
}

void addPlaceholderFix(FixList& list) {
    const std::string& written = list.problem.clue.other;
    const std::string name = written.substr(1, written.size() - 2);
    const Scope scope(list.checked.definition);
    const std::string nearest =
        scope.find(name) || scope.findParam(name) >= 0 ? "" : likelyPlaceholder(scope, name);
    std::string code = codeAt(list.index, list.place()).value_or("");
    if (nearest.empty() || code.find(written) == std::string::npos) {
        return;
    }
    const std::string meant = '{' + nearest + '}';
    for (std::size_t found = code.find(written); found != std::string::npos;
         found = code.find(written, found + 1)) {
        code.replace(found, written.size(), meant);
    }
    list.changeCode(phrase("Change to {}", meant), code);
}

} // namespace statewick::inline analysis
