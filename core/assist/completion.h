#pragma once

#include "core/assist/candidates.h"

namespace statewick {

struct Completion {
    /// The word at the cursor, which a candidate replaces.
    Span word = {};
    /// Those that fit what is typed of the word, best first.
    std::vector<Candidate> candidates = {};
    /// Whether they are worth showing unasked: a word is begun and is not yet a name, or only a name can
    /// follow.
    bool isWelcome = false;

    /// What to put in place of the word: the candidate, less what the text has after the word already.
    std::string insertionOf(const Candidate& candidate, std::string_view text) const;
};

/// Takes any text. `cursor` is a byte offset.
Completion completeAt(std::string_view text, std::size_t cursor, const CodeSite& site);

} // namespace statewick
