#pragma once

#include <QStringList>

class QMainWindow;

// What the editor remembers from one run to the next.
namespace statewick {

/// Newest first, without those that are gone.
QStringList recentFiles();
void noteRecentFile(const QString& path);

/// The window's size and place, and those of its docks. On a small screen it starts maximised.
void saveArrangement(const QMainWindow& window);
void restoreArrangement(QMainWindow& window);

} // namespace statewick
