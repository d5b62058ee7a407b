#include "core/base/text.h"

#include "core/base/phrase.h"

#include <algorithm>

namespace statewick {
namespace {

bool isContinuation(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
}

std::size_t sequenceLength(char lead) {
    const auto byte = static_cast<unsigned char>(lead);
    if (byte < 0x80) {
        return 1;
    }
    if (byte < 0xC2 || byte > 0xF4) {
        return 0;
    }
    if (byte < 0xE0) {
        return 2;
    }
    return byte < 0xF0 ? 3 : 4;
}

bool isSurrogate(char32_t point) {
    return point >= 0xD800 && point <= 0xDFFF;
}

std::size_t encodedLength(char32_t point) {
    if (point < 0x800) {
        return point < 0x80 ? 1 : 2;
    }
    return point < 0x10000 ? 3 : 4;
}

void appendUtf8(std::string& text, char32_t point) {
    constexpr unsigned char leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    const int following = static_cast<int>(encodedLength(point)) - 1;
    text += static_cast<char>(leads[following] | (point >> (6 * following)));
    for (int shift = 6 * (following - 1); shift >= 0; shift -= 6) {
        text += static_cast<char>(0x80 | ((point >> shift) & 0x3F));
    }
}

Result<std::string> fromUtf16(std::string_view bytes, bool bigEndian) {
    const auto unitAt = [&](std::size_t offset) {
        const auto high = static_cast<unsigned char>(bytes[bigEndian ? offset : offset + 1]);
        const auto low = static_cast<unsigned char>(bytes[bigEndian ? offset + 1 : offset]);
        return static_cast<char32_t>(high << 8 | low);
    };
    std::string text;
    std::size_t offset = 0;
    for (; offset + 1 < bytes.size(); offset += 2) {
        char32_t point = unitAt(offset);
        if ((point & 0xFC00) == 0xD800 && offset + 3 < bytes.size() &&
            (unitAt(offset + 2) & 0xFC00) == 0xDC00) {
            offset += 2;
            point = 0x10000 + ((point & 0x3FF) << 10) + (unitAt(offset) & 0x3FF);
        }
        if (isSurrogate(point)) {
            break;
        }
        appendUtf8(text, point);
    }
    if (offset != bytes.size()) {
        return Error{phrase("this UTF-16 text is damaged or cut short; save the file again as UTF-8"),
                     positionAt(text, text.size())};
    }
    return text;
}

Result<std::string> toUtf8(std::string_view bytes) {
    using namespace std::string_view_literals;
    if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv)) {
        return Error{phrase("the file is in UTF-32; save it as UTF-8")};
    }
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        return fromUtf16(bytes.substr(2), bytes[0] == '\xFE');
    }
    // Our files begin with ASCII, so alternating zero bytes give away UTF-16 that has no BOM.
    if (bytes.size() >= 4 && (bytes[0] == 0) != (bytes[1] == 0) && (bytes[0] == 0) == (bytes[2] == 0) &&
        (bytes[1] == 0) == (bytes[3] == 0)) {
        return fromUtf16(bytes, bytes[0] == 0);
    }
    while (bytes.starts_with("\xEF\xBB\xBF")) {
        bytes.remove_prefix(3);
    }
    return std::string(bytes);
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

Result<std::string> decodeText(std::string_view bytes) {
    Result<std::string> text = toUtf8(bytes);
    if (!text) {
        return text;
    }
    unifyLineEnds(*text);
    if (const std::size_t zero = text->find('\0'); zero != std::string::npos) {
        return Error{phrase("this is binary data, not text; choose a text file"), positionAt(*text, zero)};
    }
    if (const std::size_t valid = validUtf8Length(*text); valid != text->size()) {
        return Error{phrase("this is not UTF-8 text; if the file uses another encoding, save it as UTF-8"),
                     positionAt(*text, valid)};
    }
    return text;
}

std::size_t validUtf8Length(std::string_view text) {
    std::size_t offset = 0;
    while (offset < text.size()) {
        const std::size_t length = sequenceLength(text[offset]);
        if (length == 1) {
            ++offset;
            continue;
        }
        if (length == 0 || offset + length > text.size() ||
            !std::ranges::all_of(text.substr(offset + 1, length - 1), isContinuation)) {
            break;
        }
        std::size_t next = offset;
        const char32_t point = nextCodePoint(text, next);
        if (encodedLength(point) != length || isSurrogate(point) || point > 0x10FFFF) {
            break;
        }
        offset = next;
    }
    return offset;
}

int codePointCount(std::string_view text) {
    return static_cast<int>(text.size() - std::ranges::count_if(text, isContinuation));
}

char32_t nextCodePoint(std::string_view text, std::size_t& offset) {
    const std::size_t length = sequenceLength(text[offset]);
    char32_t point = static_cast<unsigned char>(text[offset++]);
    if (length > 1) {
        point &= 0xFF >> (length + 1);
    }
    for (std::size_t read = 1; read < length && offset < text.size(); ++read) {
        point = point << 6 | (text[offset++] & 0x3F);
    }
    return point;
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
