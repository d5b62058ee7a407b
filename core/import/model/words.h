#pragma once

#include "core/expr/distinct_names.h"

#include <string>
#include <string_view>

namespace statewick::importing {

/// The text itself if code can use it as a name; or else its words, as `doorIsOpen`.
std::string identifierFrom(std::string_view text);
/// `start` and `load data` give `startLoadData`.
std::string prefixedName(std::string_view prefix, std::string_view text);
/// An identifier that is not one of the built-in fields of an event.
std::string paramNameFrom(std::string_view text);

bool isWordByte(char byte);

/// Removes `word`, in any case, and the blanks after it from the start of `text`. It must be a whole word.
bool takeWord(std::string_view& text, std::string_view word);
/// Removes `sign` and the blanks after it.
bool takeSign(std::string_view& text, std::string_view sign);

std::string withReplaced(std::string_view text, std::string_view from, std::string_view to);
/// Each run of blanks and line ends becomes one space.
std::string onOneLine(std::string_view text);

/// What is no character becomes U+FFFD.
void appendCodePoint(std::string& text, char32_t point);
/// Each byte that is not part of UTF-8 becomes `?`.
std::string asValidText(std::string_view bytes);

} // namespace statewick::importing
