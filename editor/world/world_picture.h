#pragma once

#include <QImage>

namespace statewick {

/// A world's grid with its agents where they start. Null if the file cannot be read.
QImage worldPicture(const QString& path, QSize size, qreal pixelRatio);

} // namespace statewick
