#pragma once

#include "core/assist/code_site.h"

namespace statewick::inline analysis {

/// The kinds of text that syntax highlighting tells apart.
enum class TokenStyle : std::uint8_t { Event, State, Name, Call, Keyword, Number, Text, Punctuation };

struct StyledSpan {
    Span span;
    TokenStyle tint;
};

/// Takes any text, right or wrong. The spans are in order, and do not overlap.
std::vector<StyledSpan> colourCode(std::string_view text, CodeRole role);

} // namespace statewick::inline analysis
