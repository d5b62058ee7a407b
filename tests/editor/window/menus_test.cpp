#include "app/desktop/preferences.h"
#include "editor/gestures/workbench.h"
#include "editor/theme/icons.h"
#include "editor/theme/theme.h"
#include "tests/editor/support/editor_window.h"
#include "tests/editor/support/input.h"
#include "tests/support/suite.h"

#include <QApplication>
#include <QDockWidget>
#include <QMenuBar>
#include <QScopeGuard>
#include <QTreeWidget>

using namespace statewick;
using namespace statewick::test;

class MenusTest : public QObject {
    Q_OBJECT

    static void listMnemonicClashes(const QList<QAction*>& actions, QStringList& clashes) {
        QHash<QKeySequence, QString> holders;
        for (const QAction* action : actions) {
            const QKeySequence mnemonic = QKeySequence::mnemonic(action->text());
            if (!mnemonic.isEmpty() && holders.contains(mnemonic)) {
                clashes.append(holders[mnemonic] + " and " + action->text());
            }
            holders.insert(mnemonic, action->text());
            if (action->menu()) {
                listMnemonicClashes(action->menu()->actions(), clashes);
            }
        }
    }

    static QStringList shownRows(const QWidget& sheet) {
        QStringList rows;
        for (QTreeWidget* list : sheet.findChildren<QTreeWidget*>()) {
            for (QTreeWidgetItemIterator row(list, QTreeWidgetItemIterator::NotHidden); *row; ++row) {
                if ((*row)->parent()) {
                    rows.append((*row)->text(0) + " | " + (*row)->text(1));
                }
            }
        }
        return rows;
    }

    static void runCommand(EditorWindow& editor, const QString& words) {
        editor.shortcut(Qt::Key_K);
        editor.pick(words);
    }

private slots:
    void aCommandOnWhatIsNoLongerShownIsDisabled() {
        EditorWindow editor;
        editor.openChart("`states`: [{`name`: `A`}, {`name`: `B`, `id`: `b`, `states`: [{`name`: `C`}]}]");
        editor.clickState("A");
        const QAction& moveInto = *editor.window().findChild<QAction*>("move-into");
        QVERIFY(moveInto.isEnabled());
        editor.canvas().bench().live.setPage("b");
        QVERIFY(!moveInto.isEnabled());
    }

    void thePaletteShowsWhatCannotBeDoneNowButDoesNotDoIt() {
        EditorWindow editor;
        editor.openChart("`states`: [{`name`: `A`}]");
        editor.shortcut(Qt::Key_K);
        QWidget* popup = QApplication::activePopupWidget();
        typeText(popup, "ungroup");
        const QTreeWidgetItem* first = popup->findChild<QTreeWidget*>()->topLevelItem(0);
        QVERIFY(first->text(0).contains("Ungroup") && first->isDisabled());
        pressKey(popup, Qt::Key_Return);
        QCOMPARE(QApplication::activePopupWidget(), popup);
        popup->close();
    }

    void noTwoActionsShareAKey() {
        EditorWindow editor;
        QHash<QKeySequence, QString> holders;
        for (const QAction* menu : editor.window().menuBar()->actions()) {
            holders.insert(QKeySequence::mnemonic(menu->text()), menu->text());
        }
        QStringList clashes;
        for (const QAction* action : editor.window().findChildren<QAction*>()) {
            for (const QKeySequence& keys : action->shortcuts()) {
                if (holders.contains(keys) || keys.toString().isEmpty()) {
                    clashes.append(keys.toString() + ": " + holders[keys] + " and " + action->text());
                }
                holders.insert(keys, action->text());
            }
        }
        QVERIFY(holders.size() > 40);
        QCOMPARE(clashes.join("; "), "");
    }

    void noMenuHasAMnemonicTwice() {
        EditorWindow editor;
        QStringList clashes;
        listMnemonicClashes(editor.window().menuBar()->actions(), clashes);
        QCOMPARE(clashes.join("; "), "");
    }

    void theSheetListsEveryKeyAndIsSearched() {
        EditorWindow editor(EditorWindow::Start::AtStartPage);
        editor.window().findChild<QAction*>("about")->setShortcut(QKeySequence("Ctrl+Alt+F12"));
        QStringList all;
        QStringList found;
        QSize size;
        QVERIFY(editor.withDialog([&] { editor.shortcut(Qt::Key_Slash); },
                                  [&](QWidget& sheet) {
                                      all = shownRows(sheet);
                                      size = sheet.frameSize();
                                      typeText(&sheet, "f12 HELP");
                                      found = shownRows(sheet);
                                      pressKey(&sheet, Qt::Key_Escape);
                                  }));
        QCOMPARE(found, QStringList{"About Statewick | Ctrl+Alt+F12"});
        QVERIFY(size.width() <= 1366 && size.height() <= 700);
        for (const QAction* action : editor.window().findChildren<QAction*>()) {
            for (const QKeySequence& keys : action->shortcuts()) {
                QVERIFY2(!all.filter(keys.toString(QKeySequence::NativeText)).isEmpty(),
                         qPrintable(action->text()));
            }
        }
        QVERIFY(all.contains("Add a transition | Ins or Ctrl+Return"));
        QVERIFY(all.contains("Add a state | Double-click the canvas"));
    }

    void aThemeAppliesAtOnceAndIsRemembered() {
        const auto restore = qScopeGuard([before = chosenTheme()] { chooseTheme(before); });
        EditorWindow editor;
        editor.openExample("guard");
        runCommand(editor, "theme light");
        const QIcon mark = icon("final", theme().error);
        const QColor lightRed = colourNamed("red");
        const auto colourIn = [&editor](const QWidget& widget, QPoint at) {
            return editor.window().grab().toImage().pixelColor(widget.mapTo(&editor.window(), at));
        };
        const QWidget& outline = editor.control("Outline");
        QCOMPARE(colourIn(outline, outline.rect().bottomLeft()), lightTheme().panel);

        runCommand(editor, "theme dark");
        QCOMPARE(colourIn(outline, outline.rect().bottomLeft()), darkTheme().panel);
        QVERIFY(colourIn(editor.canvas(), {3, editor.canvas().height() / 2}).lightness() < 80);
        QCOMPARE(editor.control("Name").palette().text().color(), darkTheme().text);
        QCOMPARE(mark.pixmap(QSize(48, 48), 1.0).toImage().pixelColor(24, 24), darkTheme().error);
        QVERIFY(colourNamed("red") != lightRed);

        chooseTheme(ThemeChoice::Light);
        restoreThemeChoice();
        QVERIFY(theme().isDark);
        runCommand(editor, "theme system");
        QVERIFY(chosenTheme() == ThemeChoice::System);
    }

    void theDocksCanBeReset() {
        EditorWindow editor;
        const QRect canvas = editor.control("Canvas").parentWidget()->geometry();
        QVERIFY(canvas.width() * canvas.height() > 0.4 * editor.window().width() * editor.window().height());
        const QList<QDockWidget*> docks = editor.window().findChildren<QDockWidget*>();
        editor.window().addDockWidget(Qt::TopDockWidgetArea, docks[0]);
        editor.window().resizeDocks({docks[1]}, {500}, Qt::Horizontal);
        docks[2]->close();
        QVERIFY(editor.control("Canvas").parentWidget()->geometry() != canvas);
        runCommand(editor, "reset docks");
        QCOMPARE(editor.control("Canvas").parentWidget()->geometry(), canvas);
    }

    void theWindowFitsASmallScreenAtTwiceTheScale() {
        const QSize screen(1366 / 2, 720 / 2);
        EditorWindow editor(EditorWindow::Start::AtStartPage);
        editor.window().resize(screen);
        editor.openExample("guard");
        editor.shortcut(Qt::Key_6, Qt::AltModifier);
        for (const char* name : {"Canvas", "Transitions", "Matrix", "Move down", "Name"}) {
            const QWidget& control = editor.control(name);
            const QRect place(control.mapTo(&editor.window(), QPoint()), control.size());
            QVERIFY2(editor.window().rect().contains(place), name);
        }
        QCOMPARE(editor.window().size(), screen);
        QVERIFY(editor.canvas().width() > screen.width() / 2);
    }

    void keysGoRoundTheTabs() {
        EditorWindow editor;
        for (const char* name : {"boss", "guard", "mob"}) {
            editor.openExample(name);
        }
        editor.press("Name");
        editor.shortcut(Qt::Key_Tab);
        QCOMPARE(editor.window().current().document().title(), "boss.fsm.json");
        editor.shortcut(Qt::Key_PageDown);
        QCOMPARE(editor.window().current().document().title(), "guard.fsm.json");
        editor.shortcut(Qt::Key_PageUp);
        editor.shortcut(Qt::Key_Backtab, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(editor.window().current().document().title(), "mob.fsm.json");
        QVERIFY(editor.canvas().hasFocus());
    }

    void keysGoToEachPanelEvenIfItIsClosed() {
        EditorWindow editor;
        editor.openChart("`states`: [{`name`: `A`}, {`name`: `Unreached`}]");
        QVERIFY(!editor.problemCodes().empty());
        for (QDockWidget* dock : editor.window().findChildren<QDockWidget*>()) {
            dock->close();
        }
        const auto focusAfter = [&editor](Qt::Key key) {
            editor.shortcut(key, Qt::AltModifier);
            return QApplication::focusWidget()->accessibleName();
        };
        QCOMPARE(focusAfter(Qt::Key_2), "Outline");
        QCOMPARE(focusAfter(Qt::Key_3), "Name");
        editor.clickState("A");
        QCOMPARE(focusAfter(Qt::Key_3), "Name");
        QCOMPARE(focusAfter(Qt::Key_4), "Problems");
        QCOMPARE(focusAfter(Qt::Key_6), "Transitions");
        QCOMPARE(focusAfter(Qt::Key_1), "Canvas");
        editor.shortcut(Qt::Key_F5, {});
        QCOMPARE(focusAfter(Qt::Key_5), "Event log");
    }
};

STATEWICK_SUITE(MenusTest)
#include "menus_test.moc"
