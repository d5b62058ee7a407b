#pragma once

#include <QFrame>
#include <QIcon>

#include <functional>

class QLabel;
class QTreeWidget;

namespace statewick {

/// A message and a list of things to pick, beneath a field. It lies in the field's window and never takes the
/// focus, so that typing goes on undisturbed.
class AssistPopup : public QFrame {
    Q_OBJECT

public:
    struct Row {
        QIcon icon;
        QString text;
        QString detail;
        /// The shortcut shown beside the row, such as Tab. May be empty.
        QString key;
        std::function<void()> pick;
    };

    struct Content {
        QIcon mark;
        QString message;
        std::vector<Row> rows;
    };

    explicit AssistPopup(QWidget& field);

    /// Shows the content with no row highlighted, or hides the popup if the content is empty.
    void present(Content content);

    int rowCount() const { return static_cast<int>(m_rows.size()); }
    /// The highlighted row, or -1. choose() highlights a row, and pick() carries it out.
    int chosenRow() const;
    void choose(int row);
    void pick(int row);

protected:
    void paintEvent(QPaintEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void listRows();
    void place();

    QWidget& m_field;
    QWidget* m_notice;
    QLabel* m_mark;
    QLabel* m_message;
    QTreeWidget* m_list;
    std::vector<Row> m_rows;
};

} // namespace statewick
