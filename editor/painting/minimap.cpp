#include "editor/painting/minimap.h"

#include "editor/painting/painting.h"
#include "editor/theme/theme.h"

#include <QMouseEvent>

#include <span>

namespace statewick {
namespace {

constexpr QSize minimapSize(168, 108);
constexpr int minimapPadding = 7;

} // namespace

Minimap::Minimap(QGraphicsView& view, const ChartScene& scene)
    : QWidget(view.viewport()), m_view(view), m_scene(scene) {
    setFixedSize(minimapSize);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setAttribute(Qt::WA_NoMousePropagation);
    setCursor(Qt::PointingHandCursor);
    setAccessibleName(tr("Minimap"));
}

QRectF Minimap::areaInView() const {
    return m_view.viewportTransform().inverted().mapRect(QRectF(m_view.viewport()->rect()));
}

bool Minimap::isUseful() const {
    return !m_scene.isEmpty() &&
           !areaInView().contains(toQt(m_scene.drawing().bounds.grown(-minimapPadding)));
}

void Minimap::forgetPicture() {
    m_picture = {};
    update();
}

QTransform Minimap::fromScene() const {
    const QRectF page = toQt(m_scene.drawing().bounds.grown(1));
    const double zoom = std::min((width() - 2 * minimapPadding) / page.width(),
                                 (height() - 2 * minimapPadding) / page.height());
    return QTransform::fromTranslate(width() / 2.0, height() / 2.0)
        .scale(zoom, zoom)
        .translate(-page.center().x(), -page.center().y());
}

void Minimap::paintPicture() {
    m_picture = QPixmap(size() * devicePixelRatioF());
    m_picture.fill(theme().panel);
    QPainter painter(&m_picture);
    const QTransform toPixels = fromScene() * QTransform::fromScale(devicePixelRatioF(), devicePixelRatioF());
    const Drawing& drawing = m_scene.drawing();
    for (const StateShape& state : std::span(drawing.states).subspan(drawing.page + 1)) {
        if (!state.isHidden) {
            const QColor colour = ownColour(state.colour, theme().cardBorder);
            const QRect box = toPixels.mapRect(toQt(state.box)).toRect();
            painter.fillRect(QRect(box.topLeft(), box.size().expandedTo({1, 1})),
                             state.isContainer ? translucent(colour, 0.22) : colour);
        }
    }
    painter.end();
    m_picture.setDevicePixelRatio(devicePixelRatioF());
}

void Minimap::paintEvent(QPaintEvent* /*event*/) {
    if (m_picture.isNull() || m_picture.devicePixelRatio() != devicePixelRatioF()) {
        paintPicture();
    }
    QPainter painter(this);
    painter.drawPixmap(0, 0, m_picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme().cardBorder);
    painter.drawRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5));
    painter.setPen(QPen(theme().accent, 1.4));
    painter.setBrush(translucent(theme().accent, 0.1));
    painter.drawRect(fromScene().mapRect(areaInView()) & QRectF(rect()).adjusted(1, 1, -1, -1));
}

void Minimap::mousePressEvent(QMouseEvent* event) {
    mouseMoveEvent(event);
}

void Minimap::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons().testFlag(Qt::LeftButton)) {
        const Point wanted = toPoint(fromScene().inverted().map(event->position()));
        m_view.centerOn(toQt(m_scene.drawing().bounds.nearestTo(wanted)));
        emit viewMoved();
    }
}

void Minimap::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) {
        forgetPicture();
    }
    QWidget::changeEvent(event);
}

} // namespace statewick
