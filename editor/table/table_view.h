#pragma once

#include "editor/document/live_check.h"
#include "editor/table/cell_editor.h"
#include "editor/table/table_keys.h"

#include <QTableView>

namespace statewick {

/// Marks the cell that typing would go to.
void paintCurrentCell(QPainter& painter, const QRect& cell);

/// The base of the table and the matrix. A hidden one does no work, and catches up when it is shown.
class TransitionTableView : public QTableView {
    Q_OBJECT

public:
    virtual void setFilter(const QStringList& words) = 0;
    virtual bool canRun(TableCommand command) const = 0;
    /// Does nothing if it cannot be run.
    void run(TableCommand command);
    void setReadOnly(bool isReadOnly);
    void finishTyping() { m_editor.finish(); }

signals:
    /// The user has selected it here.
    void elementChosen(const statewick::Element& element);
    /// What canRun() says may have changed.
    void commandsChanged();

protected:
    TransitionTableView(ChartDocument& document, const LiveCheck& check);

    /// `diff` is null when anything may have changed.
    virtual void showChart(const ChartDiff* diff) = 0;
    virtual void showCheck() = 0;
    virtual void showSelection() = 0;
    virtual void perform(TableCommand command) = 0;
    /// What to say in place of rows while there are none.
    virtual QString emptyText() const = 0;

    bool isReadOnly() const { return m_isReadOnly; }
    /// True while the selection is being copied between the document and this view.
    bool isSyncing() const { return m_isSyncing; }
    /// Does `change` to the model, and then shows the document's selection.
    void whileSyncing(const std::function<void()>& change);
    void syncSelection();
    void choose(std::vector<Element> elements);
    /// Adds and selects a transition. Typing through the result joins that undo step; Esc takes it back.
    std::optional<CellEditor::Request> addAt(const Transition& transition, int position);

    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

    ChartDocument& m_document;
    CellEditor m_editor;

private:
    bool m_isReadOnly = false;
    bool m_isSyncing = false;
};

} // namespace statewick
