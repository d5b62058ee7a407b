#pragma once

class QMainWindow;

namespace statewick {

/// Buttons for the commonest commands, which the window's menus must hold already.
void addMainToolBar(QMainWindow& window);

} // namespace statewick
