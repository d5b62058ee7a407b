#pragma once

#include "core/chart/chart_writer.h"
#include "core/chart/label.h"
#include "editor/widgets/text_field.h"
#include "tests/editor/support/editor_window.h"
#include "tests/editor/support/input.h"

#include <QApplication>
#include <QTest>
#include <QTextBlock>

namespace statewick::test {

/// The window, with a small chart that has something of each kind to name.
struct WritingRig : EditorWindow {
    WritingRig() {
        openChart(R"(`variables`: [{`name`: `health`, `type`: `int`}],
            `events`: [`noise`, {`name`: `hit`, `params`: [{`name`: `damage`, `type`: `int`}]}],
            `states`: [{`name`: `Walk`}, {`name`: `Fight`}],
            `transitions`: [{`from`: `Walk`, `on`: `noise`, `if`: `health > 3`, `to`: `Fight`},
                            {`from`: `Fight`, `on`: `hit`, `if`: `event.damage > 1 and health > 3`, `do`: `health -= 1`, `to`: `Walk`}])");
        firstBytes = writeChart(chart());
    }

    const Transition& transition(int position) const { return *(*chart().transitions)[position]; }
    std::string label(int position) const { return labelText(transition(position)); }

    /// Opens a label on the canvas, with all its text selected.
    void openLabel(int position) {
        doubleClick(canvas().viewport(), rectOn(canvas(), transition(position).id).center());
    }
    static TextField* field() { return qobject_cast<TextField*>(QApplication::focusWidget()); }
    void type(const QString& text) { typeText(&window(), text); }
    void key(Qt::Key key) { shortcut(key, {}); }
    void putCursorIn(const QString& name, int characters) {
        press(name);
        shortcut(Qt::Key_Home);
        for (int count = 0; count < characters; ++count) {
            key(Qt::Key_Right);
        }
    }

    /// Types into the prompt that is open, and presses a key.
    void answer(const QString& text, Qt::Key last = Qt::Key_Return) {
        QWidget* prompt = QApplication::activePopupWidget();
        QVERIFY(prompt);
        QTest::keyClicks(prompt->focusWidget(), text);
        QTest::keyClick(prompt->focusWidget(), last);
        if (!QApplication::activePopupWidget()) {
            showAndActivate(&window());
        }
    }

    /// Of the first line.
    static QList<QTextLayout::FormatRange> formats() {
        return field()->document()->begin().layout()->formats();
    }
    static QStringList underlined() {
        QStringList words;
        for (const QTextLayout::FormatRange& each : formats()) {
            if (each.format.underlineStyle() == QTextCharFormat::WaveUnderline) {
                words.append(field()->text().mid(each.start, each.length));
            }
        }
        return words;
    }

    bool isUntouched() const {
        return writeChart(chart()) == firstBytes && document().undoStack().index() == 0;
    }
    bool undoesInOneStep() {
        const bool hasOneStep = document().undoStack().index() == 1;
        pressToolButton("undo");
        return hasOneStep && isUntouched();
    }

    std::string firstBytes;
};

} // namespace statewick::test
