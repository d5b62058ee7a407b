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
    /// The lines before the first that `isEnd` accepts, which is passed too. Nothing if there is none.
    std::optional<std::string> takeUntil(bool (*isEnd)(std::string_view));
    /// Goes on just after the next `sign` from `start` on, which is a view of the text. False if there is
    /// none.
    bool skipPast(std::string_view sign, std::string_view start);

    /// Of a view of the text.
    std::size_t offsetOf(std::string_view part) const;
    std::string_view text() const { return m_text; }

private:
    std::string_view m_text;
    std::string_view m_rest;
};

/// Whether a line opens or closes a block of code in Markdown, or closes one in HTML.
bool isFence(std::string_view line);

/// A diagram's text as it is shown: with line breaks for `<br>`, and its entities decoded.
std::string shownText(std::string_view text, bool isPlantUml);

} // namespace statewick::importing
