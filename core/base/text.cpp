#include "core/base/text.h"

#include "core/base/phrase.h"

// The game may link another version of RapidJSON.
#define RAPIDJSON_NAMESPACE statewick::rapidjson
#include <rapidjson/encodings.h>
#include <rapidjson/memorystream.h>

#include <algorithm>

namespace statewick {
namespace {

bool isContinuation(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
}

/// Only to word a refusal: our files begin with ASCII, which in UTF-16 has a zero in every other byte.
bool looksLikeUtf16(std::string_view bytes) {
    return bytes.size() >= 4 && (bytes[0] == 0) != (bytes[1] == 0) && (bytes[0] == 0) == (bytes[2] == 0) &&
           (bytes[1] == 0) == (bytes[3] == 0);
}

void unifyLineEnds(std::string& text) {
    std::size_t kept = 0;
    for (std::size_t offset = 0; offset < text.size(); ++offset) {
        const bool isReturn = text[offset] == '\r';
        if (!isReturn || text[offset + 1] != '\n') {
            text[kept++] = isReturn ? '\n' : text[offset];
        }
    }
    text.resize(kept);
}

Position positionAfter(Position position, std::string_view text) {
    for (const char byte : text) {
        if (byte == '\n') {
            position = {position.line + 1, 1};
        } else if (!isContinuation(byte)) {
            ++position.column;
        }
    }
    return position;
}

} // namespace

Result<std::string> normalizeUtf8(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        return Error{phrase("this is UTF-16, and a game's runtime reads only UTF-8; save it as UTF-8")};
    }
    if (looksLikeUtf16(bytes)) {
        return Error{phrase("this looks like UTF-16 without a byte order mark; save it as UTF-8")};
    }
    while (bytes.starts_with("\xEF\xBB\xBF")) {
        bytes.remove_prefix(3);
    }
    std::string text(bytes);
    unifyLineEnds(text);
    if (const std::size_t zero = text.find('\0'); zero != std::string::npos) {
        return Error{phrase("this is binary data, not text; choose a text file"), positionAt(text, zero)};
    }
    if (const std::size_t valid = validUtf8Length(text); valid != text.size()) {
        return Error{phrase("this is not UTF-8 text; if the file uses another encoding, save it as UTF-8"),
                     positionAt(text, valid)};
    }
    return text;
}

std::size_t validUtf8Length(std::string_view text) {
    rapidjson::MemoryStream stream(text.data(), text.size());
    std::size_t valid = 0;
    unsigned point = 0;
    while (valid < text.size() && !isContinuation(text[valid]) && rapidjson::UTF8<>::Decode(stream, &point)) {
        valid = stream.Tell();
    }
    return valid;
}

int codePointCount(std::string_view text) {
    return static_cast<int>(text.size() - std::ranges::count_if(text, isContinuation));
}

char32_t nextCodePoint(std::string_view text, std::size_t& offset) {
    rapidjson::MemoryStream stream(text.data() + offset, text.size() - offset);
    unsigned point = 0;
    // RapidJSON 1.1 shifts too far if a character begins with a continuation byte.
    const bool isValid = !isContinuation(text[offset]) && rapidjson::UTF8<>::Decode(stream, &point);
    offset += isValid ? stream.Tell() : 1;
    return isValid ? point : 0xFFFD;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    const std::size_t first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) {
        return text.substr(text.size());
    }
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string quote(std::string_view name) {
    constexpr std::size_t longest = 160;
    std::string shown = "'";
    for (const char byte : name) {
        if (shown.size() > longest && !isContinuation(byte)) {
            shown += "…";
            break;
        }
        shown += static_cast<unsigned char>(byte) < ' ' ? ' ' : byte;
    }
    return shown + "'";
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
    std::string joined;
    for (const std::string& part : parts) {
        if (&part != parts.data()) {
            joined += separator;
        }
        joined += part;
    }
    return joined;
}

std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> parts;
    for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
        parts.emplace_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.emplace_back(text);
    return parts;
}

LineIndex::LineIndex(std::string_view text) : m_text(text) {
    // Marks at even distances keep a look-up short, even when the file is one long line.
    constexpr std::size_t spacing = 512;
    Position position;
    for (std::size_t offset = 0; offset <= text.size(); offset += spacing) {
        m_marks.push_back({offset, position});
        position = positionAfter(position, text.substr(offset, spacing));
    }
}

Position LineIndex::at(std::size_t offset) const {
    const Mark& mark = *std::prev(std::ranges::upper_bound(m_marks, offset, {}, &Mark::offset));
    return positionAfter(mark.position, m_text.substr(mark.offset, offset - mark.offset));
}

Position positionAt(std::string_view text, std::size_t offset) {
    return positionAfter({}, text.substr(0, offset));
}

} // namespace statewick
