#pragma once

class QString;

namespace statewick {

class MainWindow;

/// Raises the manual's window, or opens it at the page for what the user is doing.
void showManual(MainWindow& window);
/// `page` is the name of its file.
void showManualAt(MainWindow& window, const QString& page);

} // namespace statewick
