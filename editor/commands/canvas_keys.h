#pragma once

#include "editor/gestures/workbench.h"

class QKeyEvent;

// Keys that work only while the canvas has the focus, and so cannot be shortcuts of the window.
namespace statewick {

struct CanvasKey {
    QKeyCombination key;
    /// The id of a command.
    const char* command;
};

const std::vector<CanvasKey>& canvasKeys();

/// False if the key means nothing here.
bool runKeyCommand(Workbench& bench, const QKeyEvent& event);

} // namespace statewick
