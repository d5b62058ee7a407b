#include "editor/debugger/log_view.h"

#include "editor/theme/theme.h"
#include "editor/widgets/one_line_delegate.h"
#include "editor/widgets/qt_strings.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>

#include <numeric>

namespace statewick {
namespace {

/// Starts a detail under its event, since explanations are long.
class LogDetailDelegate : public OneLineDelegate {
public:
    explicit LogDetailDelegate(LogView& view) : OneLineDelegate(&view), m_view(view) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        QStyleOptionViewItem wide = option;
        wide.state &= ~QStyle::State_MouseOver;
        const bool isLeftOfTheEvent =
            index.column() == LogModel::TimeColumn || index.column() == LogModel::AgentColumn;
        if (isLeftOfTheEvent || !m_view.log().detailAt(index.row())) {
            return OneLineDelegate::paint(painter, wide, index);
        }
        constexpr int indent = 16;
        painter->save();
        painter->setClipRect(option.rect, Qt::IntersectClip);
        OneLineDelegate::paint(painter, wide, index.siblingAtColumn(LogModel::EventColumn));
        wide.rect.setLeft(m_view.columnViewportPosition(LogModel::EventColumn) + indent);
        wide.rect.setRight(m_view.viewport()->width());
        OneLineDelegate::paint(painter, wide, index.siblingAtColumn(LogModel::OutcomeColumn));
        painter->restore();
    }

private:
    const LogView& m_view;
};

} // namespace

LogView::LogView(RunControl& simulator) : m_simulator(simulator), m_log(new LogModel(simulator, this)) {
    setAccessibleName(tr("Event log"));
    setModel(m_log);
    setItemDelegate(new LogDetailDelegate(*this));
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setSelectionBehavior(SelectRows);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setIconSize({14, 14});
    horizontalHeader()->hide();
    horizontalHeader()->setStretchLastSection(true);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(1);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    setColumnWidth(LogModel::TimeColumn, 96);
    setColumnWidth(LogModel::EventColumn, 170);
    if (simulator.isOfAWorld()) {
        horizontalHeader()->moveSection(LogModel::AgentColumn, LogModel::EventColumn);
        setColumnWidth(LogModel::AgentColumn, 96);
        setColumnWidth(LogModel::EventColumn, 220);
    }

    const QScrollBar* bar = verticalScrollBar();
    connect(bar, &QScrollBar::actionTriggered, this, [this, bar] {
        m_followsEnd = bar->sliderPosition() >= bar->maximum();
        m_isPlacedByHand = !m_followsEnd || !m_simulator.isOn() || !m_simulator.session().isAtEnd();
    });
    connect(m_log, &LogModel::modelReset, this, [this] {
        m_followsEnd = true;
        m_shownCursor = {};
    });
    connect(m_log, &LogModel::synced, this, &LogView::follow);
}

void LogView::follow() {
    viewport()->update();
    if (!m_simulator.isOn()) {
        return;
    }
    const Session& session = m_simulator.session();
    if (std::exchange(m_shownCursor, session.cursor()) == session.cursor()) {
        return;
    }
    m_isPlacedByHand = m_isChoosing;
    if (m_isChoosing) {
        return;
    }
    clearSelection();
    // Whoever sends an event by hand wants to see what came of it.
    m_followsEnd = m_followsEnd || m_simulator.isStill();
    revealCursor();
}

void LogView::revealCursor() {
    if (!m_simulator.isOn() || m_isPlacedByHand) {
        return;
    }
    if (m_log->pausedLine() < 0 && m_simulator.session().isAtEnd()) {
        if (m_followsEnd) {
            scrollToBottom();
        }
        return;
    }
    // The scroll bar does not yet reach the rows that have just come.
    updateGeometries();
    if (const int paused = m_log->pausedLine(); paused >= 0) {
        scrollTo(m_log->index(paused, 0), PositionAtCenter);
    } else {
        scrollTo(m_log->index(m_log->currentLine(), 0));
    }
}

std::optional<Place> LogView::placeAt(int line) const {
    const LogRow::Detail* detail = m_log->detailAt(line);
    if (!detail || (detail->transition < 0 && detail->state <= rootState)) {
        return std::nullopt;
    }
    const Definition& definition = m_log->entryAt(line)->program->definition();
    return Place{detail->transition >= 0 ? Element::transition(definition.transitions[detail->transition].id)
                                         : Element::state(definition.states[detail->state].id),
                 detail->key};
}

void LogView::goTo(int line) {
    const Journal::Entry* entry = m_log->entryAt(line);
    if (!entry) {
        return;
    }
    const QScopedValueRollback choosing(m_isChoosing, true);
    // Choosing an agent may filter the lines afresh.
    const std::optional<Place> place = placeAt(line);
    const Value agent = entry->agent;
    m_simulator.seek(entry->end);
    if (!agent.isNobody()) {
        emit agentChosen(std::string(agent.text()));
    }
    if (place) {
        emit elementChosen(place->element);
    }
}

void LogView::toggle(int line) {
    const Journal::Entry* entry = m_log->entryAt(line);
    if (!entry || m_log->detailAt(line)) {
        return;
    }
    m_isPlacedByHand = true;
    m_log->setOpen(line, !m_log->isOpen(line));
    if (m_log->isOpen(line)) {
        updateGeometries();
        scrollTo(m_log->index(line + static_cast<int>(entry->row.details.size()), 0));
        scrollTo(m_log->index(line, 0));
    }
    viewport()->update();
}

void LogView::activate(int line) {
    if (const std::optional<Place> place = placeAt(line)) {
        emit placeWanted(*place);
    } else {
        toggle(line);
    }
}

std::string LogView::wholeText() const {
    std::vector<int> lines(m_log->rowCount());
    std::iota(lines.begin(), lines.end(), 0);
    return m_log->textOf(lines);
}

void LogView::copy() const {
    std::vector<int> lines;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int line = range.top(); line <= range.bottom(); ++line) {
            lines.push_back(line);
        }
    }
    std::ranges::sort(lines);
    QGuiApplication::clipboard()->setText(toQString(lines.empty() ? wholeText() : m_log->textOf(lines)));
}

bool LogView::event(QEvent* event) {
    // Claimed before the window's own commands, which are for states, can take them.
    const auto* key = event->type() == QEvent::ShortcutOverride ? static_cast<QKeyEvent*>(event) : nullptr;
    if (key && (key->matches(QKeySequence::Copy) || key->matches(QKeySequence::SelectAll))) {
        event->accept();
        return true;
    }
    return QTableView::event(event);
}

void LogView::keyPressEvent(QKeyEvent* event) {
    const int line = currentIndex().row();
    if (event->matches(QKeySequence::Copy)) {
        copy();
    } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        activate(line);
    } else if (event->key() == Qt::Key_Right || event->key() == Qt::Key_Left) {
        if (line >= 0 && m_log->isOpen(line) == (event->key() == Qt::Key_Left)) {
            toggle(line);
        }
    } else {
        if (!selectionModel()->hasSelection()) {
            selectionModel()->setCurrentIndex(m_log->index(m_log->currentLine(), 0),
                                              QItemSelectionModel::NoUpdate);
        }
        const int before = currentIndex().row();
        QTableView::keyPressEvent(event);
        if (currentIndex().row() != before) {
            goTo(currentIndex().row());
        }
    }
}

bool LogView::isOnArrow(QPoint point) const {
    return point.x() < iconSize().width() + 8;
}

void LogView::mousePressEvent(QMouseEvent* event) {
    const int line = rowAt(event->pos().y());
    if (event->button() == Qt::LeftButton && isOnArrow(event->pos())) {
        return toggle(line);
    }
    QTableView::mousePressEvent(event);
    if (event->button() == Qt::LeftButton && event->modifiers() == Qt::NoModifier) {
        goTo(line);
    }
}

void LogView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && !isOnArrow(event->pos())) {
        activate(rowAt(event->pos().y()));
    }
}

void LogView::paintEvent(QPaintEvent* event) {
    QTableView::paintEvent(event);
    if (const int paused = m_log->pausedLine(); paused >= 0) {
        QPainter(viewport())
            .fillRect(0, rowViewportPosition(paused), viewport()->width(), rowHeight(paused),
                      translucent(theme().accent, 0.14));
    }
    int line = m_log->currentLine();
    if (line < 0 || m_simulator.session().isAtEnd()) {
        return;
    }
    while (m_log->detailAt(line + 1)) {
        ++line;
    }
    // The machine is at this rule: what lies below it has not happened yet.
    QPainter(viewport())
        .fillRect(0, rowViewportPosition(line) + rowHeight(line) - 2, viewport()->width(), 2, theme().accent);
}

void LogView::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    revealCursor();
}

void LogView::showEvent(QShowEvent* event) {
    QTableView::showEvent(event);
    revealCursor();
}

} // namespace statewick
