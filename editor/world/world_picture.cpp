#include "editor/world/world_picture.h"

#include "editor/world/grid_painter.h"

#include <QPainter>

namespace statewick {

QImage worldPicture(const QString& path, QSize size, qreal pixelRatio) {
    const Result<WorldFile> file = readWorldFile(path.toStdString());
    if (!file) {
        return {};
    }
    WorldLook look;
    look.show(censusOf(*file, checkWorld(*file), 0));
    QImage picture(size * pixelRatio, QImage::Format_ARGB32_Premultiplied);
    picture.setDevicePixelRatio(pixelRatio);
    QPainter painter(&picture);
    GridPainter(painter, look, GridFrame::fitting(file->grid, size), QRectF({}, size)).paintWorld();
    return picture;
}

} // namespace statewick
