#pragma once

#include "editor/document/live_check.h"

#include <QStackedWidget>

class QTreeWidget;

namespace statewick {

/// Lists what the integrity check finds, as the user types.
class ProblemsPanel : public QStackedWidget {
    Q_OBJECT

public:
    ProblemsPanel(Document& document, const LiveCheck& check);

signals:
    void problemChosen(const statewick::Problem& problem);
    /// By a double click or Enter: the user wants to edit it.
    void problemOpened(const statewick::Problem& problem);

private:
    void showProblems(const std::vector<Problem>& problems);

    Document& m_document;
    QTreeWidget* m_list;
    std::vector<Problem> m_shown;
};

} // namespace statewick
