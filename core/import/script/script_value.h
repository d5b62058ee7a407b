#pragma once

#include "core/import/script/script_parser.h"

#include <span>

namespace statewick::importing {

/// Stands for the dot of `context.player.health` in a formula, where that is the name of one variable.
inline constexpr std::string_view partMark = "__dot__";

struct ScriptScope;
struct ScriptMember;

/// What an expression comes to, as far as the file alone tells. It lives as long as its ScriptEvaluator.
struct ScriptValue {
    enum class Kind : std::uint8_t {
        Unknown, ///< text is its dotted name, if it is from outside the file
        Scalar,
        List,
        Record,
        Function,
        Formula,  ///< text is JavaScript over `context` and `event`
        Call,     ///< of something unknown, which text names; parts are the arguments
        Branch,   ///< parts are a test, and what it comes to if that holds and if not
        Sequence, ///< parts are a statement, and what comes after it
    };

    Kind kind = Kind::Unknown;
    const ScriptNode* node = nullptr;
    std::string text = {};
    Json scalar = {};
    std::span<const ScriptMember> parts = {};
    /// What a Function has around it.
    const ScriptScope* scope = nullptr;
    /// For a Call of a method, its object.
    const ScriptValue* receiver = nullptr;
    /// The name of the constant that it was read from.
    std::string_view label = {};
    /// For an Unknown that is used as a name: the likely name.
    std::string guess = {};
    /// The Call was made once, for a constant, and is not made again wherever that is named.
    bool isStored = false;
    /// It, or what it calls, was imported, and not from XState.
    bool isOfOtherModule = false;

    /// The member of a Record; null if it has none of that key.
    const ScriptValue* find(std::string_view key) const;
    /// An item or an argument; Unknown if there are not so many.
    const ScriptValue& at(std::size_t place) const;
    /// Without the statements before it.
    const ScriptValue& result() const;
    /// The last word of a Call's text.
    std::string_view method() const { return std::string_view(text).substr(text.rfind('.') + 1); }
    bool isNothing() const { return kind == Kind::Scalar && scalar.isNull(); }
    std::string written() const { return std::string(node ? node->written : ""); }
};

using ValueKind = ScriptValue::Kind;

struct ScriptMember {
    /// Only in a Record.
    std::string key;
    ScriptValue value;
    /// It stands for any number of members, which are not known: a spread, or a key that is computed.
    bool isOpen = false;
};

/// The value as an expression in JavaScript; nothing unless it is one over scalars, `context` and `event`.
std::optional<std::string> formulaOf(const ScriptValue& value);

} // namespace statewick::importing
