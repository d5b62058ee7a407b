#include "core/drawing/text_block.h"

#include "core/base/text.h"
#include "core/drawing/font_widths.h"
#include "core/drawing/metrics.h"

#include <utility>

namespace statewick::inline drawings {
namespace {

constexpr std::size_t mostLinesOfASpan = 4;
constexpr std::size_t mostLinesOfProse = 80;
constexpr std::size_t mostBytesOfASpan = 1000;
constexpr std::size_t mostBytesOfAParagraph = 20'000;
constexpr int spanGap = 4;

/// Valid UTF-8 on one line, with single spaces, and no longer than could ever be shown.
std::string showable(std::string_view text, std::size_t mostBytes) {
    text = text.substr(0, mostBytes);
    std::string shown;
    for (const char byte : text.substr(0, validUtf8Length(text))) {
        if (static_cast<unsigned char>(byte) > ' ') {
            shown += byte;
        } else if (!shown.ends_with(' ')) {
            shown += ' ';
        }
    }
    return std::string(trimmed(shown));
}

/// As in `done.invoke.find_match` and `findMatch`.
bool startsAPart(std::string_view text, std::size_t offset) {
    const char before = offset == 0 ? ' ' : text[offset - 1];
    const bool isCapitalAfterSmall =
        before >= 'a' && before <= 'z' && text[offset] >= 'A' && text[offset] <= 'Z';
    return before == '.' || before == '_' || before == '/' || isCapitalAfterSmall;
}

/// Follows the quotes in a text, so that a line need not end inside a string.
class Quotes {
public:
    bool areOpen() const { return m_open != 0; }
    void pass(char32_t character) {
        if (std::exchange(m_isEscaped, false)) {
            return;
        }
        m_isEscaped = areOpen() && character == '\\';
        if (character == m_open) {
            m_open = 0;
        } else if (!areOpen() && (character == '\'' || character == '"')) {
            m_open = character;
        }
    }
    void pass(std::string_view text) {
        for (const char byte : text) {
            pass(static_cast<unsigned char>(byte));
        }
    }

private:
    char32_t m_open = 0;
    bool m_isEscaped = false;
};

/// How many bytes go on the first line. Code ends after a statement if it can, or else outside a string.
/// Any text ends after a word, or else a part of one.
std::size_t firstLineLength(std::string_view text, TextStyle style, int width, Quotes quotes) {
    const FontChoice font = fontFor(style);
    const bool isCode = style == TextStyle::Action || style == TextStyle::Guard;
    std::size_t afterStatement = 0;
    std::size_t outsideString = 0;
    std::size_t afterWord = 0;
    std::size_t afterPart = 0;
    int used = 0;
    for (std::size_t offset = 0; offset < text.size();) {
        const std::size_t start = offset;
        afterPart = startsAPart(text, start) ? start : afterPart;
        const char32_t character = nextCodePoint(text, offset);
        quotes.pass(character);
        if (character == ' ' && start > 0) {
            afterWord = start;
            if (isCode && !quotes.areOpen()) {
                (text[start - 1] == ';' ? afterStatement : outsideString) = start;
            }
        }
        used += advanceOf(character, font.isBold) * font.pixels;
        if (used > width * 1000 && start > 0) {
            const bool leavesLineHalfEmpty = outsideString < start / 2;
            for (const std::size_t end :
                 {afterStatement, leavesLineHalfEmpty ? 0 : outsideString, afterWord, afterPart}) {
                if (end > 0) {
                    return end;
                }
            }
            return start;
        }
    }
    return text.size();
}

std::vector<std::string> wrapped(std::string_view text, TextStyle style, int width, std::size_t mostLines) {
    std::vector<std::string> lines;
    Quotes quotes;
    while (!text.empty() && lines.size() < mostLines) {
        const std::size_t length = firstLineLength(text, style, width, quotes);
        quotes.pass(lines.emplace_back(text.substr(0, length)));
        text = trimmed(text.substr(length));
    }
    if (!text.empty()) {
        lines.back() += "…";
    }
    return lines;
}

} // namespace

FontChoice fontFor(TextStyle style) {
    if (style == TextStyle::Name) {
        return {metrics::nameFont, metrics::nameLine, true};
    }
    return {metrics::smallFont, metrics::smallLine, style == TextStyle::Trigger};
}

int textWidth(std::string_view text, TextStyle style) {
    const FontChoice font = fontFor(style);
    std::int64_t thousandths = 0;
    for (std::size_t offset = 0; offset < text.size();) {
        thousandths += advanceOf(nextCodePoint(text, offset), font.isBold);
    }
    return static_cast<int>((thousandths * font.pixels + 999) / 1000);
}

void TextBlock::add(const TextBlock& other, Point corner) {
    for (const TextRun& run : other.runs) {
        runs.push_back({run.text, run.style, run.box.moved(corner)});
    }
    size = {std::max(size.width, corner.x + other.size.width),
            std::max(size.height, corner.y + other.size.height)};
}

TextBlock layOutText(const std::vector<TextSpan>& spans, int width) {
    TextBlock block;
    bool lineIsOpen = false;
    for (const TextSpan& span : spans) {
        std::vector<std::string> lines =
            wrapped(showable(span.text, mostBytesOfASpan), span.style, width, mostLinesOfASpan);
        for (std::string& line : lines) {
            const Size size{textWidth(line, span.style), fontFor(span.style).lineHeight};
            Point corner{0, block.size.height};
            if (lineIsOpen && lines.size() == 1) {
                const Rect& last = block.runs.back().box;
                corner = last.right + spanGap + size.width <= width ? Point{last.right + spanGap, last.top}
                                                                    : corner;
            }
            block.runs.push_back({std::move(line), span.style, Rect::at(corner, size)});
            block.size = {std::max(block.size.width, corner.x + size.width), corner.y + size.height};
            lineIsOpen = lines.size() == 1;
        }
    }
    return block;
}

bool wrapsWhole(const std::vector<TextSpan>& spans, int width) {
    return std::ranges::all_of(spans, [width](const TextSpan& span) {
        const std::string text = showable(span.text, mostBytesOfASpan);
        return join(wrapped(text, span.style, width, mostLinesOfASpan), " ") == text;
    });
}

TextBlock layOutParagraphs(std::string_view text, TextStyle style, int width) {
    const int lineHeight = fontFor(style).lineHeight;
    TextBlock block;
    for (std::size_t linesLeft = mostLinesOfProse; !text.empty();) {
        const std::size_t end = std::min(text.find('\n'), text.size());
        std::vector<std::string> lines =
            wrapped(showable(text.substr(0, end), mostBytesOfAParagraph), style, width, linesLeft);
        text.remove_prefix(std::min(end + 1, text.size()));
        lines.resize(std::max<std::size_t>(lines.size(), 1));
        linesLeft -= lines.size();
        if (linesLeft == 0 && !std::exchange(text, {}).empty() && !lines.back().ends_with("…")) {
            lines.back() += "…";
        }
        for (std::string& line : lines) {
            const Rect box = Rect::at({0, block.size.height}, {textWidth(line, style), lineHeight});
            block.size = {std::max(block.size.width, box.right), box.bottom};
            block.runs.push_back({std::move(line), style, box});
        }
    }
    return block;
}

} // namespace statewick::inline drawings
