#pragma once

#include "core/assist/code_site.h"

namespace statewick::inline analysis {

/// Something wrong, or easy to misread, in a typed text.
struct Mistake {
    /// Its span counts from the start of the whole text, and not of the piece.
    CodeError error;
    CodePiece piece;
    /// False for what is legal, such as a delay with no unit.
    bool isError = true;

    /// Whether typing on at the cursor could still put it right.
    bool isUnfinished(std::string_view text, std::size_t cursor) const;
};

/// The mistakes of one text, in its order, as the integrity check would find them. Takes any text.
std::vector<Mistake> reviewCode(std::string_view text, const CodeSite& site);

} // namespace statewick::inline analysis
