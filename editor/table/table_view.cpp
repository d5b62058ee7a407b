#include "editor/table/table_view.h"

#include "core/chart/edits/transition_edits.h"
#include "editor/theme/theme.h"
#include "editor/widgets/qt_strings.h"

#include <QAbstractButton>
#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QScopedValueRollback>

namespace statewick {

void paintCurrentCell(QPainter& painter, const QRect& cell) {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme().accent, 1.5));
    painter.drawRoundedRect(QRectF(cell).adjusted(1, 1, -1, -1), 3, 3);
}

TransitionTableView::TransitionTableView(ChartDocument& document, const LiveCheck& check)
    : m_document(document), m_editor(document, *this) {
    constexpr int rowHeight = 26;
    setEditTriggers(NoEditTriggers);
    setTabKeyNavigation(false);
    setWordWrap(false);
    setCornerButtonEnabled(false);
    findChild<QAbstractButton*>()->setAccessibleName(tr("States"));
    setHorizontalScrollMode(ScrollPerPixel);
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setDefaultSectionSize(rowHeight);
    for (QHeaderView* header : {horizontalHeader(), verticalHeader()}) {
        header->setSectionsClickable(false);
        header->setHighlightSections(false);
        header->setTextElideMode(Qt::ElideRight);
    }
    connect(&document, &ChartDocument::changed, this, [this](const ChartDiff& diff) {
        if (isVisible() && diff.changesLogic) {
            whileSyncing([&] { showChart(&diff); });
        }
    });
    connect(&document, &ChartDocument::selectionChanged, this, [this] {
        if (isVisible() && !m_isSyncing) {
            syncSelection();
        }
    });
    connect(&check, &LiveCheck::finished, this, [this] {
        if (isVisible()) {
            const QScopedValueRollback syncing(m_isSyncing, true);
            showCheck();
        }
    });
}

void TransitionTableView::run(TableCommand command) {
    m_editor.finish();
    if (canRun(command)) {
        perform(command);
    }
}

void TransitionTableView::setReadOnly(bool isReadOnly) {
    m_editor.finish();
    m_isReadOnly = isReadOnly;
    emit commandsChanged();
}

void TransitionTableView::whileSyncing(const std::function<void()>& change) {
    const QScopedValueRollback syncing(m_isSyncing, true);
    change();
    showSelection();
    emit commandsChanged();
}

void TransitionTableView::syncSelection() {
    whileSyncing([] {});
}

void TransitionTableView::choose(std::vector<Element> elements) {
    const QScopedValueRollback syncing(m_isSyncing, true);
    m_document.select(std::move(elements));
    if (m_document.selection().size() == 1) {
        emit elementChosen(m_document.selection().front());
    }
    emit commandsChanged();
}

std::optional<CellEditor::Request> TransitionTableView::addAt(const Transition& transition, int position) {
    const QString label = tr("Add transition");
    const QString mergeKey = "create " + toQString(transition.id);
    // A step that ends where it began drops out of the history.
    const auto takeBack = [&document = m_document, label, mergeKey, before = m_document.chart(),
                           selection = m_document.selection()] {
        document.reopenStep();
        document.apply(label, before, mergeKey);
        document.select(selection);
    };
    const Chart added = addTransition(m_document.chart(), transition);
    if (!m_document.tryApply(label, withTransitionsMoved(added, {transition.id}, position), mergeKey)) {
        return std::nullopt;
    }
    choose({Element::transition(transition.id)});
    m_document.reopenStep();
    return CellEditor::Request{.transition = transition.id, .mergeKey = mergeKey, .cancel = takeBack};
}

bool TransitionTableView::event(QEvent* event) {
    // Claimed before the window's commands, which are for the canvas, can take them.
    if (event->type() == QEvent::ShortcutOverride && hasFocus() &&
        tableCommandFor(*static_cast<QKeyEvent*>(event))) {
        event->accept();
        return true;
    }
    return QTableView::event(event);
}

void TransitionTableView::keyPressEvent(QKeyEvent* event) {
    // What an open cell has no use for, such as Up, still comes here.
    if (!hasFocus()) {
        return;
    }
    if (const std::optional<TableCommand> command = tableCommandFor(*event)) {
        run(*command);
    } else {
        QTableView::keyPressEvent(event);
    }
}

void TransitionTableView::showEvent(QShowEvent* event) {
    QTableView::showEvent(event);
    whileSyncing([this] {
        showChart(nullptr);
        showCheck();
    });
}

void TransitionTableView::hideEvent(QHideEvent* event) {
    m_editor.finish();
    QTableView::hideEvent(event);
}

void TransitionTableView::paintEvent(QPaintEvent* event) {
    QTableView::paintEvent(event);
    QPainter painter(viewport());
    if (model()->rowCount() == 0 || model()->columnCount() == 0) {
        painter.setPen(theme().mutedText);
        painter.drawText(viewport()->rect(), Qt::AlignCenter | Qt::TextWordWrap, emptyText());
    } else if (hasFocus() && currentIndex().isValid()) {
        paintCurrentCell(painter, visualRect(currentIndex()));
    }
}

} // namespace statewick
