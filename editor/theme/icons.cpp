#include "editor/theme/icons.h"

#include "editor/theme/theme.h"
#include "editor/theme/theme_choice.h"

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
    /// With a colour that is not valid, it takes the usual one.
    SvgIconEngine(QByteArray svg, const QColor& colour) : m_svg(std::move(svg)), m_colour(colour) {}

    QIconEngine* clone() const override { return new SvgIconEngine(m_svg, m_colour); }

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
        const QString ink = inkNow().name();
        const QString key =
            QString("statewick-icon %1 %2 %3 %4").arg(qHash(m_svg)).arg(side).arg(isDisabled).arg(ink);
        QPixmap drawn;
        if (side > 0 && !QPixmapCache::find(key, &drawn)) {
            drawn = QPixmap(side, side);
            drawn.fill(Qt::transparent);
            QPainter painter(&drawn);
            QSvgRenderer(QByteArray(m_svg).replace("currentColor", ink.toLatin1())).render(&painter);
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
    /// Worked out at each painting, so that icons follow a change of theme.
    QColor inkNow() const {
        return m_colour.isValid() ? inCurrentTheme(m_colour) : blended(theme().text, theme().mutedText, 0.5);
    }

    QByteArray m_svg;
    QColor m_colour;
};

} // namespace

QIcon icon(const QString& name) {
    return icon(name, QColor());
}

QIcon icon(const QString& name, const QColor& colour) {
    QFile file(":/icons/" + name + ".svg");
    if (!file.open(QIODevice::ReadOnly)) {
        return {};
    }
    return QIcon(new SvgIconEngine(file.readAll(), colour));
}

} // namespace statewick
