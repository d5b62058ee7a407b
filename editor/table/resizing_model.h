#pragma once

#include <QAbstractTableModel>

namespace statewick {

/// A table whose cells are worked out when asked for. It grows and shrinks at its ends and is never reset, so
/// that a view keeps its place.
class ResizingTableModel : public QAbstractTableModel {
public:
    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : m_rows; }
    int columnCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : m_columns;
    }

protected:
    /// Also tells views that every cell may have changed.
    void setSize(int rows, int columns);
    void repaintCells();

private:
    int m_rows = 0;
    int m_columns = 0;
};

} // namespace statewick
