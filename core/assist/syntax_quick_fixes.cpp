#include "core/assist/syntax_quick_fixes.h"

#include "core/assist/token_context.h"
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/chart/edits/param_edits.h"
#include "core/expr/argument_names.h"
#include "core/expr/enumerations.h"
#include "core/expr/lexer.h"
#include "core/expr/parser.h"

#include <fmt/format.h>

#include <algorithm>

namespace statewick::inline analysis {
namespace {

SyntaxQuickFix rewriting(Span span, const std::string& replacement) {
    return {phrase("Write {}", quote(trimmed(replacement))), span, replacement};
}

SyntaxQuickFix inserting(std::size_t offset, const std::string& text) {
    return {phrase("Add {}", trimmed(text)), {offset, offset}, text};
}

std::string withStraightQuotes(std::string code) {
    for (const auto& [curly, straight] :
         {std::pair("“", "\""), {"”", "\""}, {"„", "\""}, {"‘", "'"}, {"’", "'"}}) {
        for (std::size_t found = code.find(curly); found != std::string::npos;
             found = code.find(curly, found)) {
            code.replace(found, std::string_view(curly).size(), straight);
        }
    }
    return code;
}

/// `2 seconds` and `2sec` become `2s`.
void addUnitFix(std::string_view code, Span span, std::vector<SyntaxQuickFix>& fixes) {
    constexpr std::pair<std::string_view, std::string_view> units[] = {
        {"milli", "ms"}, {"ms", "ms"}, {"min", "min"}, {"s", "s"}};
    const std::size_t unit = std::min(code.find_first_not_of("0123456789.", span.begin), span.end);
    const std::string_view number = trimmed(code.substr(0, unit));
    const std::size_t numberEnd = number.empty() ? 0 : number.data() + number.size() - code.data();
    const std::size_t numberBegin = code.substr(0, numberEnd).find_last_not_of("0123456789.") + 1;
    for (const auto& [start, spelling] : units) {
        if (numberBegin < numberEnd && Span{unit, span.end}.of(code).starts_with(start)) {
            const std::string time = fmt::format("{}{}", Span{numberBegin, numberEnd}.of(code), spelling);
            return fixes.push_back(rewriting({numberBegin, span.end}, time));
        }
    }
}

/// Those that the event has, or else ones that the arguments suggest.
std::vector<std::string> paramNamesForSending(const Syntax& call, int event, const Scope& scope) {
    std::vector<std::string> names;
    for (const Syntax& argument : call.children) {
        const bool isDeclared = event >= 0 && names.size() < scope.definition().events[event].params.size();
        const std::string name = isDeclared ? scope.definition().events[event].params[names.size()].name
                                            : nameSuggestedBy(argument);
        names.push_back(isBuiltInParam(name) ? "" : name);
    }
    return distinctParamNames(std::move(names));
}

/// `raise hit(damage)` becomes `raise hit(damage: damage)`. `span` starts the first argument.
void addParamNamesFix(std::string_view code, Span span, const Scope& scope,
                      std::vector<SyntaxQuickFix>& fixes) {
    const std::size_t open = code.substr(0, span.begin).find_last_not_of(" \t\n");
    if (open == std::string_view::npos || code[open] != '(') {
        return;
    }
    // Read as a call, the arguments need no names.
    std::string call = "f" + std::string(code.substr(open));
    int depth = 0;
    for (const Token& token : tokenize(call)) {
        depth += token.is("(") ? 1 : 0;
        if (token.is(")") && --depth == 0) {
            call.resize(token.span.end);
            break;
        }
    }
    const auto syntax = parseCode(call, CodeKind::Expression);
    if (!syntax) {
        return;
    }
    const std::string_view before = trimmed(code.substr(0, open));
    const int event = scope.findEvent(std::string(before.substr(before.find_last_of(" \t") + 1)));
    std::vector<std::string> arguments = paramNamesForSending(*syntax, event, scope);
    for (std::size_t place = 0; place < arguments.size(); ++place) {
        arguments[place] += fmt::format(": {}", syntax->children[place].span.of(call));
    }
    fixes.push_back(rewriting({open, open + call.size() - 1}, '(' + join(arguments, ", ") + ')'));
}

std::vector<SyntaxQuickFix> syntaxFixes(std::string_view code, Span span, const Scope& scope) {
    const std::string_view found = span.of(code);
    const std::string closers = closingBrackets(tokenize(code));
    const std::size_t end = code.find_last_not_of(" \t\n") + 1;
    std::vector<SyntaxQuickFix> fixes;
    constexpr std::pair<std::string_view, const char*> slips[] = {{"=", "=="},  {"==", "="},    {"&", "&&"},
                                                                  {"|", "||"},  {"AND", "and"}, {"OR", "or"},
                                                                  {"is", "=="}, {",", ";"}};
    for (const auto& [written, meant] : slips) {
        if (found == written) {
            fixes.push_back(rewriting(span, meant));
        }
    }
    addUnitFix(code, span, fixes);
    addParamNamesFix(code, span, scope, fixes);
    if (const std::string straight = withStraightQuotes(std::string(code)); straight != code) {
        fixes.push_back({phrase("Use straight quotes"), {0, code.size()}, straight});
    }
    if (found.starts_with('"') || found.starts_with('\'')) {
        const std::string closingQuote(1, found[0]);
        fixes.push_back(inserting(code.substr(0, end).ends_with(')') ? end - 1 : end, closingQuote));
        fixes.push_back(inserting(end, closingQuote + closers));
    }
    if (!closers.empty()) {
        fixes.push_back(inserting(end, closers));
    }
    if (span.begin > 0 && isIdentifier(found)) {
        fixes.push_back(inserting(code.find_last_not_of(" \t", span.begin - 1) + 1, ";"));
    }
    if (found == ")" || found == "]" || found == "}" || found == ";") {
        fixes.push_back({phrase("Remove {}", found), span, ""});
    }
    const std::vector<Token> tokens = tokenize(code);
    if (found.empty() && tokens.size() > 2 && awaitsOperand(tokens[tokens.size() - 2])) {
        const Token& dangling = tokens[tokens.size() - 2];
        fixes.push_back({phrase("Remove the last {}", quote(dangling.text)),
                         {tokens[tokens.size() - 3].span.end, code.size()},
                         ""});
    }
    return fixes;
}

/// `'angry'` becomes `Mood.angry`. In a comparison the mistake is at the operator, and the text beside it.
std::vector<SyntaxQuickFix> enumValueFixes(std::string_view code, Span span, const Definition& names) {
    std::vector<SyntaxQuickFix> fixes;
    for (const Token& token : tokenize(code)) {
        const std::size_t from = std::min(token.span.end, span.end);
        const std::size_t to = std::max({token.span.begin, span.begin, from});
        if (token.kind != Token::Kind::String || !trimmed(Span{from, to}.of(code)).empty()) {
            continue;
        }
        for (int index = 0; std::cmp_less(index, names.enums.size()); ++index) {
            if (names.enums[index].has(token.text)) {
                fixes.push_back(rewriting(token.span, spellValue(names, {Type::String, index}, token.text)));
            }
        }
    }
    return fixes;
}

std::vector<SyntaxQuickFix> typeFixes(std::string_view code, Span span, const Scope& scope) {
    const std::string_view found = span.of(code);
    const std::vector<Token> tokens = tokenize(found);
    const std::string operand = tokens.size() == 2 ? std::string(found) : fmt::format("({})", found);
    std::vector<SyntaxQuickFix> fixes = enumValueFixes(code, span, scope.definition());
    if (tokens.size() == 2 && tokens[0].isFloat && trimmed(code) == found) {
        fixes.push_back(rewriting(span, operand + 's'));
    }
    if (tokens.size() == 2 && tokens[0].kind == Token::Kind::String) {
        fixes.push_back(rewriting(span, tokens[0].text));
    }
    for (const char* function : {"round", "str"}) {
        fixes.push_back(rewriting(span, fmt::format("{}({})", function, found)));
    }
    for (const char* suffix : {" != 0", " != ''", " != nobody", "[0]"}) {
        fixes.push_back(rewriting(span, operand + suffix));
    }
    if (found.ends_with("()")) {
        fixes.push_back(rewriting(span, std::string(found.substr(0, found.size() - 2))));
    }
    return fixes;
}

} // namespace

std::vector<SyntaxQuickFix> syntaxQuickFixesFor(std::string_view code, const CodeError& error,
                                                const Scope& scope) {
    return error.kind == CodeError::Kind::Syntax ? syntaxFixes(code, error.span, scope)
                                                 : typeFixes(code, error.span, scope);
}

} // namespace statewick::inline analysis
