#include "core/import/diagram/diagram_lines.h"

#include "core/base/text.h"
#include "core/expr/suggest.h"
#include "core/import/model/words.h"

#include <charconv>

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
    constexpr std::pair<std::string_view, char32_t> named[] = {{"quot", '"'},  {"amp", '&'},   {"lt", '<'},
                                                               {"gt", '>'},    {"apos", '\''}, {"nbsp", ' '},
                                                               {"colon", ':'}, {"semi", ';'}};
    for (const auto& [spelling, point] : named) {
        if (name == spelling) {
            return point;
        }
    }
    takeSign(name, "#");
    return takeSign(name, "x") ? codePointIn(name, 16) : codePointIn(name, 10);
}

/// Appends what the tag at the start of `text` shows, and returns its length; or 0 if it is none.
std::size_t appendTag(std::string_view text, std::string& shown) {
    constexpr std::size_t longestTag = 32;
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
    const std::string_view name = trimmed(tag.substr(0, tag.find_first_of("/:")));
    if (name == "br") {
        shown += '\n';
    }
    const bool isStyle = name == "b" || name == "i" || name == "u" || name == "em" || name == "strong" ||
                         name == "small" || name == "color" || name == "size";
    return name == "br" || isStyle ? end + 1 : 0;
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
           line.starts_with("</pre");
}

std::string shownText(std::string_view text, bool isPlantUml) {
    constexpr std::size_t longestEntity = 10;
    std::string shown;
    while (!text.empty()) {
        std::size_t length = text[0] == '<' ? appendTag(text, shown) : 0;
        const bool mayBeEntity = text[0] == '&' || (text[0] == '#' && !isPlantUml);
        if (const std::size_t end =
                mayBeEntity ? text.substr(0, longestEntity).find(';') : std::string_view::npos;
            end != std::string_view::npos) {
            if (const std::optional<char32_t> point = entityNamed(text.substr(1, end - 1))) {
                appendCodePoint(shown, *point);
                length = end + 1;
            }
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
