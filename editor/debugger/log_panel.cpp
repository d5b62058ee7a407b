#include "editor/debugger/log_panel.h"

#include "editor/document/qt_strings.h"
#include "editor/widgets/controls.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QLabel>
#include <QScrollBar>
#include <QTreeView>

#include <set>

namespace statewick {

LogPanel::LogPanel(LogModel& model) : m_model(model), m_view(new QTreeView) {
    QLabel* invitation =
        plainLabel(tr("Press Simulate to step the machine. Each event shows here."), "muted");
    invitation->setAlignment(Qt::AlignCenter);
    addWidget(invitation);
    addWidget(m_view);
    m_view->setAccessibleName(tr("Event log"));
    m_view->setModel(&model);
    m_view->setUniformRowHeights(true);
    m_view->setHeaderHidden(true);
    m_view->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_view->setColumnWidth(LogModel::TimeColumn, 92);
    m_view->setColumnWidth(LogModel::EventColumn, 180);

    auto* copy = new QAction(tr("Copy"), m_view);
    connect(copy, &QAction::triggered, this, &LogPanel::copySelection);
    m_view->addAction(copy);
    m_view->installEventFilter(this);
    m_view->setContextMenuPolicy(Qt::ActionsContextMenu);

    const QScrollBar* bar = m_view->verticalScrollBar();
    connect(bar, &QScrollBar::actionTriggered, this,
            [this, bar] { m_followsEnd = bar->sliderPosition() >= bar->maximum(); });
    connect(&model, &LogModel::modelReset, this, [this] { m_followsEnd = true; });
    connect(&model, &LogModel::rowsInserted, this, [this] {
        setCurrentWidget(m_view);
        if (m_followsEnd) {
            m_view->scrollToBottom();
        }
    });
}

bool LogPanel::eventFilter(QObject* watched, QEvent* event) {
    // Claimed before the window's own Copy, which is for states, can take it.
    const bool isKey = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
    if (!isKey || !static_cast<QKeyEvent*>(event)->matches(QKeySequence::Copy)) {
        return QStackedWidget::eventFilter(watched, event);
    }
    event->accept();
    copySelection();
    return true;
}

void LogPanel::copySelection() const {
    std::set<int> rows;
    for (const QModelIndex& index : m_view->selectionModel()->selectedRows()) {
        rows.insert(index.parent().isValid() ? index.parent().row() : index.row());
    }
    std::string text;
    for (const int row : rows) {
        text += formatRow(m_model.row(row));
    }
    QGuiApplication::clipboard()->setText(toQString(text));
}

} // namespace statewick
