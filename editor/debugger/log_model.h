#pragma once

#include "core/scenario/log_row.h"

#include <QAbstractItemModel>

#include <deque>

namespace statewick {

/// The newest rows of the event log, each with its details as children.
class LogModel : public QAbstractItemModel {
    Q_OBJECT

public:
    enum Column { TimeColumn, EventColumn, OutcomeColumn, ColumnCount };
    static constexpr int mostRows = 5000;

    void append(std::vector<LogRow> rows);
    void clear();
    const LogRow& row(int position) const { return m_rows[position]; }

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QString textOf(const QModelIndex& index) const;

    std::deque<LogRow> m_rows;
    /// A detail knows its row by a number that counts from the first row ever, so that dropping rows is safe.
    quintptr m_firstNumber = 1;
};

} // namespace statewick
