#pragma once

namespace statewick::inline drawings {

/// How far a character of the bundled font moves the pen, in thousandths of the font's size, without kerning.
int advanceOf(char32_t codePoint, bool isBold);

} // namespace statewick::inline drawings
