#pragma once

#include "core/base/json.h"
#include "core/import/script/script_tokens.h"

namespace statewick::importing {

/// The part of JavaScript that can say something about a machine. TypeScript's types are passed over.
struct ScriptNode {
    enum class Kind : std::uint8_t {
        Opaque, ///< any other expression or statement
        Literal,
        Name,
        Template, ///< its parts
        Array,
        Object,   ///< Properties and Spreads; also as a pattern
        Property, ///< the key and the value
        Spread,
        Member, ///< the object and the key
        Call,   ///< the callee, and then the arguments
        Unary,
        Binary,
        Conditional, ///< also an `if`, whose branches are statements
        Function,    ///< the params, and then the body
        Default,     ///< a pattern, and the value for when it gets none
        Block,
        Declaration, ///< the pattern and the value
        Effect,      ///< an expression as a statement
        Return,
    };

    Kind kind = Kind::Opaque;
    /// All its text.
    std::string_view written = {};
    /// A name, or an operator.
    std::string_view text = {};
    TokenIndex token = noToken;
    int height = 1;
    Json literal = {};
    std::vector<ScriptNode> children = {};
};

/// The expression that starts at a token.
ScriptNode parseScriptExpression(const ScriptTokens& tokens, TokenIndex start);
/// The `{ A, B = "b" }` of an enum, as an Object.
ScriptNode parseScriptEnum(const ScriptTokens& tokens, TokenIndex brace);
/// The `=>` or the `{` after the params that open at `bracket`; noToken if these are no function's.
TokenIndex bodyAfterParams(const ScriptTokens& tokens, TokenIndex bracket);

} // namespace statewick::importing
