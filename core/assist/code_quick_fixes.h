#pragma once

#include "core/assist/review.h"
#include "core/chart/edits/declaration_edits.h"

namespace statewick::inline analysis {

/// A way to mend a mistake in code: a new text for it, or a declaration to add.
struct CodeQuickFix {
    std::string title;
    /// What tells it from others of the same title.
    std::string detail = {};
    std::optional<std::string> text = {};
    std::optional<MissingDeclaration> missing = {};
};

/// The fixes for a mistake that reviewCode() found in `text`. New texts come before declarations.
std::vector<CodeQuickFix> codeQuickFixesFor(const Mistake& mistake, std::string_view text,
                                            const CodeSite& site);

/// Suggests references in place of one that is unknown or ambiguous.
std::vector<std::string> likelyStates(const StateTree& tree, std::string_view reference);

} // namespace statewick::inline analysis
