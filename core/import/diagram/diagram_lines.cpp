#include "core/import/diagram/diagram_lines.h"

#include "core/base/text.h"
#include "core/expr/suggest.h"
#include "core/import/model/words.h"

#include <charconv>
#include <span>
#include <utility>

namespace statewick::importing {
namespace {

std::optional<char32_t> codePointIn(std::string_view digits, int base) {
    std::uint32_t number = 0;
    const char* end = digits.data() + digits.size();
    const bool isNumber = !digits.empty() && std::from_chars(digits.data(), end, number, base).ptr == end;
    return isNumber ? std::optional<char32_t>(number) : std::nullopt;
}

/// What lies between `#` or `&` and `;`.
std::optional<char32_t> entityNamed(std::string_view name) {
    constexpr std::pair<std::string_view, char32_t> named[] = {
        {"quot", '"'},  {"amp", '&'}, {"lt", '<'},  {"gt", '>'},  {"apos", '\''}, {"nbsp", ' '},
        {"colon", ':'}, {"le", U'≤'}, {"ge", U'≥'}, {"ne", U'≠'}, {"not", U'¬'},  {"semi", ';'}};
    for (const auto& [spelling, point] : named) {
        if (name == spelling) {
            return point;
        }
    }
    takeSign(name, "#");
    return takeSign(name, "x") ? codePointIn(name, 16) : codePointIn(name, 10);
}

/// Appends the letter of the entity at the start of `text`, and returns its length; or 0 if it is none.
std::size_t appendEntity(std::string_view text, std::string& shown) {
    constexpr std::size_t longestEntity = 10;
    const std::size_t end = text.substr(0, longestEntity).find(';');
    const std::optional<char32_t> point =
        end == std::string_view::npos ? std::nullopt : entityNamed(text.substr(1, end - 1));
    if (point) {
        appendCodePoint(shown, *point);
    }
    return point ? end + 1 : 0;
}

/// Appends what the tag at the start of `text` shows, and returns its length; or 0 if it is none.
std::size_t appendTag(std::string_view text, std::string& shown) {
    constexpr std::size_t longestTag = 80;
    const std::size_t end = text.substr(0, longestTag).find('>');
    if (end == std::string_view::npos) {
        return 0;
    }
    const std::string whole = lowerCaseAscii(text.substr(1, end - 1));
    std::string_view tag = whole;
    if (const std::optional<char32_t> point =
            tag.starts_with("u+") ? codePointIn(tag.substr(2), 16) : std::nullopt) {
        appendCodePoint(shown, *point);
        return end + 1;
    }
    takeSign(tag, "/");
    const std::string_view name = trimmed(tag.substr(0, tag.find_first_of("/: ")));
    if (name == "br") {
        shown += '\n';
    }
    // `a<b and c>d` holds no tag.
    const bool isBare = trimmed(tag) == name && !whole.starts_with(' ');
    const bool isStyle =
        (isBare && isOneOf(name, {"b", "i", "u", "s", "w", "em", "strong", "small", "sub", "sup", "code"})) ||
        (!whole.starts_with(' ') && isOneOf(name, {"color", "size", "font", "back", "span"}) &&
         (isBare || tag.find_first_of(":=") != std::string_view::npos));
    return name == "br" || isStyle ? end + 1 : 0;
}

/// `**bold**` and the like, which start a word and end one.
std::string withoutEmphasis(std::string_view text, bool isPlantUml) {
    constexpr std::string_view marks[] = {"**", "//", "\"\"", "__", "~~", "--"};
    std::string bare(text);
    for (const std::string_view mark : std::span(marks).first(isPlantUml ? std::size(marks) : 1)) {
        const std::string marked = ' ' + std::exchange(bare, {}) + ' ';
        std::size_t opening = std::string::npos;
        for (std::size_t at = 1; at + 1 < marked.size(); ++at) {
            const bool isMark = std::string_view(marked).substr(at).starts_with(mark);
            const bool startsWord = !isWordByte(marked[at - 1]) || bare.ends_with("\\n");
            if (isMark && opening != std::string::npos && marked[at - 1] != ' ' &&
                !isWordByte(marked[at + 2])) {
                bare.erase(std::exchange(opening, std::string::npos), mark.size());
                ++at;
                continue;
            }
            opening = isMark && startsWord && marked[at + 2] != ' ' && marked[at - 1] != ':' &&
                              (isWordByte(marked[at + 2]) || mark == "**")
                          ? bare.size()
                          : opening;
            bare += marked[at];
            if (isMark && opening + 1 == bare.size()) {
                bare += marked[++at];
            }
        }
    }
    return bare;
}

} // namespace

std::optional<std::string_view> DiagramLines::next() {
    if (m_rest.empty()) {
        return std::nullopt;
    }
    const std::string_view line = m_rest.substr(0, m_rest.find('\n'));
    m_rest.remove_prefix(std::min(line.size() + 1, m_rest.size()));
    std::string_view shown = trimmed(line);
    // What is copied from a web page is indented with these.
    while (takeSign(shown, "\u00A0")) {
    }
    return shown.empty() ? line.substr(0, 0) : shown;
}

std::optional<std::string> DiagramLines::takeUntil(bool (*isEnd)(std::string_view)) {
    std::string lines;
    while (const std::optional<std::string_view> line = next()) {
        if (isEnd(*line)) {
            return std::string(trimmed(lines));
        }
        lines.append(*line).append("\n");
    }
    return std::nullopt;
}

bool DiagramLines::skipPast(std::string_view sign, std::string_view start) {
    const std::size_t found = m_text.find(sign, offsetOf(start));
    m_rest = m_text.substr(found == std::string_view::npos ? m_text.size() : found + sign.size());
    return found != std::string_view::npos;
}

std::size_t DiagramLines::offsetOf(std::string_view part) const {
    return static_cast<std::size_t>(part.data() - m_text.data());
}

bool isFence(std::string_view line) {
    return line.starts_with("```") || line.starts_with("~~~") || line == ":::" || line.starts_with("</div") ||
           line.starts_with("</pre") || line.starts_with("#+end_") || line.starts_with("#+END_");
}

std::string withEntitiesDecoded(std::string_view text) {
    std::string shown;
    while (!text.empty()) {
        const std::size_t length = text[0] == '&' ? appendEntity(text, shown) : 0;
        shown += text.substr(0, length == 0 ? 1 : 0);
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return shown;
}

std::string shownText(std::string_view written, bool isPlantUml) {
    const std::string bare = withoutEmphasis(written, isPlantUml);
    std::string_view text = bare;
    std::string shown;
    while (!text.empty()) {
        std::size_t length = text[0] == '<' ? appendTag(text, shown) : 0;
        if (text[0] == '&' || (text[0] == '#' && !isPlantUml)) {
            length = appendEntity(text, shown);
        } else if (text.starts_with("\\n") ||
                   (isPlantUml && (text.starts_with("\\l") || text.starts_with("\\r")))) {
            shown += '\n';
            length = 2;
        }
        if (length == 0) {
            shown += text[0];
        }
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return std::string(trimmed(shown));
}

} // namespace statewick::importing
