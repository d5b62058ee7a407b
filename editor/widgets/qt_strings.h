#pragma once

#include <QString>

#include <string_view>

namespace statewick {

/// Converts from UTF-8, which all of `core` uses.
inline QString toQString(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// For a tooltip, which would otherwise take a user's text for HTML.
inline QString plainToolTip(const QString& text) {
    return text.isEmpty() ? text : "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

} // namespace statewick
