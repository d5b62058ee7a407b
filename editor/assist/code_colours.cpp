#include "editor/assist/code_colours.h"

#include "core/assist/colouring.h"
#include "editor/theme/theme.h"
#include "editor/widgets/qt_strings.h"

#include <QTextBlock>
#include <QTextDocument>
#include <QTextLayout>

#include <algorithm>

namespace statewick {
namespace {

QColor colourOfTint(TokenStyle tint) {
    switch (tint) {
    case TokenStyle::Event:
        return theme().accent;
    case TokenStyle::State:
        return theme().hint;
    case TokenStyle::Call:
        return theme().actionText;
    case TokenStyle::Keyword:
        return colourNamed("purple");
    case TokenStyle::Number:
        return theme().guardText;
    case TokenStyle::Text:
        return theme().success;
    case TokenStyle::Punctuation:
        return theme().mutedText;
    case TokenStyle::Name:
        break;
    }
    return theme().text;
}

QTextLayout::FormatRange rangeOver(std::string_view text, Span span, const QTextCharFormat& format) {
    return {static_cast<int>(toQString(text.substr(0, span.begin)).size()),
            static_cast<int>(toQString(span.of(text)).size()), format};
}

QList<QTextLayout::FormatRange> codeFormats(const std::string& text, CodeRole role,
                                            const std::vector<Span>& mistakes) {
    // Each colour costs a pass over the text.
    constexpr std::size_t longestColoured = 4000;
    const std::vector<StyledSpan> tints =
        text.size() > longestColoured ? std::vector<StyledSpan>() : colourCode(text, role);
    QList<QTextLayout::FormatRange> ranges;
    for (const StyledSpan& tinted : tints) {
        QTextCharFormat format;
        format.setForeground(colourOfTint(tinted.tint));
        ranges.append(rangeOver(text, tinted.span, format));
    }
    QTextCharFormat wavy;
    wavy.setUnderlineStyle(QTextCharFormat::WaveUnderline);
    wavy.setUnderlineColor(theme().error);
    for (const Span& span : mistakes) {
        // What is missing is marked on the token that it should follow.
        const auto isBefore = [end = span.end](const StyledSpan& tinted) { return tinted.span.end <= end; };
        const auto previous = std::find_if(tints.rbegin(), tints.rend(), isBefore);
        const bool marksPrevious = span.begin == span.end && previous != tints.rend();
        ranges.append(rangeOver(text, marksPrevious ? previous->span : span, wavy));
    }
    return ranges;
}

} // namespace

void decorateCode(QTextDocument& document, const std::string& text, CodeRole role,
                  const std::vector<Span>& mistakes) {
    const QList<QTextLayout::FormatRange> ranges = codeFormats(text, role, mistakes);
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        QList<QTextLayout::FormatRange> own;
        for (const QTextLayout::FormatRange& range : ranges) {
            const int start = std::max(range.start - block.position(), 0);
            const int end = std::min(range.start + range.length - block.position(), block.length() - 1);
            if (start < end) {
                own.append({start, end - start, range.format});
            }
        }
        if (own != block.layout()->formats()) {
            block.layout()->setFormats(own);
            document.markContentsDirty(block.position(), block.length());
        }
    }
}

} // namespace statewick
