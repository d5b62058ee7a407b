#pragma once

#include "core/import/code/foreign_code.h"

namespace statewick::importing {

enum class Dialect : std::uint8_t {
    /// ECMAScript with `_event` and `In`, and Lua's words for its operators.
    Scxml,
    /// JavaScript over `context` and `event`.
    Xstate,
    /// What people write on an arrow: the chart's own language, with the habits of C and JavaScript.
    Label,
};

// What these cannot read is Unreadable. `offset` is where the file has the text.
ForeignCode readExpression(std::string_view text, Dialect dialect, std::size_t offset);
ForeignCode readStatements(std::string_view text, Dialect dialect, std::size_t offset);

/// `elapsed` and `resumed`, which in the code of other tools are names like any other.
bool isWordForTime(std::string_view name);

/// What an argument that is given by position is called.
std::string nameOfArgumentAt(std::size_t place);

/// A bool, a number or a string.
std::optional<Value> scalarOf(const Json& json);

} // namespace statewick::importing
