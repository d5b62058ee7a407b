#pragma once

#include "core/base/result.h"

#include <QPlainTextEdit>

namespace statewick {

/// The text of a scenario, with line numbers, and a mark on each line that fails.
class ScenarioEdit : public QPlainTextEdit {
    Q_OBJECT

public:
    ScenarioEdit();

    /// The marks move with their lines as the text is edited.
    void markFailures(const std::vector<Error>& failures);
    /// The failure of the line that the cursor is in, or else the first, with its line. Empty if there is
    /// none.
    QString failureText() const;
    void goToFirstFailure();

signals:
    void savingWanted();

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Mark {
        QTextCursor place;
        QString message;
    };

    const Mark* markOf(const QTextBlock& line) const;
    bool isSaving(const QKeyEvent& key) const;
    void placeGutter();
    void paintGutter();

    QWidget* m_gutter;
    std::vector<Mark> m_marks;
};

} // namespace statewick
