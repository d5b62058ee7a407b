#include "core/export/foreign/diagram_text.h"

#include "core/base/text.h"
#include "core/export/foreign/portable_text.h"
#include "core/expr/suggest.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace statewick::foreign {
namespace {

constexpr std::string_view diagramKeywords = " accdescr acctitle as caption class classdef click default end "
                                             "footer frame header hide href left legend "
                                             "mainframe newpage note remove restore root rotate scale set "
                                             "show skin skinparam sprite state statediagram "
                                             "style title top url ";

/// One letter of a text, with what stands around it.
struct LetterInText {
    char32_t letter;
    std::string_view before;
    std::string_view after;

    char previous() const { return before.empty() ? '\0' : before.back(); }
    char next() const { return after.empty() ? '\0' : after.front(); }
    bool isOneOf(std::string_view ascii) const {
        return letter < 0x80 && ascii.find(static_cast<char>(letter)) != std::string_view::npos;
    }
    bool isDoubled() const {
        return letter < 0x80 &&
               (previous() == static_cast<char>(letter) || next() == static_cast<char>(letter));
    }
    bool opensATag() const { return letter == '<' && next() != ' ' && next() != '='; }
    bool opensAnEntity() const { return letter == '&' && next() != ' ' && next() != '&'; }
};

bool isAlphanumericByte(char byte) {
    return std::isalnum(static_cast<unsigned char>(byte)) != 0;
}

/// Mermaid takes any line with "direction" before TB, BT, LR or RL for that command, even across a line end.
bool endsADirection(const LetterInText& at) {
    constexpr std::string_view stem = "directio";
    return at.isOneOf("nN") && at.before.size() >= stem.size() && !isAlphanumericByte(at.next()) &&
           lowerCaseAscii(at.before.substr(at.before.size() - stem.size())) == stem;
}

bool mermaidMisreads(const LetterInText& at) {
    // Mermaid holds entities as these while it parses.
    constexpr char32_t placeholders[] = {0xFB02, 0xB6};
    const bool numbersAList = at.isOneOf(".)") && !at.before.empty() && isAlphanumericByte(at.previous()) &&
                              at.next() == ' ' &&
                              at.before.find_first_not_of("0123456789") == std::string_view::npos;
    return at.isOneOf("#;:`\\~") || at.opensATag() || at.opensAnEntity() ||
           (at.isOneOf("%$[") && at.isDoubled()) ||
           (at.letter == '*' && (at.previous() != ' ' || at.next() != ' ')) ||
           (at.letter == '_' && !(isAlphanumericByte(at.previous()) && isAlphanumericByte(at.next()))) ||
           (at.letter == '(' && at.previous() == ']') || (at.before.empty() && at.isOneOf("-+>=")) ||
           numbersAList || endsADirection(at) || std::ranges::count(placeholders, at.letter) > 0;
}

bool plantumlMisreads(const LetterInText& at) {
    return at.isOneOf("\\~$") || at.opensATag() || at.opensAnEntity() ||
           (at.isOneOf("*/\"-_[{.^") && at.isDoubled()) || (at.letter == '%' && at.next() != ' ') ||
           (at.letter == '\'' && (at.previous() == '/' || at.next() == '/')) ||
           (at.before.empty() && at.isOneOf("*#=|")) || (at.after.empty() && at.letter == ';');
}

std::string escapedForDiagram(std::string_view text, DiagramLanguage language, std::string_view alsoEscaped) {
    const bool isMermaid = language == DiagramLanguage::Mermaid;
    std::string escaped;
    for (std::size_t offset = 0; offset < text.size();) {
        const std::size_t start = offset;
        const char32_t letter = nextCodePoint(text, offset);
        const LetterInText at{letter, text.substr(0, start), text.substr(offset)};
        const bool isOuterSpace = letter == ' ' && (at.before.empty() || at.after.empty());
        if (!isUnprintable(letter) && !isOuterSpace && !at.isOneOf(alsoEscaped) &&
            !(isMermaid ? mermaidMisreads(at) : plantumlMisreads(at))) {
            escaped += text.substr(start, offset - start);
        } else if (isMermaid) {
            escaped += fmt::format("#{};", static_cast<std::uint32_t>(letter));
        } else {
            escaped += fmt::format("<U+{:04X}>", static_cast<std::uint32_t>(letter));
        }
    }
    return escaped;
}

} // namespace

std::string diagramLabel(std::string_view text, DiagramLanguage language) {
    return escapedForDiagram(text, language, {});
}

std::string diagramName(std::string_view text, DiagramLanguage language) {
    return escapedForDiagram(text, language, "\"");
}

std::string diagramId(const std::string& name) {
    const std::string id = portableIdentifier(name);
    const std::string lower = lowerCaseAscii(id);
    // Mermaid's keywords end at any letter outside ASCII, and it calls the `[*]` of a state by these endings.
    const std::string firstWord(lower.begin(),
                                std::ranges::find_if(lower, [](char byte) { return (byte & 0x80) != 0; }));
    if (diagramKeywords.find(' ' + firstWord + ' ') != std::string_view::npos) {
        return "s_" + id;
    }
    return lower.ends_with("_start") || lower.ends_with("_end") || lower.ends_with("direction") ? id + '_'
                                                                                                : id;
}

} // namespace statewick::foreign
