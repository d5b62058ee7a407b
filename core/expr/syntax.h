#pragma once

#include "core/runtime/definition/value.h"

#include <string>
#include <vector>

namespace statewick::inline charts {

/// A range of bytes in a piece of code.
struct Span {
    std::size_t begin = 0;
    std::size_t end = 0;

    /// Whether a cursor at `offset` is in the range, or at either end of it.
    bool touches(std::size_t offset) const { return offset >= begin && offset <= end; }
    Span movedBy(std::size_t bytes) const { return {begin + bytes, end + bytes}; }
    std::string_view of(std::string_view code) const { return code.substr(begin, end - begin); }
    /// The code with `replacement` in place of this range.
    std::string replacedIn(std::string code, std::string_view replacement) const {
        return code.replace(begin, end - begin, replacement);
    }

    bool operator==(const Span&) const = default;
};

/// A mistake in a piece of code.
struct CodeError {
    enum class Kind { Syntax, Type, UnknownName };

    Kind kind = Kind::Syntax;
    std::string message;
    Span span;
};

/// Whether a text is one expression or a block of statements.
enum class CodeKind { Expression, Block };

/// Code as it was written: names are not looked up, and nothing has a type.
struct Syntax {
    enum class Kind {
        Literal,
        Name,
        Call,        ///< name(children...); for `elapsed`, `literal` is the state that its argument may name
        Member,      ///< name.children[0], whose literal is the text after the dot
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

} // namespace statewick::inline charts
