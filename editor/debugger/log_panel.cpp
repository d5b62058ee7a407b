#include "editor/debugger/log_panel.h"

#include "editor/debugger/log_view.h"
#include "editor/widgets/word_search.h"

#include <QAction>
#include <QComboBox>
#include <QLineEdit>
#include <QToolButton>

namespace statewick {

LogPanel::LogPanel(RunControl& simulator) : LogPanel(simulator, new LogView(simulator)) {}

LogPanel::LogPanel(RunControl& simulator, LogView* view)
    : ReportPanel(view, simulator.isOfAWorld()
                            ? tr("Press Simulate to run the world. Each event of each agent shows here.")
                            : tr("Press Simulate to step the machine. Each event shows here.")),
      m_view(view) {
    addFilters(simulator.isOfAWorld());
    addButton("copy-rows", tr("Copy the selected rows, or all"), [view] { view->copy(); });
    addButton("save", tr("Save the log"), [this] { emit savingWanted(); });
    QToolButton* record =
        addButton("record", tr("Record the run as a scenario"), [this] { emit recordingWanted(); });
    record->setText(tr("Record"));
    record->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);

    auto* copy = new QAction(tr("Copy"), view);
    connect(copy, &QAction::triggered, view, &LogView::copy);
    view->addAction(copy);
    view->setContextMenuPolicy(Qt::ActionsContextMenu);
    connect(&simulator, &RunControl::started, this, [this] { showView(true); });
    connect(&simulator, &RunControl::stopped, this, [this] { showView(false); });
}

void LogPanel::addFilters(bool isOfAWorld) {
    auto* kind = new QComboBox;
    kind->setAccessibleName(tr("Rows to show"));
    kind->setProperty("compact", true);
    // In the order of LogModel::Filter.
    kind->addItems({tr("All rows"), tr("Accepted"), tr("Ignored"), tr("Game calls"), tr("Faults")});
    if (isOfAWorld) {
        kind->addItem(tr("Messages"));
    }
    auto* search = new QLineEdit;
    search->setAccessibleName(tr("Search the log"));
    search->setPlaceholderText(tr("Search"));
    search->setMaximumWidth(112);
    search->setProperty("compact", true);
    addControl(kind);
    addControl(search);
    const auto apply = [this, kind, search] {
        m_view->log().setFilter(static_cast<LogModel::Filter>(kind->currentIndex()), wordsOf(search->text()));
    };
    connect(kind, &QComboBox::activated, this, apply);
    connect(search, &QLineEdit::textChanged, this, apply);
}

} // namespace statewick
