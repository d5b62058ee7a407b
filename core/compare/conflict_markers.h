// A text in which git's markers set versions side by side.
#pragma once

#include <optional>
#include <string>

namespace statewick::inline comparing {

struct ConflictedText {
    /// Absent unless every conflict has git's `|||||||` part.
    std::optional<std::string> base;
    std::string ours;
    std::string theirs;
};

/// The lines that all three have, and the others between markers. It needs a base.
std::string withConflictMarkers(const ConflictedText& versions);

/// The reverse. Nothing if the text has no markers, or they do not pair up.
std::optional<ConflictedText> splitAtConflictMarkers(std::string_view text);

} // namespace statewick::inline comparing
