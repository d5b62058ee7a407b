#pragma once

#include "core/tuning/tuning_table.h"
#include "editor/table/resizing_model.h"

#include <QCoreApplication>

namespace statewick {

/// Shows the rows of a TuningTable that pass the filter.
class TuningModel : public ResizingTableModel {
    Q_DECLARE_TR_FUNCTIONS(TuningModel)

public:
    const TuningTable& table() const { return m_table; }
    void setTable(TuningTable table);
    void setFilter(QStringList words);

    const std::vector<int>& shownRows() const { return m_shown; }
    TuningCell cellAt(const QModelIndex& index) const { return {m_shown[index.row()], index.column()}; }
    /// Not valid if the filter hides it.
    QModelIndex indexOf(TuningCell cell) const;
    QString rowTitle(int row) const;

    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    void listRows();
    QString textAt(TuningCell cell) const;
    QString toolTipAt(TuningCell cell) const;
    QVariant rowHeaderData(int row, int role) const;

    TuningTable m_table;
    QStringList m_filter;
    /// In rising order.
    std::vector<int> m_shown;
};

} // namespace statewick
