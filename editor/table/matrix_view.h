#pragma once

#include "editor/table/matrix_model.h"
#include "editor/table/table_view.h"

namespace statewick {

/// Shows what is handled where. A cell selects its transition, and an empty one can be given one.
class MatrixView : public TransitionTableView {
    Q_OBJECT

public:
    MatrixView(ChartDocument& document, const LiveCheck& check);

    void setFilter(const QStringList& words) override;
    bool canRun(TableCommand command) const override;

protected:
    void showChart(const ChartDiff* diff) override;
    void showCheck() override;
    void showSelection() override;
    void perform(TableCommand command) override;
    QString emptyText() const override;

    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;

private:
    /// The selected transition if the cell has it, and else the cell's first. Null for an empty cell.
    const Transition* transitionAt(const QModelIndex& index) const;
    /// The cell that stands for a state or a transition: the current one if it does. Not valid if none does.
    QModelIndex cellOf(const Element& element) const;
    bool hasTransition(const QModelIndex& index, const Id& id) const;
    void addAtCurrent();

    const LiveCheck& m_check;
    MatrixModel m_model;
};

} // namespace statewick
