#pragma once

#include "editor/table/row_drag.h"
#include "editor/table/rows_model.h"
#include "editor/table/table_view.h"

namespace statewick {

/// The chart's transitions as rows, to edit in place and to put in order.
class TransitionRowsView : public TransitionTableView {
    Q_OBJECT

public:
    TransitionRowsView(ChartDocument& document, const LiveCheck& check);

    void setFilter(const QStringList& words) override;
    bool canRun(TableCommand command) const override;

protected:
    void showChart(const ChartDiff* diff) override { m_model.follow(diff); }
    void showCheck() override { m_model.setProblems(m_check.latest().problems); }
    void showSelection() override;
    void perform(TableCommand command) override;
    QString emptyText() const override;

    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;
    void keyboardSearch(const QString& typed) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    /// The rows of the transitions that are selected in the document, in order.
    std::vector<int> selectedRows() const;
    std::unordered_set<Id> idsOf(const std::vector<int>& rows) const;
    void addRow();
    void moveSelectedTo(int gap);
    void editCurrent(std::optional<QString> typed = {});
    void editCell(CellEditor::Request request);

    const LiveCheck& m_check;
    TransitionRowsModel m_model;
    RowDrag m_drag{*this};
};

} // namespace statewick
