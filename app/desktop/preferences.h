#pragma once

#include "editor/theme/theme_choice.h"

#include <QStringList>

// What the editor remembers from one run to the next.
namespace statewick {

class MainWindow;

/// Newest first, without those that are gone.
QStringList recentFiles();
void noteRecentFile(const QString& path);

/// The window's size and place, and those of its docks. On a small screen it starts maximised.
void saveArrangement(MainWindow& window);
void restoreArrangement(MainWindow& window);

void saveThemeChoice(ThemeChoice choice);
/// Unless STATEWICK_THEME names one.
void restoreThemeChoice();

} // namespace statewick
