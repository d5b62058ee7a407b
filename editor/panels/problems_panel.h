#pragma once

#include "editor/document/live_check.h"

#include <QStackedWidget>

class QTreeWidget;
class QTreeWidgetItem;

namespace statewick {

class FixButtons;

/// Lists what the integrity check finds, as the user types, and offers fixes.
class ProblemsPanel : public QStackedWidget {
    Q_OBJECT

public:
    ProblemsPanel(Document& document, const LiveCheck& check);

signals:
    void problemChosen(const statewick::Problem& problem);
    /// By a double click or Enter: the user wants to edit it.
    void problemOpened(const statewick::Problem& problem);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void showProblems();
    void showFixesInView();
    FixButtons* fixesOf(QTreeWidgetItem* item);

    Document& m_document;
    const LiveCheck& m_check;
    QTreeWidget* m_list;
    std::vector<Problem> m_shown;
    /// The chart that the rows are about.
    Chart m_shownChart;
};

} // namespace statewick
