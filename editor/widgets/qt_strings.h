#pragma once

#include <QLocale>
#include <QString>

#include <string>
#include <string_view>
#include <vector>

namespace statewick {

/// Converts from UTF-8, which all of `core` uses.
inline QString toQString(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// What a spreadsheet on this system expects in a number.
inline char systemDecimalMark() {
    return QLocale().decimalPoint() == "," ? ',' : '.';
}

/// One to a line, each after a bullet. A long list is cut short.
inline QString listOfSentences(const std::vector<std::string>& sentences) {
    constexpr std::size_t mostShown = 30;
    QString text;
    for (std::size_t line = 0; line < std::min(sentences.size(), mostShown + 1); ++line) {
        text += (line == 0 ? "• " : "\n• ") + (line == mostShown ? "…" : toQString(sentences[line]));
    }
    return text;
}

/// For a tooltip, which would otherwise take a user's text for HTML.
inline QString plainToolTip(const QString& text) {
    return text.isEmpty() ? text : "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

} // namespace statewick
