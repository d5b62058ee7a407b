#pragma once

#include "core/assist/code_site.h"

namespace statewick {

/// The kinds of text that syntax highlighting tells apart.
enum class Tint : std::uint8_t { Event, State, Name, Call, Keyword, Number, Text, Punctuation };

struct TintedSpan {
    Span span;
    Tint tint;
};

/// Takes any text, right or wrong. The spans are in order, and do not overlap.
std::vector<TintedSpan> colourCode(std::string_view text, CodeRole role);

} // namespace statewick
