#pragma once

#include "core/runtime/value.h"

#include <string>
#include <vector>

namespace statewick {

/// A range of bytes in a piece of code.
struct Span {
    std::size_t begin = 0;
    std::size_t end = 0;

    bool operator==(const Span&) const = default;
};

/// A mistake in a piece of code.
struct CodeError {
    enum class Kind { Syntax, Type, UnknownName };
    enum class Role { Value, Condition, Command, Event };

    Kind kind = Kind::Syntax;
    std::string message;
    Span span;
    /// For an unknown name that a new declaration would mend: the name, and how the code uses it.
    std::string missingName = {};
    Role missingRole = Role::Value;
};

/// Whether a text is one expression or a block of statements.
enum class CodeKind { Expression, Block };

/// Code as it was written: names are not looked up, and nothing has a type.
struct Syntax {
    enum class Kind {
        Literal,
        Name,
        Call,        ///< name(children...)
        InState,     ///< in(name)
        EventField,  ///< event.name
        Index,       ///< children[0] [ children[1] ]
        Unary,       ///< name is "!" or "-"
        Binary,      ///< name is the operator; "&&" and "||" take any number of children
        Conditional, ///< condition, then, otherwise
        Block,
        Assign,   ///< a Name and a value; name is "=", "+=" or "-="
        Raise,    ///< name is the event; children are Arguments
        Send,     ///< as Raise, and then any of After, Label and Recipient
        Argument, ///< name: children[0]
        After,
        Label,
        Recipient,
        Cancel, ///< name is the label
        If,     ///< condition, Block, condition, Block, ... and perhaps a last Block
        Log,
    };

    Kind kind = Kind::Literal;
    Span span = {};
    std::string name = {};
    Span nameSpan = {};
    Value literal = {};
    std::vector<Syntax> children = {};
    int height = 1;
};

} // namespace statewick
