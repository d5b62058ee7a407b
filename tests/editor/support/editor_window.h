#pragma once

#include "app/desktop/main_window.h"
#include "editor/debugger/simulator.h"
#include "tests/editor/support/on_canvas.h"

#include <QTemporaryDir>

namespace statewick::test {

/// The real window, worked as a user works it: by what is visible, with mouse and keys.
/// Whatever cannot be found aborts the test program.
class EditorWindow {
public:
    enum class Start { WithNewChart, AtStartPage };

    explicit EditorWindow(Start start = Start::WithNewChart);

    MainWindow& window() { return m_window; }
    ChartDocument& document() const { return m_window.current().document(); }
    const Chart& chart() const { return document().chart(); }
    Canvas& canvas() const { return *m_window.current().canvas(); }
    const Machine& machine() const { return m_window.current().simulator().simulation().machine(); }

    /// In a folder that lasts as long as this.
    QString scratchPath(const QString& name) const { return m_folder.filePath(name); }
    /// Writes a chart from chartOf()'s notation, and opens it.
    void openChart(const std::string& members);
    void openExample(const std::string& name);

    /// The visible control with that accessible name, or null.
    QWidget* find(const QString& name) const;
    QWidget& control(const QString& name) const;
    void press(const QString& name);
    void pressToolButton(const QString& id);
    /// Replaces a field's text by typing, and leaves it with Tab.
    void fill(const QString& name, const QString& text);
    void choose(const QString& name, const QString& optionStart);
    /// Types into the popup list that is open, and takes its first entry.
    void pick(const QString& search);
    void addChip(const QString& list, const QString& search);
    void clickRow(const QString& view, const QString& textPart, bool twice = false);
    void shortcut(Qt::Key key, Qt::KeyboardModifiers modifiers = Qt::ControlModifier);

    QPoint stateCentre(const std::string& reference) const;
    void clickState(const std::string& reference, Qt::KeyboardModifiers modifiers = {});
    void clickLabel(int transition);

    /// Waits for the check to catch up, and gives the codes of the errors and warnings.
    std::vector<std::string> problemCodes();
    /// Each top-level row, with its cells joined by " | ".
    QStringList rowsOf(const QString& view) const;
    /// Whether a visible label has this in its text.
    bool showsText(const QString& part) const;

    /// Does `open`, and then `answer` in the dialog that it opens. Returns whether one did.
    bool withDialog(const std::function<void()>& open, const std::function<void(QWidget&)>& answer);
    /// Types the path into the file dialog that `open` opens.
    bool withFileDialog(const std::function<void()>& open, const QString& path);
    /// Presses a button in the message box that `open` opens, and returns its text.
    QString withMessage(const std::function<void()>& open, int standardButton);
    /// The same for one box after another. One more than there are buttons is dismissed, and its text
    /// returned.
    QStringList withMessages(const std::function<void()>& open, const QList<int>& standardButtons);

private:
    void clickWidget(QWidget& widget);
    /// `answer` returns whether to wait for another dialog.
    void answerDialogs(const std::function<void()>& open, const std::function<bool(QWidget&)>& answer);

    QTemporaryDir m_folder;
    MainWindow m_window;
};

} // namespace statewick::test
