#pragma once

namespace statewick {

class MainWindow;

/// Finds a state, transition, declaration or rule by any of its text, and shows it.
void showFind(MainWindow& window);

/// Runs any command of the menus by its name, and shows its keys.
void showCommandPalette(MainWindow& window);

} // namespace statewick
