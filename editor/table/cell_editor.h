#pragma once

#include "core/chart/edits/transition_cells.h"
#include "editor/assist/code_field.h"

#include <QModelIndex>
#include <QPointer>

#include <functional>

class QKeyEvent;
class QTableView;

namespace statewick {

/// Puts a field over a cell of a table. Enter, Tab or leaving it makes one undo step; Esc makes none.
class CellEditor : public QObject {
    Q_OBJECT

public:
    struct Request {
        Id transition;
        TransitionCell cell = TransitionCell::From;
        /// The key that opened it, which replaces the cell's text.
        std::optional<QString> typed = {};
        /// Joins the edit to the step that added the transition.
        QString mergeKey = {};
        std::function<void()> cancel = {};
        /// Opens a neighbouring cell: called with 1 after Tab, and with -1 after Shift+Tab.
        std::function<void(int)> goOn = {};
    };

    CellEditor(ChartDocument& document, QTableView& view);

    void open(const QModelIndex& over, Request request);
    /// Takes what is typed, if a field is open.
    void finish();
    /// Closes the field, and changes nothing.
    void abandon();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget* newStateField(const QString& text);
    QWidget* newCodeField(const QString& text);
    void place();
    bool handleKey(const QKeyEvent& event);
    bool commit(const Request& request, const QString& text);
    /// Applies the text and moves on by `step` cells. The field stays open if the text is refused.
    void confirm(int step);
    void cancel();

    ChartDocument& m_document;
    QTableView& m_view;
    Request m_request;
    QPersistentModelIndex m_over;
    /// Holds the field, and gets the keys that the field has no use for. Null while none is open.
    QWidget* m_frame = nullptr;
    QWidget* m_field = nullptr;
    /// The field, if it is for code. Kept after closing, since the commit needs what was declared in it.
    QPointer<CodeField> m_codeField;
    std::function<QString()> m_typedText;
};

} // namespace statewick
