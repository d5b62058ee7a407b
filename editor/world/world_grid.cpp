#include "editor/world/world_grid.h"

#include "editor/theme/theme.h"
#include "editor/widgets/qt_strings.h"
#include "editor/widgets/view_hold.h"

#include <QApplication>
#include <QKeyEvent>
#include <QPainter>
#include <QToolTip>

#include <cmath>

namespace statewick {

WorldGrid::WorldGrid(WorldStage& stage, WorldCommands& commands) : m_stage(stage), m_commands(commands) {
    setAccessibleName(tr("Grid"));
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumSize(120, 80);
    connect(&stage, &WorldStage::changed, this, qOverload<>(&QWidget::update));
    connect(&stage.document, &WorldDocument::selectionChanged, this, &WorldGrid::revealSelection);
}

GridFrame WorldGrid::frame() const {
    return m_frame.value_or(GridFrame::fitting(m_stage.census().grid, m_heldSize.value_or(size())));
}

void WorldGrid::resizeEvent(QResizeEvent* event) {
    const QSize before = m_heldSize.value_or(event->oldSize());
    const auto cellSizeIn = [this](QSize room) {
        return GridFrame::fitting(m_stage.census().grid, room).cellSize;
    };
    const ViewHold hold = holdOn(*this);
    const bool isHeld =
        hold == ViewHold::Place || (hold == ViewHold::Zoom && cellSizeIn(before) != cellSizeIn(size()));
    m_heldSize = isHeld && before.isValid() ? std::optional(before) : std::nullopt;
}

void WorldGrid::fitAll() {
    m_frame.reset();
    m_heldSize.reset();
    update();
}

void WorldGrid::zoomBy(double factor) {
    const int member = m_stage.selectedMember();
    const QRectF token = member < 0 ? QRectF() : frame().tokenRect(m_stage.look(), member);
    zoomAt(factor, token.intersects(rect()) ? token.center() : QRectF(rect()).center());
}

void WorldGrid::zoomAt(double factor, QPointF anchor) {
    constexpr double largestCell = 200;
    const GridFrame before = frame();
    const double smallestCell = GridFrame::fitting(m_stage.census().grid, size()).cellSize / 2;
    const double cellSize = std::clamp(before.cellSize * factor, smallestCell, largestCell);
    m_frame = {anchor - (anchor - before.origin) * (cellSize / before.cellSize), cellSize};
    update();
}

void WorldGrid::revealSelection() {
    const int member = m_stage.selectedMember();
    const QRectF token = member < 0 ? QRectF() : frame().tokenRect(m_stage.look(), member);
    if (m_frame && !token.isEmpty() && !token.intersects(rect())) {
        m_frame->origin += QRectF(rect()).center() - token.center();
    }
    update();
}

int WorldGrid::memberAt(QPointF point) const {
    constexpr double leastReach = 6;
    const GridFrame shown = frame();
    const GridCell cell = shown.cellAt(point);
    int nearest = -1;
    double least = std::numeric_limits<double>::max();
    for (int member = 0; member < std::ssize(m_stage.census().members); ++member) {
        const QRectF token = shown.tokenRect(m_stage.look(), member);
        const double distance = QLineF(token.center(), point).length();
        const bool isInReach = distance <= leastReach || m_stage.census().members[member].cell == cell;
        if (!token.isEmpty() && isInReach && distance < least) {
            least = distance;
            nearest = member;
        }
    }
    return nearest;
}

QString WorldGrid::toolTipAt(QPointF point) const {
    const int member = memberAt(point);
    if (member < 0) {
        return {};
    }
    QStringList lines{toQString(m_stage.census().members[member].name.text()), m_stage.statesOf(member),
                      m_stage.valuesOf(member)};
    lines.removeAll(QString());
    return plainToolTip(lines.join('\n'));
}

bool WorldGrid::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return QWidget::event(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), toolTipAt(help->pos()), this);
    return true;
}

void WorldGrid::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    GridPainter grid(painter, m_stage.look(), frame(), rect());
    grid.paintWorld();
    if (const int member = m_stage.selectedMember(); member >= 0) {
        grid.paintSelection(member);
        if (m_drag && m_drag->landing) {
            grid.paintLanding(member, *m_drag->landing);
        }
    }
    if (m_stage.census().members.empty() && !m_stage.census().isOfARun) {
        painter.setFont(font());
        const QString invitation = tr("Double-click a cell to add an agent.");
        QRect plate =
            painter.fontMetrics().boundingRect(rect(), Qt::AlignCenter | Qt::TextWordWrap, invitation);
        painter.fillRect(plate.adjusted(-10, -6, 10, 6), theme().card);
        painter.setPen(theme().mutedText);
        painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap, invitation);
    }
}

void WorldGrid::mousePressEvent(QMouseEvent* event) {
    const int member = event->button() == Qt::MiddleButton ? -1 : memberAt(event->position());
    if (member >= 0) {
        m_stage.selectMember(member);
    }
    m_drag.reset();
    if (event->button() != Qt::RightButton) {
        m_drag = {event->position(), member >= 0, frame().origin};
    } else if (member < 0) {
        m_stage.document.selectNothing();
    }
}

void WorldGrid::mouseMoveEvent(QMouseEvent* event) {
    const QPointF moved = m_drag ? event->position() - m_drag->from : QPointF();
    if (!m_drag || (!m_drag->hasBegun && moved.manhattanLength() < QApplication::startDragDistance())) {
        return;
    }
    m_drag->hasBegun = true;
    if (!m_drag->holdsAnAgent) {
        m_frame = {m_drag->originBefore + moved, frame().cellSize};
    } else if (m_commands.obstacleToMoving().isEmpty()) {
        m_drag->landing = m_stage.census().grid.nearestTo(frame().cellAt(event->position()));
    }
    update();
}

void WorldGrid::mouseReleaseEvent(QMouseEvent* event) {
    const std::optional<Drag> drag = std::exchange(m_drag, std::nullopt);
    if (drag && drag->hasBegun && drag->holdsAnAgent) {
        m_commands.moveTo(frame().cellAt(event->position()));
    } else if (drag && !drag->hasBegun && !drag->holdsAnAgent && !m_stage.document.selectedAgent().empty()) {
        // A selected template stays, for this may be the first half of a double click that places one.
        m_stage.document.selectNothing();
    }
    update();
}

void WorldGrid::mouseDoubleClickEvent(QMouseEvent* event) {
    const GridCell cell = frame().cellAt(event->position());
    if (event->button() != Qt::LeftButton) {
        return;
    }
    if (memberAt(event->position()) >= 0) {
        m_commands.openAgent();
    } else if (!m_stage.census().grid.contains(cell)) {
        m_stage.document.selectNothing();
    } else if (m_stage.isLocked()) {
        m_commands.showMenu(cell, event->globalPosition().toPoint());
    } else {
        m_commands.addAgentAt(cell, event->globalPosition().toPoint());
    }
}

void WorldGrid::wheelEvent(QWheelEvent* event) {
    constexpr double zoomOfANotch = 1.2;
    zoomAt(std::pow(zoomOfANotch, event->angleDelta().y() / 120.0), event->position());
}

void WorldGrid::keyPressEvent(QKeyEvent* event) {
    const int member = m_stage.selectedMember();
    const int key = event->key();
    if (key == Qt::Key_Escape && m_drag) {
        m_drag.reset();
        update();
    } else if (key == Qt::Key_Escape) {
        m_stage.document.selectNothing();
    } else if (member >= 0 && (key == Qt::Key_Return || key == Qt::Key_Enter)) {
        m_commands.openAgent();
    } else if (member >= 0 && key >= Qt::Key_Left && key <= Qt::Key_Down) {
        // In the order of Qt's keys.
        constexpr GridCell steps[] = {{-1, 0}, {0, -1}, {1, 0}, {0, 1}};
        const Census& census = m_stage.census();
        m_commands.moveTo(census.grid.nearestTo(census.members[member].cell.value_or(GridCell())) +
                          steps[key - Qt::Key_Left]);
    } else {
        QWidget::keyPressEvent(event);
    }
}

void WorldGrid::contextMenuEvent(QContextMenuEvent* event) {
    m_commands.showMenu(frame().cellAt(event->pos()), event->globalPos());
}

} // namespace statewick
