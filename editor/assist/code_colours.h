#pragma once

#include "core/assist/code_site.h"

class QTextDocument;

namespace statewick {

/// Colours `document`, which shows `text`, and draws a wavy line under each of `mistakes`. It reports a
/// change of contents, though the text stays as it is.
void decorateCode(QTextDocument& document, const std::string& text, CodeRole role,
                  const std::vector<Span>& mistakes);

} // namespace statewick
