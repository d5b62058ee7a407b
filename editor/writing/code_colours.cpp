#include "editor/writing/code_colours.h"

#include "core/writing/colouring.h"
#include "editor/document/qt_strings.h"
#include "editor/theme/theme.h"

#include <algorithm>

namespace statewick {
namespace {

QColor colourOfTint(Tint tint) {
    switch (tint) {
    case Tint::Event:
        return theme().accent;
    case Tint::State:
        return theme().hint;
    case Tint::Call:
        return theme().actionText;
    case Tint::Keyword:
        return colourNamed("purple");
    case Tint::Number:
        return theme().guardText;
    case Tint::Text:
        return theme().success;
    case Tint::Punctuation:
        return theme().mutedText;
    case Tint::Name:
        break;
    }
    return theme().text;
}

QTextCursor cursorOver(QTextDocument* document, std::string_view text, Span span) {
    QTextCursor cursor(document);
    cursor.setPosition(static_cast<int>(toQString(text.substr(0, span.begin)).size()));
    cursor.setPosition(static_cast<int>(toQString(text.substr(0, span.end)).size()), QTextCursor::KeepAnchor);
    return cursor;
}

} // namespace

QList<QTextEdit::ExtraSelection> codeDecorations(QTextDocument* document, const std::string& text,
                                                 CodeRole role, const std::vector<Span>& mistakes) {
    // Each colour costs a pass over the text when it is painted.
    constexpr std::size_t longestColoured = 4000;
    QList<QTextEdit::ExtraSelection> decorations;
    const std::vector<TintedSpan> tints =
        text.size() > longestColoured ? std::vector<TintedSpan>() : colourCode(text, role);
    std::vector<Span> marked = mistakes;
    for (Span& span : marked) {
        // What is missing is marked on the token that it should follow.
        const auto isBefore = [end = span.end](const TintedSpan& tinted) { return tinted.span.end <= end; };
        const auto previous = std::find_if(tints.rbegin(), tints.rend(), isBefore);
        span = span.begin == span.end && previous != tints.rend() ? previous->span : span;
    }
    for (const TintedSpan& tinted : tints) {
        // Where two decorations overlap, Qt paints only one.
        const auto overlaps = [&tinted](Span span) {
            return span.begin < tinted.span.end && tinted.span.begin < span.end;
        };
        if (std::ranges::none_of(marked, overlaps)) {
            QTextCharFormat format;
            format.setForeground(colourOfTint(tinted.tint));
            decorations.append({cursorOver(document, text, tinted.span), format});
        }
    }
    for (const Span& span : marked) {
        QTextCharFormat format;
        format.setForeground(theme().error);
        format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
        format.setUnderlineColor(theme().error);
        decorations.append({cursorOver(document, text, span), format});
    }
    return decorations;
}

} // namespace statewick
