#pragma once

#include "core/compile/problem.h"

#include <QStackedWidget>

class QTreeWidget;
class QTreeWidgetItem;

namespace statewick {

/// Lists problems, or says that there are none.
class ProblemList : public QStackedWidget {
    Q_OBJECT

public:
    ProblemList();

    void showProblems(const std::vector<Problem>& problems);

signals:
    void problemChosen(const statewick::Problem& problem);
    /// By a double click or Enter: the user wants to edit it.
    void problemOpened(const statewick::Problem& problem);

protected:
    enum Column { WhereColumn, MessageColumn, FixColumn, ColumnCount };

    QTreeWidget& list() const { return *m_list; }
    const std::vector<Problem>& shown() const { return m_shown; }

private:
    QTreeWidget* m_list;
    std::vector<Problem> m_shown;
};

} // namespace statewick
