#pragma once

#include "editor/document/live_check.h"
#include "editor/table/table_keys.h"

#include <QPointer>
#include <QStackedWidget>

class QLineEdit;
class QToolButton;

namespace statewick {

class TransitionTableView;

/// The chart as a table of transitions, or as a matrix of states and events.
class TransitionsPanel : public QStackedWidget {
    Q_OBJECT

public:
    TransitionsPanel(ChartDocument& document, const LiveCheck& check);
    ~TransitionsPanel() override;

    /// The row with the filter and the buttons. The window places it, but this panel owns it.
    QWidget* controls() const { return m_controls; }
    void setReadOnly(bool isReadOnly);
    void finishTyping();

signals:
    void elementChosen(const statewick::Element& element);

private:
    void buildControls();
    TransitionTableView& shownView() const;
    void applyFilter();
    void enableButtons();

    TransitionTableView* m_rows;
    TransitionTableView* m_matrix;
    QPointer<QWidget> m_controls;
    QLineEdit* m_filter;
    std::vector<std::pair<TableCommand, QToolButton*>> m_buttons;
};

} // namespace statewick
