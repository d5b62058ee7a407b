#include "core/assist/syntax_quick_fixes.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/expr/lexer.h"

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

std::string closingBrackets(const std::vector<Token>& tokens) {
    std::string closers;
    for (const Token& token : tokens) {
        if (token.is("(") || token.is("[")) {
            closers.insert(0, token.is("(") ? ")" : "]");
        } else if (token.is("{")) {
            closers.insert(0, "}");
        } else if (!closers.empty() && token.is(closers.substr(0, 1))) {
            closers.erase(0, 1);
        }
    }
    return closers;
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

std::vector<SyntaxQuickFix> syntaxFixes(std::string_view code, Span span) {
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

std::vector<SyntaxQuickFix> typeFixes(std::string_view code, Span span) {
    const std::string_view found = span.of(code);
    const std::vector<Token> tokens = tokenize(found);
    const std::string operand = tokens.size() == 2 ? std::string(found) : fmt::format("({})", found);
    std::vector<SyntaxQuickFix> fixes;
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

std::vector<SyntaxQuickFix> syntaxQuickFixesFor(std::string_view code, const CodeError& error) {
    return error.kind == CodeError::Kind::Syntax ? syntaxFixes(code, error.span)
                                                 : typeFixes(code, error.span);
}

} // namespace statewick::inline analysis
