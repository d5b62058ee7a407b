#pragma once

#include "core/base/result.h"

#include <string>
#include <string_view>
#include <vector>

namespace statewick {

/// Drops a byte order mark and makes every line end "\n". Refuses anything but UTF-8 text, with a position.
Result<std::string> normalizeUtf8(std::string_view bytes);

/// The length of the longest prefix that is valid UTF-8.
std::size_t validUtf8Length(std::string_view text);

int codePointCount(std::string_view text);

/// Reads the code point at `offset` of valid UTF-8, and moves `offset` past it.
char32_t nextCodePoint(std::string_view text, std::size_t& offset);

std::string_view trimmed(std::string_view text);

/// A name as messages show it: in quotes, on one line, and shortened if it is very long.
std::string quote(std::string_view name);

std::string join(const std::vector<std::string>& parts, std::string_view separator);
std::vector<std::string> split(std::string_view text, char separator);

/// Finds the line and column of many offsets in one text, which must outlive it.
class LineIndex {
public:
    explicit LineIndex(std::string_view text);

    Position at(std::size_t offset) const;

private:
    struct Mark {
        std::size_t offset;
        Position position;
    };

    std::string_view m_text;
    std::vector<Mark> m_marks;
};

/// The line and column of a byte offset. For many offsets in one text, use a LineIndex.
Position positionAt(std::string_view text, std::size_t offset);

} // namespace statewick
