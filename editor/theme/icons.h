#pragma once

#include <QIcon>

namespace statewick {

/// `resources/icons/<name>.svg` in the theme's text colour, sharp at any size. Null if there is no such file.
QIcon icon(const QString& name);
QIcon icon(const QString& name, const QColor& colour);

} // namespace statewick
