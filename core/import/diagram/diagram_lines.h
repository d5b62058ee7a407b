#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace statewick::importing {

/// Goes through a text line by line. Each comes trimmed, and as a view of the text.
class DiagramLines {
public:
    explicit DiagramLines(std::string_view text) : m_text(text), m_rest(text) {}

    std::optional<std::string_view> next();
    /// Takes the lines before the first that `isEnd` accepts, and skips that one. Nothing if there is none.
    std::optional<std::string> takeUntil(bool (*isEnd)(std::string_view));
    /// Moves to just after the first `sign` from `start` on, which must be a view of the text. False if there
    /// is none.
    bool skipPast(std::string_view sign, std::string_view start);

    /// Where `part`, which must be a view of the text, starts in it.
    std::size_t offsetOf(std::string_view part) const;
    /// What has not been gone through yet.
    std::string_view rest() const { return m_rest; }
    std::string_view text() const { return m_text; }

private:
    std::string_view m_text;
    std::string_view m_rest;
};

/// Whether a line opens or closes a block of code in Markdown, or closes one in HTML or Org.
bool isFence(std::string_view line);

/// Those of HTML, such as `&lt;`.
std::string withEntitiesDecoded(std::string_view text);

/// A diagram's text as it is shown: without styles, with line breaks for `<br>`, and with its entities
/// decoded.
std::string shownText(std::string_view written, bool isPlantUml);

} // namespace statewick::importing
