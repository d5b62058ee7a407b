#include "editor/painting/backdrop.h"

#include "editor/theme/icons.h"
#include "editor/theme/theme.h"

#include <QCoreApplication>

#include <cmath>

namespace statewick {

void paintBackdrop(QPainter& painter, const QRectF& area) {
    constexpr double spacing = 24;
    painter.fillRect(area, theme().canvas);
    if (painter.worldTransform().m11() < 0.5) {
        return;
    }
    // Plain fills of whole pixels, since a pen would stroke each of thousands of dots.
    const QColor colour = blended(theme().gridDot, theme().canvas, 0.3);
    const QTransform toDevice = painter.worldTransform();
    painter.save();
    painter.resetTransform();
    for (int row = qFloor(area.top() / spacing); row * spacing < area.bottom() + spacing; ++row) {
        for (int column = qFloor(area.left() / spacing); column * spacing < area.right() + spacing;
             ++column) {
            const QPointF dot = toDevice.map(QPointF(column, row) * spacing);
            painter.fillRect(qFloor(dot.x()), qFloor(dot.y()), 2, 2, colour);
        }
    }
    painter.restore();
}

void paintFirstSteps(QPainter& painter, const QRect& viewport) {
    const int middle = viewport.center().y();
    painter.save();
    painter.resetTransform();
    icon("chart", theme().cardBorder).paint(&painter, QRect(viewport.center().x() - 28, middle - 88, 56, 56));
    QFont font = interfaceFont();
    painter.setFont(font);
    painter.setPen(theme().mutedText);
    painter.drawText(QRect(20, middle + 12, viewport.width() - 40, 80), Qt::AlignHCenter | Qt::TextWordWrap,
                     QCoreApplication::translate("Canvas",
                                                 "Then drag from the arrow on its edge to connect it.\n"
                                                 "Right-click for everything else."));
    font.setPixelSize(17);
    font.setWeight(QFont::DemiBold);
    painter.setFont(font);
    painter.setPen(theme().text);
    painter.drawText(QRect(0, middle - 24, viewport.width(), 30), Qt::AlignCenter,
                     QCoreApplication::translate("Canvas", "Double-click to add a state"));
    painter.restore();
}

} // namespace statewick
