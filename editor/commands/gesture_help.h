#pragma once

#include <QString>

#include <vector>

namespace statewick {

/// One row of the shortcut sheet, translated.
struct GestureHelp {
    QString section;
    QString what;
    QString how;
};

/// The mouse gestures and the keys of the canvas that no menu shows. The rows of a section are together.
std::vector<GestureHelp> canvasGestureHelp();

} // namespace statewick
