#pragma once

#include <QWidget>

namespace statewick::test {

/// Fills in the dialog Export for a Game, and presses Return. An empty `path` takes the one that is offered.
void exportAs(QWidget& dialog, const QString& kindStart, const QString& path, bool onSave = false);

} // namespace statewick::test
