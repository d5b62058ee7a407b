#pragma once

#include "core/runtime/definition/value.h"

#include <vector>

namespace statewick::importing {

/// An expression or a statement of another tool, with that tool's names and no types. Its shapes are those
/// of `Syntax`, but where a comment says otherwise.
struct ForeignCode {
    enum class Kind : std::uint8_t {
        Absent,
        Unreadable, ///< name is why, if there is more to say than that it cannot be translated
        Verbatim,   ///< name is a whole expression or block in the chart's language
        Literal,    ///< name is its enum, if it has one
        Name,
        Call,    ///< of the game, or of named code; children are Arguments
        BuiltIn, ///< the chart's own; JavaScript's "floor", "ceil" and "nearest"; or "enumName"
        InState, ///< name is a key of the machine; or with no name, literal is the state's number
        EventField,
        Index,
        Unary,
        Binary, ///< "÷" divides ints without truncating
        Conditional,
        Block,
        Assign, ///< name is "=", "+=" or "-="
        Raise,
        Send,
        Argument, ///< if it was given by position, literal is a name for its param, or empty
        After,
        Label,
        Recipient,
        Cancel,
        If,
        Log, ///< name is a label to put before the value
        /// A condition or a statement, and the Call that stands for it unless all of it can be written. With
        /// a name, the chart declares the code under the name of that call.
        Attempt,
    };

    Kind kind = Kind::Absent;
    std::string name = {};
    std::vector<ForeignCode> children = {};
    Value literal = {};
    /// Set on the root of each piece that was read: its text, and where the file has it.
    std::string written = {};
    std::size_t offset = 0;

    explicit operator bool() const { return kind != Kind::Absent; }

    static ForeignCode of(Value value) { return {.kind = Kind::Literal, .literal = std::move(value)}; }
    static ForeignCode holding(Kind kind, std::string name, ForeignCode child);
    static ForeignCode unreadable(std::string written, std::size_t offset, std::string reason = {});
    static ForeignCode assignment(std::string variable, ForeignCode value);
    static ForeignCode isIn(int state) { return {.kind = Kind::InState, .literal = state}; }

    /// This code, marked as read from `text`.
    ForeignCode readFrom(std::string text, std::size_t at) &&;
    /// Adds a statement, and first makes this a block if it is not one.
    void append(ForeignCode statement);
    /// Makes this `this && other`, or just `other` if this is absent.
    void require(ForeignCode other);
    /// Whether the two say the same, wherever they were written.
    bool saysTheSameAs(const ForeignCode& other) const;
};

using CodeShape = ForeignCode::Kind;

/// Calls `visit` with the code and then with everything inside it.
template <class Tree, class Visit>
void forEachPart(Tree& code, const Visit& visit) {
    visit(code);
    for (auto& child : code.children) {
        forEachPart(child, visit);
    }
}

} // namespace statewick::importing
