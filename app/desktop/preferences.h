#pragma once

#include "editor/theme/theme_choice.h"

#include <QStringList>

// What the editor remembers from one run to the next.
namespace statewick {

class MainWindow;

/// Newest first, without those that are gone.
QStringList recentFiles();
void noteRecentFile(const QString& path);

/// Stores the size and place of the window and its docks.
void saveArrangement(MainWindow& window);
void restoreArrangement(MainWindow& window);

void saveThemeChoice(ThemeChoice choice);
/// Applies the stored theme, unless STATEWICK_THEME names one.
void restoreThemeChoice();

} // namespace statewick
