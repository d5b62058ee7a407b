#pragma once

#include <QTreeWidget>

class QToolButton;

namespace statewick {

/// Rows of a short title, a sentence that wraps, and perhaps buttons.
class SentenceList : public QTreeWidget {
    Q_OBJECT

public:
    /// Longer lists are cut off, since nobody reads that far.
    static constexpr int mostRows = 200;

    explicit SentenceList(const QString& name);

    QTreeWidgetItem* addRow(const QIcon& mark, const QString& title, const QString& sentence);
    /// `below` gets a line of its own, and may be null.
    void setButtons(QTreeWidgetItem* row, const QList<QToolButton*>& buttons, QWidget* below);
    /// Null if the row has no such widget.
    template <class Widget>
    Widget* findInButtons(QTreeWidgetItem* row) const {
        const QWidget* holder = itemWidget(row, ButtonColumn);
        return holder ? holder->findChild<Widget*>() : nullptr;
    }
    /// Sizes the columns after the last addRow(). If `leftOut` is above 0, a last row says so.
    void finishRows(qsizetype leftOut);

private:
    enum Column { TitleColumn, SentenceColumn, ButtonColumn, ColumnCount };
};

/// A small button with an icon and a text. `explanation` is its tooltip.
QToolButton* chipButton(const QString& iconName, const QString& text, const QString& explanation);

} // namespace statewick
