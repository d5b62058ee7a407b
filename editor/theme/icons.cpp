#include "editor/theme/icons.h"

#include "editor/theme/theme.h"

#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>

namespace statewick {
namespace {

/// Draws an SVG at the size asked for, so that no bitmap is ever scaled.
class SvgIconEngine : public QIconEngine {
public:
    explicit SvgIconEngine(QByteArray svg) : m_svg(std::move(svg)) {}

    QIconEngine* clone() const override { return new SvgIconEngine(m_svg); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        const int side = std::min(rect.width(), rect.height());
        QRect square(0, 0, side, side);
        square.moveCenter(rect.center());
        painter->drawPixmap(square,
                            pixmap(square.size() * painter->device()->devicePixelRatioF(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override {
        const int side = std::min(size.width(), size.height());
        const bool isDisabled = mode == QIcon::Disabled;
        const QString key = QString("statewick-icon %1 %2 %3").arg(qHash(m_svg)).arg(side).arg(isDisabled);
        QPixmap drawn;
        if (side > 0 && !QPixmapCache::find(key, &drawn)) {
            drawn = QPixmap(side, side);
            drawn.fill(Qt::transparent);
            QPainter painter(&drawn);
            QSvgRenderer(m_svg).render(&painter);
            if (isDisabled) {
                painter.setCompositionMode(QPainter::CompositionMode_DestinationIn);
                painter.fillRect(drawn.rect(), translucent(Qt::black, 0.35));
            }
            painter.end();
            QPixmapCache::insert(key, drawn);
        }
        return drawn;
    }

private:
    QByteArray m_svg;
};

} // namespace

QIcon icon(const QString& name) {
    return icon(name, blended(theme().text, theme().mutedText, 0.5));
}

QIcon icon(const QString& name, const QColor& colour) {
    QFile file(":/icons/" + name + ".svg");
    if (!file.open(QIODevice::ReadOnly)) {
        return {};
    }
    return QIcon(new SvgIconEngine(file.readAll().replace("currentColor", colour.name().toLatin1())));
}

} // namespace statewick
