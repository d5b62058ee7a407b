#pragma once

#include "core/assist/candidates.h"

namespace statewick::inline analysis {

/// What to offer at the cursor.
struct Completion {
    /// The word at the cursor, which a candidate replaces.
    Span word = {};
    /// Those that fit what is typed of the word, best first.
    std::vector<Candidate> candidates = {};
    /// Whether to show them without being asked: a word is half typed, or a name or an enum's value is due.
    bool opensUnasked = false;

    /// What to put in place of the word: the candidate, less what the text has after the word already.
    std::string insertionOf(const Candidate& candidate, std::string_view text) const;
};

/// Takes any text. `cursor` is a byte offset.
Completion completeAt(std::string_view text, std::size_t cursor, const CodeSite& site);

} // namespace statewick::inline analysis
