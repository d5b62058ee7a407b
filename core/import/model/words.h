#pragma once

#include "core/expr/distinct_names.h"

#include <string>
#include <string_view>

namespace statewick::importing {

/// The text itself if code can use it as a name; or else its words, as `doorIsOpen`. A sign becomes a word,
/// as in `hpAbove3`.
std::string identifierFrom(std::string_view written);
/// Whether it has an operator, a sign or a negation, and so is more than words.
bool hasSigns(std::string_view text);
/// `start` and `load data` give `startLoadData`.
std::string prefixedName(std::string_view prefix, std::string_view text);
/// An identifier that is not one of the built-in fields of an event.
std::string paramNameFrom(std::string_view text);

/// Gives one text the same name each time, and two texts two names.
class NamesOfTexts {
public:
    /// Keeps a name that the file has from being given to any other text.
    void reserve(const std::string& name) { m_taken.reserve(name); }
    const std::string& nameFor(const std::string& text, const std::string& wanted);

private:
    std::unordered_map<std::string, std::string> m_names;
    DistinctNames m_taken;
};

/// In lower case, and without spaces, hyphens and underscores.
std::string plainSpelling(std::string_view name);
/// Unicode's NFC, in which letters that look the same are the same.
std::string inNormalForm(std::string_view text);

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words);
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
