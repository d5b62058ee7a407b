#pragma once

#include "core/import/script/script_tokens.h"

#include <map>
#include <optional>
#include <unordered_map>

namespace statewick::importing {

/// Where a script declares a name.
struct ScriptDeclaration {
    enum class Kind : std::uint8_t { Unknown, Constant, Variable, Enum };

    /// A param, an import and a part of a pattern are Unknown.
    Kind kind = Kind::Unknown;
    TokenIndex name = noToken;
    /// Where its expression starts, or an enum's brace.
    TokenIndex value = noToken;
    /// For an import: its name where it comes from, and that module.
    std::string_view original = {};
    std::string_view module = {};
    /// Whether code assigns to a part of it, adds to it, or hands it to a function that might.
    bool isChangedInside = false;
};

/// The declarations of a script, by their scopes.
class ScriptNames {
public:
    explicit ScriptNames(const ScriptTokens& tokens);

    /// What the word at a token refers to; null if the script does not declare it.
    const ScriptDeclaration* find(TokenIndex word) const;

private:
    /// A scope is the bracket that opens it, or the first token of a function's params.
    using Key = std::pair<TokenIndex, std::string_view>;

    std::optional<Key> keyOf(TokenIndex word) const;
    void declareAt(TokenIndex index);
    void declareImports(TokenIndex keyword);
    void declarePattern(TokenIndex bracket, TokenIndex scope);
    void declareParams(TokenIndex params, TokenIndex body);
    bool isHandedOver(TokenIndex word, TokenIndex end) const;
    void noteChangeAt(TokenIndex word);

    const ScriptTokens& m_tokens;
    std::map<Key, ScriptDeclaration> m_declarations;
    /// For a bracket in the body of a function, its params; and for those, any that they stand in the body
    /// of.
    std::unordered_map<TokenIndex, TokenIndex> m_paramsAround;
};

} // namespace statewick::importing
