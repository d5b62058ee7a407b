#pragma once

#include "core/import/code/code_reader.h"

namespace statewick::importing {

/// Starts the name of a function of JavaScript's own library, so that it is not taken for the game's.
inline constexpr std::string_view libraryMark = "__js_";

/// Foreign code in the spelling of the chart's language, so that its parser can read it. Nothing where the
/// code has a word that the language has no counterpart for.
std::optional<std::string> respelled(std::string_view code, Dialect dialect);

/// What stands between the quotes of a string in JavaScript, as the text that it means.
std::optional<std::string> withoutScriptEscapes(std::string_view content);

} // namespace statewick::importing
