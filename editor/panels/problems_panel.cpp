#include "editor/panels/problems_panel.h"

#include "editor/display/fix_buttons.h"

#include <QKeyEvent>
#include <QScrollBar>
#include <QTreeWidget>

#include <algorithm>

namespace statewick {

ProblemsPanel::ProblemsPanel(ChartDocument& document, const LiveCheck& check)
    : m_document(document), m_check(check) {
    connect(&check, &LiveCheck::finished, this, &ProblemsPanel::followCheck);
    connect(list().verticalScrollBar(), &QScrollBar::valueChanged, this, &ProblemsPanel::showFixesInView);
    list().installEventFilter(this);
}

void ProblemsPanel::followCheck() {
    const std::vector<Problem>& problems = m_check.latest().problems;
    // Coming back to the window checks again, which must not take a button from under that very click.
    const bool isSameChart =
        haveSameLogic(std::exchange(m_shownChart, m_document.chart()), m_document.chart());
    if (!isSameChart || !std::ranges::equal(problems, shown(), {}, &Problem::message, &Problem::message)) {
        showProblems(problems);
    }
    showFixesInView();
}

/// Working out the fixes of hundreds of rows would hold up typing.
void ProblemsPanel::showFixesInView() {
    constexpr int lowestRow = 24;
    const int first = std::max(list().indexAt({0, 0}).row(), 0);
    for (int row = first; row <= first + list().height() / lowestRow; ++row) {
        fixesOf(list().topLevelItem(row));
    }
}

FixButtons* ProblemsPanel::fixesOf(QTreeWidgetItem* item) {
    const int row = list().indexOfTopLevelItem(item);
    if (row < 0 || std::cmp_greater_equal(row, shown().size())) {
        return nullptr;
    }
    auto* buttons = static_cast<FixButtons*>(list().itemWidget(item, FixColumn));
    if (!buttons && m_check.isCurrent()) {
        constexpr int widestFixText = 250;
        buttons = new FixButtons(m_document, widestFixText);
        buttons->setContentsMargins(4, 2, 6, 2);
        buttons->setFixes(quickFixesFor(shown()[row], m_check.latest(), m_document.index()));
        list().setItemWidget(item, FixColumn, buttons);
        list().setColumnWidth(FixColumn,
                              std::max(list().columnWidth(FixColumn), buttons->sizeHint().width()));
    }
    return buttons;
}

bool ProblemsPanel::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Resize) {
        showFixesInView();
    } else if (event->type() == QEvent::KeyPress && isFixKey(*static_cast<QKeyEvent*>(event))) {
        if (FixButtons* buttons = fixesOf(list().currentItem())) {
            buttons->choose();
        }
        return true;
    }
    return QStackedWidget::eventFilter(watched, event);
}

} // namespace statewick
