#include "tests/editor/support/editor_window.h"
#include "app/desktop/example_catalogue.h"

#include "core/files/write_file.h"
#include "editor/widgets/long_work.h"
#include "editor/widgets/stored_preferences.h"
#include "tests/editor/support/input.h"
#include "tests/support/charts.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QScrollArea>
#include <QTest>
#include <QTimer>
#include <QToolBar>

#include <algorithm>

namespace statewick::test {
namespace {

template <class T>
T& found(T* thing, const QString& what) {
    if (!thing) {
        qFatal("Cannot find %s", qPrintable(what));
    }
    return *thing;
}

/// Lets layouts, deferred deletions and queued signals take effect.
void settleWidgets() {
    for (int round = 0; round < 3; ++round) {
        QCoreApplication::processEvents();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
}

/// The first check may open the problems and fit the chart again, which must not come between aiming and
/// clicking. A chart that takes long to check is left to it.
void openAndSettle(MainWindow& window, const QString& path) {
    window.openFile(path);
    if (auto* chart = qobject_cast<OpenChart*>(window.currentFile())) {
        std::ignore = QTest::qWaitFor([chart] { return chart->check().isCurrent(); }, 5'000);
    }
    settleWidgets();
}

QString answerMessage(QWidget& dialog, int standardButton) {
    auto& box = found(qobject_cast<QMessageBox*>(&dialog), "a message box");
    QString text = box.text();
    if (standardButton == QMessageBox::NoButton) {
        pressKey(&box, Qt::Key_Escape);
    } else {
        const QWidget& button = found(box.button(static_cast<QMessageBox::StandardButton>(standardButton)),
                                      "the button to answer with: " + text);
        click(&box, button.mapTo(&box, button.rect().center()));
    }
    return text;
}

} // namespace

EditorWindow::EditorWindow(Start start) {
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    // The usual port may be another test's, or a developer's own editor's.
    storedPreferences().setValue("game/port", 0);
    if (start == Start::WithNewChart) {
        m_window.newChart();
    }
    showAndActivate(&m_window);
}

void EditorWindow::openChart(const std::string& members) {
    const QString path = scratchPath("chart.fsm.json");
    QVERIFY(!writeFile(path.toStdString(), withQuotes("{`statewick`: 2, " + members + "}")));
    openAndSettle(m_window, path);
}

void EditorWindow::openExample(const std::string& name) {
    openAndSettle(m_window, examplesFolder() + '/' + QString::fromStdString(name) + ".fsm.json");
}

QWidget* EditorWindow::find(const QString& name) const {
    settleWidgets();
    for (QWidget* widget : m_window.findChildren<QWidget*>()) {
        if (widget->isVisible() && widget->accessibleName() == name) {
            return widget;
        }
    }
    return nullptr;
}

QWidget& EditorWindow::control(const QString& name) const {
    return found(find(name), name);
}

void EditorWindow::clickWidget(QWidget& widget) {
    for (QWidget* outer = widget.parentWidget(); outer; outer = outer->parentWidget()) {
        if (auto* scroll = qobject_cast<QScrollArea*>(outer)) {
            scroll->ensureWidgetVisible(&widget);
        }
    }
    const bool isCheckBox = qobject_cast<QCheckBox*>(&widget) != nullptr;
    // The click may delete the widget, so it is aimed through the window.
    click(&m_window,
          widget.mapTo(&m_window, isCheckBox ? QPoint(7, widget.height() / 2) : widget.rect().center()));
    settleWidgets();
}

void EditorWindow::press(const QString& name) {
    clickWidget(control(name));
}

void EditorWindow::pressToolButton(const QString& id) {
    clickWidget(found(
        m_window.findChild<QToolBar*>("toolbar")->widgetForAction(m_window.findChild<QAction*>(id)), id));
}

void EditorWindow::fill(const QString& name, const QString& text) {
    press(name);
    shortcut(Qt::Key_A);
    if (text.isEmpty()) {
        shortcut(Qt::Key_Backspace, {});
    }
    const QStringList lines = text.split('\n');
    for (qsizetype line = 0; line < lines.size(); ++line) {
        if (line > 0) {
            shortcut(Qt::Key_Return, {});
        }
        typeText(&m_window, lines[line]);
    }
    shortcut(Qt::Key_Tab, {});
}

void EditorWindow::choose(const QString& name, const QString& optionStart) {
    auto& box = found(qobject_cast<QComboBox*>(&control(name)), name);
    const int wanted = box.findText(optionStart, Qt::MatchStartsWith);
    QVERIFY(wanted >= 0);
    clickWidget(box);
    QAbstractItemView* list = box.view();
    QTest::keyClick(list, Qt::Key_Home);
    for (int row = 0; row < wanted; ++row) {
        QTest::keyClick(list, Qt::Key_Down);
    }
    QTest::keyClick(list, Qt::Key_Return);
    showAndActivate(&m_window);
    settleWidgets();
}

void EditorWindow::addChip(const QString& list, const QString& search) {
    press("Add to " + list);
    pick(search);
}

void EditorWindow::pick(const QString& search) {
    auto& field = found(found(QApplication::activePopupWidget(), "the popup").findChild<QLineEdit*>(),
                        "its search field");
    QTest::keyClicks(&field, search);
    QTest::keyClick(&field, Qt::Key_Return);
    showAndActivate(&m_window);
    settleWidgets();
}

void EditorWindow::clickRow(const QString& name, const QString& textPart, bool twice) {
    auto& view = found(qobject_cast<QAbstractItemView*>(&control(name)), name);
    const QAbstractItemModel& model = *view.model();
    for (int column = 0; column < model.columnCount(); ++column) {
        const QModelIndexList rows =
            model.match(model.index(0, column), Qt::DisplayRole, textPart, 1,
                        Qt::MatchContains | Qt::MatchCaseSensitive | Qt::MatchRecursive);
        if (rows.isEmpty()) {
            continue;
        }
        view.scrollTo(rows.front());
        const QPoint at = view.viewport()->mapTo(&m_window, view.visualRect(rows.front()).center());
        if (twice) {
            doubleClick(&m_window, at);
        } else {
            click(&m_window, at);
        }
        return settleWidgets();
    }
    qFatal("%s has no row with %s", qPrintable(name), qPrintable(textPart));
}

void EditorWindow::shortcut(Qt::Key key, Qt::KeyboardModifiers modifiers) {
    pressKey(&m_window, key, modifiers);
    settleWidgets();
}

QPoint EditorWindow::stateCentre(const std::string& reference) const {
    const QRect card = rectOn(canvas(), idOf(chart(), reference));
    return {card.center().x(), card.top() + std::min(card.height() / 2, 12)};
}

void EditorWindow::clickState(const std::string& reference, Qt::KeyboardModifiers modifiers) {
    click(canvas().viewport(), stateCentre(reference), modifiers);
    settleWidgets();
}

void EditorWindow::clickLabel(int transition) {
    click(canvas().viewport(), rectOn(canvas(), (*chart().transitions)[transition]->id).center());
    settleWidgets();
}

std::vector<std::string> EditorWindow::problemCodes() {
    const LiveCheck& check = m_window.current().check();
    if (!QTest::qWaitFor([&check] { return check.isCurrent(); }, 60'000)) {
        qFatal("The check never finished");
    }
    std::vector<std::string> codes;
    for (const Problem& problem : check.latest().problems) {
        if (problem.severity() != Severity::Hint) {
            codes.emplace_back(wordFor(problem.code));
        }
    }
    return codes;
}

QStringList EditorWindow::rowsOf(const QString& name) const {
    const QAbstractItemModel& model = *found(qobject_cast<QAbstractItemView*>(&control(name)), name).model();
    QStringList rows;
    for (int row = 0; row < model.rowCount(); ++row) {
        QStringList cells;
        for (int column = 0; column < model.columnCount(); ++column) {
            cells.append(model.index(row, column).data().toString());
        }
        rows.append(cells.join(" | "));
    }
    return rows;
}

bool EditorWindow::showsText(const QString& part) const {
    settleWidgets();
    return std::ranges::any_of(m_window.findChildren<QLabel*>(), [&](const QLabel* label) {
        return label->isVisible() && label->text().contains(part);
    });
}

void EditorWindow::answerDialogs(const std::function<void()>& open,
                                 const std::function<bool(QWidget&)>& answer) {
    QTimer watcher;
    QObject::connect(&watcher, &QTimer::timeout, [&] {
        // On a busy machine, any work may take long enough to show its progress.
        if (QWidget* dialog = QApplication::activeModalWidget();
            dialog && dialog->objectName() != progressDialogName) {
            watcher.stop();
            showAndActivate(dialog);
            if (answer(*dialog)) {
                watcher.start();
            }
        }
    });
    watcher.start(5);
    open();
    watcher.stop();
    if (m_window.isVisible()) {
        showAndActivate(&m_window);
    }
}

bool EditorWindow::withDialog(const std::function<void()>& open,
                              const std::function<void(QWidget&)>& answer) {
    bool wasAnswered = false;
    answerDialogs(open, [&](QWidget& dialog) {
        wasAnswered = true;
        answer(dialog);
        return false;
    });
    return wasAnswered;
}

bool EditorWindow::withFileDialog(const std::function<void()>& open, const QString& path) {
    return withDialog(open, [&path](QWidget& dialog) {
        auto& name = found(dialog.findChild<QLineEdit*>("fileNameEdit"), "the file name field");
        // Typing would do this. A file that is still selected counts for more than the text.
        found(dialog.findChild<QAbstractItemView*>("listView"), "the list of files").clearSelection();
        name.setText(path);
        QTest::keyClick(&name, Qt::Key_Return);
    });
}

QString EditorWindow::withMessage(const std::function<void()>& open, int standardButton) {
    QString text;
    withDialog(open, [&](QWidget& dialog) { text = answerMessage(dialog, standardButton); });
    return text;
}

QStringList EditorWindow::withMessages(const std::function<void()>& open, const QList<int>& standardButtons) {
    QStringList texts;
    answerDialogs(open, [&](QWidget& dialog) {
        texts.append(answerMessage(dialog, standardButtons.value(texts.size(), QMessageBox::NoButton)));
        return true;
    });
    return texts;
}

} // namespace statewick::test
