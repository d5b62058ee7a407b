#include "editor/widgets/long_work.h"
#include "tests/editor/support/editor_window.h"
#include "tests/editor/support/input.h"
#include "tests/support/charts.h"
#include "tests/support/suite.h"

#include <QApplication>
#include <QMenu>
#include <QPointer>
#include <QTabBar>
#include <QTabWidget>
#include <QThread>

using namespace statewick;
using namespace statewick::test;

/// When what had the keyboard goes away, the canvas gets it, and never a button.
class FocusTest : public QObject {
    Q_OBJECT

    static void clickTab(EditorWindow& editor, int tab) {
        QTabBar* tabs = editor.window().centralWidget()->findChild<QTabWidget*>()->tabBar();
        click(tabs, tabs->tabRect(tab).center());
    }

    static QString focused(const EditorWindow& editor) {
        const QWidget* widget = QApplication::focusWidget();
        if (widget == &editor.canvas()) {
            return "the canvas";
        }
        return widget ? widget->metaObject()->className() + (' ' + widget->accessibleName()) : "nothing";
    }

    static void workPastTheQuietTime(const WorkProgress& /*progress*/) {
        QThread::msleep((quietWorkTime + progressPollTime).count());
    }

private slots:
    void theCanvasGetsTheKeyboard_data() {
        QTest::addColumn<QString>("field");
        QTest::addColumn<QString>("way");
        for (const char* field : {"", "Name", "Note"}) {
            for (const char* way : {"click a tab", "Ctrl+Tab", "close a tab", "simulate and design"}) {
                QTest::addRow("%s, from %s", way, *field ? field : "the canvas") << field << way;
            }
        }
    }

    void theCanvasGetsTheKeyboard() {
        QFETCH(QString, field);
        QFETCH(QString, way);
        EditorWindow editor(EditorWindow::Start::AtStartPage);
        editor.openExample("raft");
        editor.clickState("Beach");
        editor.openChart("`states`: [{`name`: `A`}, {`name`: `B`}]");
        editor.clickState("B");
        if (!field.isEmpty()) {
            editor.press(field);
        }
        if (way == "click a tab") {
            clickTab(editor, 0);
        } else if (way == "Ctrl+Tab") {
            editor.shortcut(Qt::Key_Tab);
        } else if (way == "close a tab") {
            editor.shortcut(Qt::Key_W);
        } else {
            editor.shortcut(Qt::Key_F5, {});
            QCOMPARE(focused(editor), "the canvas");
            editor.shortcut(Qt::Key_F5, Qt::ShiftModifier);
        }
        QCOMPARE(focused(editor), "the canvas");
        const Chart before = editor.chart();
        editor.shortcut(Qt::Key_Space, {});
        QVERIFY(editor.chart() == before);
    }

    void aFormThatGoesLeavesTheKeyboardWithTheCanvas() {
        EditorWindow editor;
        editor.openChart("`states`: [{`name`: `A`}, {`name`: `B`}]");
        editor.clickState("A");
        editor.press("Note");
        editor.document().select({Element::state(idOf(editor.chart(), "B"))});
        QCOMPARE(focused(editor), "the canvas");
    }

    void theKeyboardComesBackFromADialogThatEndsBeforeItIsActive() {
        /// Stands for a machine so busy that showing the dialog outlasts the work.
        class Stall : public QObject {
            bool eventFilter(QObject* watched, QEvent* event) override {
                if (event->type() == QEvent::Show && watched->objectName() == progressDialogName) {
                    QThread::msleep(4 * progressPollTime.count());
                }
                return false;
            }
        } stall;
        EditorWindow editor;
        QCoreApplication::instance()->installEventFilter(&stall);
        QVERIFY(waitForWork(editor.window(), {}, workPastTheQuietTime));
        editor.shortcut(Qt::Key_6, Qt::AltModifier);
        QVERIFY(editor.find("Matrix"));
    }

    void aMenuOutlivesTheSlowCommandThatItRuns() {
        EditorWindow editor;
        const QPointer<QMenu> menu = new QMenu(&editor.window());
        menu->setAttribute(Qt::WA_DeleteOnClose);
        bool hasOutlivedIt = false;
        QAction* command = menu->addAction("Slow", [&] {
            waitForWork(editor.window(), {}, workPastTheQuietTime);
            hasOutlivedIt = menu;
        });
        menu->popup(editor.window().geometry().center());
        // Within a loop, as in the program. Outside any, newer versions of Qt free it at the first chance.
        QEventLoop loop;
        QTimer::singleShot(0, &loop, [&] {
            click(menu, menu->actionGeometry(command).center());
            loop.quit();
        });
        loop.exec();
        QVERIFY(hasOutlivedIt);
    }
};

STATEWICK_SUITE(FocusTest)
#include "focus_test.moc"
