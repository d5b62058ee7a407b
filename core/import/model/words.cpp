#include "core/import/model/words.h"

#include "core/base/text.h"
#include "core/chart/edits/param_edits.h"
#include "core/expr/lexer.h"
#include "core/expr/suggest.h"

#include <fmt/format.h>
#include <rapidjson/encodings.h>
#include <utf8proc.h>

#include <memory>
#include <optional>

namespace statewick::importing {
namespace {

char withCase(char byte, bool isUpper) {
    const char first = isUpper ? 'a' : 'A';
    return byte >= first && byte < first + 26 ? static_cast<char>(byte ^ 0x20) : byte;
}

struct SpelledSign {
    std::string_view sign;
    std::string_view word;
};

/// The operator, sign or negation at `offset`. The hyphen of `well-fed` and the bang of `Run!` are none.
std::optional<SpelledSign> signAt(std::string_view text, std::size_t offset) {
    constexpr SpelledSign signs[] = {
        {"!=", "is not"}, {"~=", "is not"},   {"<>", "is not"},  {"≠", "is not"},  {"<=", "at most"},
        {"≤", "at most"}, {">=", "at least"}, {"≥", "at least"}, {"->", "to"},     {"=>", "to"},
        {"===", "is"},    {"==", "is"},       {"=", "is"},       {"<", "below"},   {">", "above"},
        {"&&", "and"},    {"&", "and"},       {"∧", "and"},      {"||", "or"},     {"|", "or"},
        {"∨", "or"},      {"!", "not"},       {"¬", "not"},      {"~", "not"},     {"✗", "not"},
        {"❌", "not"},     {"+", "plus"},      {"-", "minus"},    {"−", "minus"},   {"*", "times"},
        {"×", "times"},   {"/", "over"},      {"÷", "over"},     {"%", "percent"}, {"^", "to the"},
        {".", "point"}};
    const std::string_view rest = text.substr(offset);
    const auto* found =
        std::ranges::find_if(signs, [rest](const SpelledSign& each) { return rest.starts_with(each.sign); });
    if (found == std::end(signs)) {
        return std::nullopt;
    }
    const char before = offset == 0 ? ' ' : text[offset - 1];
    const char after = rest.size() > 1 ? rest[1] : ' ';
    const bool joinsWords = isWordByte(before) && isWordByte(after);
    const bool isPunctuation =
        (found->sign == "." && !(isDigit(after) && (isDigit(before) || before == ' '))) ||
        (found->sign == "-" && joinsWords) || (found->sign == "/" && joinsWords && !isDigit(after)) ||
        (found->sign == "!" && (isWordByte(before) || rest.size() == 1));
    return isPunctuation ? std::nullopt : std::optional(*found);
}

std::string withSignsSpelled(std::string_view text) {
    std::string spelled;
    for (std::size_t offset = 0; offset < text.size();) {
        const std::optional<SpelledSign> sign = signAt(text, offset);
        spelled += sign ? fmt::format(" {} ", sign->word) : std::string(1, text[offset]);
        offset += sign ? sign->sign.size() : 1;
    }
    return spelled;
}

bool hasNegation(std::string_view text) {
    const std::string words = ' ' + lowerCaseAscii(onOneLine(text)) + ' ';
    constexpr std::string_view negations[] = {" no ", " not ", " never ", " unless ", " without ", "n't "};
    return std::ranges::any_of(negations,
                               [&](std::string_view word) { return words.find(word) != std::string::npos; });
}

} // namespace

bool hasSigns(std::string_view text) {
    return withSignsSpelled(text) != text;
}

bool isWordByte(char byte) {
    const auto code = static_cast<unsigned char>(byte);
    return code >= 0x80 || byte == '_' || isDigit(byte) || ((code | 0x20) >= 'a' && (code | 0x20) <= 'z');
}

std::string identifierFrom(std::string_view written) {
    if (isIdentifier(written)) {
        return std::string(written);
    }
    const std::string text = withSignsSpelled(written);
    // Only plain words can be cut off without turning the meaning round.
    const std::size_t longEnough = text == written && !hasNegation(text) ? 48 : std::string::npos;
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

const std::string& NamesOfTexts::nameFor(const std::string& text, const std::string& wanted) {
    const auto [entry, isNew] = m_names.try_emplace(text);
    if (isNew) {
        entry->second = m_taken.take(wanted, "");
    }
    return entry->second;
}

std::string plainSpelling(std::string_view name) {
    std::string plain = lowerCaseAscii(name);
    std::erase_if(plain, [](char byte) { return byte == ' ' || byte == '_' || byte == '-'; });
    return plain;
}

std::string inNormalForm(std::string_view text) {
    // In pieces, since the library's time grows with the square of a run of accents.
    constexpr std::size_t piece = 256;
    std::string normal;
    while (!text.empty()) {
        const std::size_t end = std::min(text.substr(0, 4 * piece).find_first_of(" \n", piece),
                                         validUtf8Length(text.substr(0, 4 * piece)));
        utf8proc_uint8_t* composed = nullptr;
        const utf8proc_ssize_t length = utf8proc_map(
            reinterpret_cast<const utf8proc_uint8_t*>(text.data()), static_cast<utf8proc_ssize_t>(end),
            &composed, static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE));
        const std::unique_ptr<void, void (*)(void*)> owner(composed, std::free);
        normal.append(composed, composed + std::max<utf8proc_ssize_t>(length, 0));
        text.remove_prefix(std::max<std::size_t>(end, 1));
    }
    return normal;
}

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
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
