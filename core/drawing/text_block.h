#pragma once

#include "core/drawing/geometry.h"

#include <cstdint>
#include <string>
#include <vector>

namespace statewick::inline drawings {

enum class TextStyle : std::uint8_t { Name, Keyword, Trigger, Guard, Action, Flag };

struct FontChoice {
    int pixels;
    int lineHeight;
    bool isBold;
};

FontChoice fontFor(TextStyle style);
int textWidth(std::string_view text, TextStyle style);

struct TextSpan {
    std::string text;
    TextStyle style;

    bool operator==(const TextSpan&) const = default;
};

/// Text in one style on one line.
struct TextRun {
    std::string text;
    TextStyle style;
    Rect box;

    bool operator==(const TextRun&) const = default;
};

/// Text that is laid out in lines and ready to paint.
struct TextBlock {
    std::vector<TextRun> runs;
    Size size;

    /// Adds the runs of `other` with its corner at `corner`, and grows to hold them.
    void add(const TextBlock& other, Point corner);

    bool operator==(const TextBlock&) const = default;
};

/// Wraps spans into lines of at most `width`, breaking between spans rather than inside them. What does not
/// fit a few lines is cut short with an ellipsis.
TextBlock layOutText(const std::vector<TextSpan>& spans, int width);

/// Whether layOutText() would break only between words, and cut nothing short.
bool wrapsWhole(const std::vector<TextSpan>& spans, int width);

/// Wraps prose into lines of at most `width`, keeping its own line breaks.
TextBlock layOutParagraphs(std::string_view text, TextStyle style, int width);

} // namespace statewick::inline drawings
