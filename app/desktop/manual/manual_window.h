#pragma once

class QString;

namespace statewick {

class MainWindow;

/// Opens the manual in a window of its own, at the page for what the user is doing. One that is open is
/// raised.
void showManual(MainWindow& window);
/// `page` is the name of its file.
void showManualAt(MainWindow& window, const QString& page);

} // namespace statewick
