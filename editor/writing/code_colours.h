#pragma once

#include "core/writing/code_site.h"

#include <QTextEdit>

namespace statewick {

/// The colours of a text, and a wavy line under each of `mistakes`, for a field that shows it in `document`.
QList<QTextEdit::ExtraSelection> codeDecorations(QTextDocument* document, const std::string& text, CodeRole role,
                                                 const std::vector<Span>& mistakes);

} // namespace statewick
