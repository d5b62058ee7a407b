#include "core/import/script/script_names.h"

#include "core/base/bounds.h"
#include "core/import/model/words.h"
#include "core/import/script/script_parser.h"

namespace statewick::importing {

ScriptNames::ScriptNames(const ScriptTokens& tokens) : m_tokens(tokens) {
    for (TokenIndex index = 0; index < tokens.count(); ++index) {
        declareAt(index);
    }
    for (TokenIndex index = 0; index < tokens.count(); ++index) {
        if (tokens[index].isWord() && !tokens[index - 1].is(".")) {
            noteChangeAt(index);
        }
    }
}

void ScriptNames::declareAt(TokenIndex index) {
    const ScriptToken& token = m_tokens[index];
    const ScriptToken& next = m_tokens[index + 1];
    const Key key(token.around, next.text);
    const bool declares = token.isWord() && isOneOf(token.text, {"const", "let", "var"});
    const bool declaresMore = token.is(",") && m_tokens[index + 2].is("=") && !m_tokens[token.around].is("(");
    if ((declares || declaresMore) && next.isWord() && !next.is("enum") && !m_tokens[index - 1].is("as")) {
        const TokenIndex sign = m_tokens[index + 2].is(":") ? m_tokens.afterType(index + 3) : index + 2;
        const auto kind =
            token.is("const") ? ScriptDeclaration::Kind::Constant : ScriptDeclaration::Kind::Variable;
        const auto [entry, isNew] =
            m_declarations.try_emplace(key, ScriptDeclaration{kind, index + 1, sign + 1});
        if (!isNew || !m_tokens[sign].is("=")) {
            entry->second.kind = ScriptDeclaration::Kind::Unknown;
        }
    } else if (declares && next.partner > index) {
        declarePattern(index + 1, token.around);
    } else if (token.is("function") && next.isWord()) {
        const TokenIndex start = index - (m_tokens[index - 1].is("async") ? 1 : 0);
        m_declarations[key] = {ScriptDeclaration::Kind::Constant, index + 1, start};
    } else if (token.is("enum") && next.isWord() && m_tokens[index + 2].is("{")) {
        m_declarations[key] = {ScriptDeclaration::Kind::Enum, index + 1, index + 2};
    } else if (token.is("import") && token.around == noToken) {
        declareImports(index);
    } else if (const TokenIndex body = token.is("(") ? bodyAfterParams(m_tokens, index) : noToken;
               body != noToken) {
        declarePattern(index, index);
        declareParams(index, body);
    } else if (token.isWord() && next.is("=>") && !m_tokens[index - 1].is(":")) {
        m_declarations.try_emplace({index, token.text});
        declareParams(index, index + 1);
    }
}

void ScriptNames::declareImports(TokenIndex keyword) {
    constexpr int mostParts = 8;
    TokenIndex from = keyword + 1;
    for (int part = 0; part < mostParts && !m_tokens[from].is("from"); ++part) {
        from = m_tokens.after(from);
    }
    for (TokenIndex index = keyword + 1; m_tokens[from].is("from") && index < from; ++index) {
        if (m_tokens[index].isWord() && !m_tokens[index + 1].isWord()) {
            const bool isRenamed = m_tokens[index - 1].is("as") && m_tokens[index - 2].isWord();
            m_declarations.try_emplace(
                {noToken, m_tokens[index].text},
                ScriptDeclaration{.name = index,
                                  .original = m_tokens[isRenamed ? index - 2 : index].text,
                                  .module = m_tokens[from + 1].text});
        }
    }
}

void ScriptNames::declarePattern(TokenIndex bracket, TokenIndex scope) {
    for (TokenIndex index = bracket + 1; index < m_tokens[bracket].partner;) {
        const ScriptToken& before = m_tokens[index - 1];
        const bool isBound = isOneOf(before.text, {"(", "{", "[", ",", "..."}) ||
                             (before.is(":") && m_tokens[before.around].is("{"));
        if (m_tokens[index].isWord() && isBound) {
            m_declarations.try_emplace({scope, m_tokens[index].text});
        }
        index = m_tokens[index].is("(") || before.is("=") ? m_tokens.after(index) : index + 1;
    }
}

void ScriptNames::declareParams(TokenIndex params, TokenIndex body) {
    TokenIndex index = body + (m_tokens[body].is("=>") ? 1 : 0);
    const bool isBlock = m_tokens[index].is("{");
    // Without braces the body ends with its expression, or goes on as the body of the next function.
    for (const TokenIndex first = index; index < m_tokens.count(); index = m_tokens.after(index)) {
        const ScriptToken& token = m_tokens[index];
        const bool startsStatement = index > first && token.startsLine && token.isWord() &&
                                     m_tokens[index - 1].kind != ScriptToken::Kind::Sign;
        if (token.is(",") || token.is(";") || token.is("=>") || token.around != m_tokens[first].around ||
            (isBlock && index > first) || startsStatement || isOneOf(token.text, {"const", "export"})) {
            break;
        }
        if (token.partner > index || m_tokens[index + 1].is("=>")) {
            m_paramsAround[index] = params;
        }
    }
}

/// Whether the chain from `word` to `end` is an argument of something that may change it.
bool ScriptNames::isHandedOver(TokenIndex word, TokenIndex end) const {
    const TokenIndex bracket = m_tokens[word].around;
    const ScriptToken& callee = m_tokens[bracket - 1];
    if (!m_tokens[bracket].is("(") || !callee.isWord() || !isOneOf(m_tokens[word - 1].text, {"(", ","}) ||
        !isOneOf(m_tokens[end].text, {")", ","})) {
        return false;
    }
    if (callee.is("assign") && m_tokens[bracket - 3].is("Object")) {
        return word == bracket + 1;
    }
    const bool onlyReads =
        callee.text.find("Machine") != std::string_view::npos || m_tokens[bracket - 2].is("new") ||
        isOneOf(callee.text, {"create", "factory", "setup", "provide", "withConfig", "withContext",
                              "createModel", "assign", "raise", "send", "stateIn", "keys", "values",
                              "entries", "freeze", "stringify", "log", "if", "return"});
    return end == word + 1 && !onlyReads && bodyAfterParams(m_tokens, bracket) == noToken;
}

void ScriptNames::noteChangeAt(TokenIndex word) {
    TokenIndex sign = word + 1;
    while (m_tokens[sign].is("[") || (m_tokens[sign].is(".") && m_tokens[sign + 1].isWord())) {
        sign = m_tokens[sign].is(".") ? sign + 2 : m_tokens.after(sign);
    }
    const bool isInside = sign > word + 1;
    const bool changes =
        isOneOf(m_tokens[sign].text, {"=", "+=", "-=", "*=", "/=", "%=", "||=", "&&=", "?\?=", "++", "--"}) ||
        isOneOf(m_tokens[word - 1].text, {"++", "--", "delete"}) ||
        (isInside && m_tokens[sign].is("(") &&
         isOneOf(m_tokens[sign - 1].text, {"push", "unshift", "splice"})) ||
        isHandedOver(word, sign);
    const std::optional<Key> key = changes ? keyOf(word) : std::nullopt;
    if (!key) {
        return;
    }
    ScriptDeclaration& declared = m_declarations[*key];
    const bool isWhole = !isInside && !isHandedOver(word, sign);
    declared.isChangedInside = declared.isChangedInside || !isWhole;
    // It may be another name for an object.
    if (const std::optional<Key> original =
            !isWhole && m_tokens[declared.value].isWord() ? keyOf(declared.value) : std::nullopt) {
        m_declarations[*original].isChangedInside = true;
    }
    if (isWhole && declared.kind == ScriptDeclaration::Kind::Variable && declared.name != word) {
        declared.kind = ScriptDeclaration::Kind::Unknown;
    }
}

std::optional<ScriptNames::Key> ScriptNames::keyOf(TokenIndex word) const {
    const std::string_view name = m_tokens[word].text;
    for (TokenIndex bracket = m_tokens[word].around;; bracket = m_tokens[bracket].around) {
        TokenIndex scope = bracket;
        for (int depth = 0; depth < bounds::nesting; ++depth) {
            if (m_declarations.contains({scope, name})) {
                return Key(scope, name);
            }
            const auto params = m_paramsAround.find(scope);
            if (params == m_paramsAround.end()) {
                break;
            }
            scope = params->second;
        }
        if (bracket == noToken) {
            return std::nullopt;
        }
    }
}

const ScriptDeclaration* ScriptNames::find(TokenIndex word) const {
    const std::optional<Key> key = keyOf(word);
    return key ? &m_declarations.at(*key) : nullptr;
}

} // namespace statewick::importing
