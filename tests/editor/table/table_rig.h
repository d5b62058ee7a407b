#pragma once

#include "tests/editor/support/editor_window.h"

class QTableView;

namespace statewick::test {

/// The window with a small chart open, and the Transitions table showing it.
class TableRig : public EditorWindow {
public:
    TableRig();

    /// The list or the matrix, whichever is shown.
    QTableView& view() const;
    QWidget* viewport() const;
    QPoint centreOf(int row, int column) const;
    void clickCell(int row, int column, Qt::KeyboardModifiers modifiers = {});
    void doubleClickCell(int row, int column);
    void type(const QString& text);
    void key(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) { shortcut(key, modifiers); }

    QStringList rows() const;
    /// The ids of the chart's transitions, run together. One that the editor made up shows as +.
    std::string order() const;
    /// Likewise of what is selected.
    std::string selected() const;
    int undoSteps() const { return document().undoStack().index(); }
    bool isAsOpened() const { return chart() == m_opened; }

private:
    Chart m_opened;
};

} // namespace statewick::test
