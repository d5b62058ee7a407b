#include "editor/world/grid_painter.h"

#include "editor/theme/theme.h"
#include "editor/widgets/qt_strings.h"

#include <QPainter>

#include <cmath>

namespace statewick {
namespace {

constexpr double smallestToken = 4;
constexpr double nameHeight = 14;
constexpr int mostSeatsInARow = 4;

QFont gridNameFont() {
    QFont font = interfaceFont();
    font.setPixelSize(10);
    return font;
}

} // namespace

GridFrame GridFrame::fitting(Grid grid, QSizeF room) {
    constexpr double margin = 12;
    constexpr double largestCell = 88;
    const QSizeF inner = (room - QSizeF(2 * margin, 2 * margin)).expandedTo({1, 1});
    double size = std::min({inner.width() / grid.width, inner.height() / grid.height, largestCell});
    // Whole pixels keep the lines evenly spaced.
    size = size > 12 ? std::floor(size) : size;
    return {QPointF(room.width() - grid.width * size, room.height() - grid.height * size).toPoint() / 2,
            size};
}

GridCell GridFrame::cellAt(QPointF point) const {
    const auto indexOf = [this](double offset) {
        return static_cast<int>(std::clamp<double>(std::floor(offset / cellSize), -1, bounds::gridSide));
    };
    return {indexOf(point.x() - origin.x()), indexOf(point.y() - origin.y())};
}

bool GridFrame::showsNames() const {
    return cellSize >= 30;
}

QRectF GridFrame::tokenRect(const WorldLook& look, int member) const {
    const std::optional<GridCell>& cell = look.census().members[member].cell;
    if (!cell || !look.census().grid.contains(*cell)) {
        return {};
    }
    const QRectF room = rectOf(*cell).adjusted(0, showsNames() ? 2 : 0, 0, showsNames() ? 1 - nameHeight : 0);
    const WorldLook::Seat seat = look.seatOf(member);
    const int mostColumns =
        std::clamp(static_cast<int>(cellSize / (1.5 * smallestToken)), 1, mostSeatsInARow);
    const int columns = std::min(static_cast<int>(std::ceil(std::sqrt(seat.crowd))), mostColumns);
    const int rows = std::min((seat.crowd + columns - 1) / columns, columns);
    const QSizeF share(room.width() / columns, room.height() / rows);
    const int column = seat.position % columns;
    const int row = seat.position / columns % rows;
    const double diameter =
        std::max(std::floor(0.84 * std::min(share.width(), share.height())), smallestToken);
    QRectF token(0, 0, diameter, diameter);
    token.moveCenter(room.topLeft() + QPointF((column + 0.5) * share.width(), (row + 0.5) * share.height()));
    return token;
}

void GridPainter::paintWorld() {
    m_painter.fillRect(m_area, theme().canvas);
    paintCells();
    m_painter.setFont(gridNameFont());
    m_painter.setPen(theme().text);
    const std::vector<Census::Member>& members = m_look.census().members;
    const QRectF nearby =
        m_area.adjusted(-m_frame.cellSize, -m_frame.cellSize, m_frame.cellSize, m_frame.cellSize);
    for (int member = 0; member < std::ssize(members); ++member) {
        const int position = m_look.seatOf(member).position;
        const QRectF rect =
            position < mostSeatsInARow * mostSeatsInARow ? m_frame.tokenRect(m_look, member) : QRectF();
        if (rect.intersects(nearby)) {
            paintToken(members[member], rect);
            if (position == 0 && m_frame.showsNames()) {
                paintName(member);
            }
        }
    }
}

void GridPainter::paintCells() {
    const Grid grid = m_look.census().grid;
    const QRectF whole(m_frame.origin, QSizeF(grid.width, grid.height) * m_frame.cellSize);
    // Far larger rectangles are beyond the painter.
    const QRectF shown = whole.intersected(m_area.adjusted(-2, -2, 2, 2));
    m_painter.fillRect(shown, theme().card);
    if (constexpr double smallestRuledCell = 6; m_frame.cellSize >= smallestRuledCell && !shown.isEmpty()) {
        const QColor rule = blended(theme().card, theme().border, 0.6);
        const GridCell first = grid.nearestTo(m_frame.cellAt(shown.topLeft()));
        const GridCell last = grid.nearestTo(m_frame.cellAt(shown.bottomRight()));
        for (int column = first.x + 1; column <= last.x; ++column) {
            m_painter.fillRect(QRectF(m_frame.rectOf({column, 0}).left(), shown.top(), 1, shown.height()),
                               rule);
        }
        for (int row = first.y + 1; row <= last.y; ++row) {
            m_painter.fillRect(QRectF(shown.left(), m_frame.rectOf({0, row}).top(), shown.width(), 1), rule);
        }
    }
    m_painter.setPen(theme().cardBorder);
    m_painter.setBrush(Qt::NoBrush);
    m_painter.drawRect(shown);
}

void GridPainter::paintToken(const Census::Member& member, const QRectF& rect) {
    const qreal ratio = m_painter.device()->devicePixelRatio();
    m_painter.drawImage(rect.topLeft().toPoint(),
                        m_look.tokenOf(member.kind, member.state, static_cast<int>(rect.width()), ratio));
}

void GridPainter::paintName(int member) {
    const Census::Member& named = m_look.census().members[member];
    QRectF room = m_frame.rectOf(named.cell.value_or(GridCell()));
    room.setTop(room.bottom() - nameHeight);
    if (constexpr double overhang = 12; m_look.seatOf(member).hasEmptyNeighbours) {
        room.adjust(-overhang, 0, overhang, 0);
    }
    const int others = m_look.seatOf(member).crowd - 1;
    const QString more = others > 0 ? QString(" +%1").arg(others) : QString();
    const QFontMetrics metrics = m_painter.fontMetrics();
    // The number at the end of a name tells more than its middle.
    const QString name =
        metrics.elidedText(toQString(named.name.text()), Qt::ElideMiddle,
                           static_cast<int>(room.width()) - 2 - metrics.horizontalAdvance(more));
    m_painter.drawText(room, Qt::AlignCenter | Qt::TextSingleLine, name + more);
}

void GridPainter::paintSelection(int member) {
    const QRectF token = m_frame.tokenRect(m_look, member);
    if (!token.intersects(m_area)) {
        return;
    }
    const Census::Member& selected = m_look.census().members[member];
    paintToken(selected, token);
    m_painter.setRenderHint(QPainter::Antialiasing);
    m_painter.setPen(QPen(theme().accent, 2));
    m_painter.setBrush(Qt::NoBrush);
    const bool fillsItsCell = m_frame.showsNames() && m_look.seatOf(member).crowd == 1;
    const QRectF ring =
        fillsItsCell ? m_frame.rectOf(selected.cell.value_or(GridCell())) : token.adjusted(-3, -3, 3, 3);
    m_painter.drawRoundedRect(ring.translated(0.5, 0.5), 5, 5);
    if (m_frame.showsNames()) {
        return;
    }
    constexpr int widestTag = 160;
    m_painter.setFont(gridNameFont());
    const QString name =
        m_painter.fontMetrics().elidedText(toQString(selected.name.text()), Qt::ElideMiddle, widestTag);
    QRectF tag(0, ring.bottom() + 3, m_painter.fontMetrics().horizontalAdvance(name) + 12, nameHeight + 2);
    tag.moveLeft(
        std::max(std::min(ring.center().x() - tag.width() / 2, m_area.right() - tag.width()), m_area.left()));
    if (tag.bottom() > m_area.bottom()) {
        tag.moveBottom(ring.top() - 3);
    }
    m_painter.setBrush(theme().accent);
    m_painter.drawRoundedRect(tag, 6, 6);
    m_painter.setPen(theme().onAccent);
    m_painter.drawText(tag, Qt::AlignCenter | Qt::TextSingleLine, name);
}

void GridPainter::paintLanding(int member, GridCell cell) {
    const QRectF room = m_frame.rectOf(cell);
    m_painter.fillRect(room, translucent(theme().accent, 0.18));
    const double diameter = std::max(std::floor(0.6 * room.width()), smallestToken);
    QRectF token(0, 0, diameter, diameter);
    token.moveCenter(room.center());
    m_painter.setOpacity(0.7);
    paintToken(m_look.census().members[member], token);
    m_painter.setOpacity(1);
}

} // namespace statewick
