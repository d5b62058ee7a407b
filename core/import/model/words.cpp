#include "core/import/model/words.h"

#include "core/base/text.h"
#include "core/chart/edits/param_edits.h"
#include "core/expr/lexer.h"
#include "core/expr/suggest.h"

#include <fmt/format.h>
#include <rapidjson/encodings.h>

namespace statewick::importing {
namespace {

char withCase(char byte, bool isUpper) {
    const char first = isUpper ? 'a' : 'A';
    return byte >= first && byte < first + 26 ? static_cast<char>(byte ^ 0x20) : byte;
}

} // namespace

bool isWordByte(char byte) {
    const auto code = static_cast<unsigned char>(byte);
    return code >= 0x80 || byte == '_' || isDigit(byte) || ((code | 0x20) >= 'a' && (code | 0x20) <= 'z');
}

std::string identifierFrom(std::string_view text) {
    constexpr std::size_t longEnough = 48;
    if (isIdentifier(text)) {
        return std::string(text);
    }
    std::string name;
    bool startsWord = true;
    for (std::size_t offset = 0; offset < text.size() && !(startsWord && name.size() > longEnough);) {
        const std::size_t begin = offset;
        nextCodePoint(text, offset);
        std::string letter(text.substr(begin, offset - begin));
        if (letter.size() == 1 ? isWordByte(letter[0]) : isIdentifier(letter)) {
            const bool startsAcronym =
                name.empty() && offset < text.size() && withCase(text[offset], false) != text[offset];
            letter[0] = startsWord && !startsAcronym ? withCase(letter[0], !name.empty()) : letter[0];
            name += letter;
            startsWord = false;
        } else if (letter != "'") {
            startsWord = true;
        }
    }
    if (name.empty()) {
        return "unnamed";
    }
    return isIdentifier(name) ? name : '_' + name;
}

std::string prefixedName(std::string_view prefix, std::string_view text) {
    return identifierFrom(fmt::format("{} {}", prefix, text));
}

std::string paramNameFrom(std::string_view text) {
    const std::string name = identifierFrom(text);
    return isBuiltInParam(name) ? name + '_' : name;
}

bool takeWord(std::string_view& text, std::string_view word) {
    if (lowerCaseAscii(text.substr(0, word.size())) != word ||
        (text.size() > word.size() && isWordByte(text[word.size()]))) {
        return false;
    }
    text = trimmed(text.substr(word.size()));
    return true;
}

bool takeSign(std::string_view& text, std::string_view sign) {
    if (!text.starts_with(sign)) {
        return false;
    }
    text = trimmed(text.substr(sign.size()));
    return true;
}

std::string withReplaced(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    for (std::size_t found = text.find(from); found != std::string_view::npos; found = text.find(from)) {
        result.append(text.substr(0, found)).append(to);
        text.remove_prefix(found + from.size());
    }
    return result.append(text);
}

std::string onOneLine(std::string_view text) {
    std::string line;
    for (const char byte : trimmed(text)) {
        const bool isBlank = byte == ' ' || byte == '\t' || byte == '\n';
        if (!isBlank || !line.ends_with(' ')) {
            line += isBlank ? ' ' : byte;
        }
    }
    return line;
}

void appendCodePoint(std::string& text, char32_t point) {
    struct Appender {
        std::string& text;
        void Put(char byte) { text += byte; }
    } appender{text};
    const bool isCharacter = point != 0 && point <= 0x10FFFF && (point < 0xD800 || point > 0xDFFF);
    rapidjson::UTF8<>::Encode(appender, isCharacter ? point : 0xFFFD);
}

std::string asValidText(std::string_view bytes) {
    std::string text;
    while (!bytes.empty()) {
        const std::size_t valid = validUtf8Length(bytes);
        text += valid == 0 ? "?" : bytes.substr(0, valid);
        bytes.remove_prefix(std::max<std::size_t>(valid, 1));
    }
    return text;
}

} // namespace statewick::importing
