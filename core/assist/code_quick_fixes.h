#pragma once

#include "core/assist/review.h"
#include "core/chart/edits/declaration_edits.h"

namespace statewick {

/// A way to mend a mistake: by another text, or by a declaration.
struct CodeQuickFix {
    std::string title;
    /// What tells it from others of the same title.
    std::string detail = {};
    std::optional<std::string> text = {};
    std::optional<MissingDeclaration> missing = {};
};

/// For one of the mistakes that reviewCode() found in `text`. Other texts come before declarations.
std::vector<CodeQuickFix> codeQuickFixesFor(const Mistake& mistake, std::string_view text,
                                            const CodeSite& site);

/// What a reference that fits no state, or two, may be meant as.
std::vector<std::string> likelyStates(const StateTree& tree, std::string_view reference);

} // namespace statewick
