#include "app/desktop/example_gallery.h"
#include "tests/editor/support/editor_window.h"
#include "tests/editor/support/input.h"
#include "tests/support/charts.h"
#include "tests/support/suite.h"

#include <QApplication>
#include <QDockWidget>
#include <QMenuBar>

using namespace statewick;
using namespace statewick::test;

class StartPageTest : public QObject {
    Q_OBJECT

    static void listEnabled(const QList<QAction*>& actions, QStringList& ids) {
        for (const QAction* action : actions) {
            if (action->menu()) {
                listEnabled(action->menu()->actions(), ids);
            } else if (action->isEnabled() && (action->isCheckable() || !action->objectName().isEmpty())) {
                ids.append(action->objectName());
            }
        }
    }

    static QList<QRect> visibleDocks(EditorWindow& editor) {
        QCoreApplication::processEvents();
        QList<QRect> places;
        for (const QDockWidget* dock : editor.window().findChildren<QDockWidget*>()) {
            if (dock->isVisible()) {
                places.append(dock->geometry());
            }
        }
        return places;
    }

    static void tabTo(EditorWindow& editor, const QString& name) {
        for (int presses = 0; presses < 5 && !editor.control(name).hasFocus(); ++presses) {
            editor.shortcut(Qt::Key_Tab, {});
        }
        QVERIFY(editor.control(name).hasFocus());
    }

private slots:
    void withNoChartOnlyWhatNeedsNoneIsOffered() {
        EditorWindow editor;
        editor.shortcut(Qt::Key_W);
        QVERIFY(editor.control("New chart").hasFocus());
        QVERIFY(visibleDocks(editor).isEmpty());
        QStringList enabled;
        listEnabled(editor.window().menuBar()->actions(), enabled);
        QCOMPARE(enabled.join(' '),
                 "new new-world open quit paste theme-system theme-light theme-dark "
                 "game project open-folder make-project search-project manual commands shortcuts about");

        editor.shortcut(Qt::Key_Return, {});
        QVERIFY(editor.canvas().hasFocus());
        QCOMPARE(visibleDocks(editor).size(), 2);
        QVERIFY(editor.window().findChild<QAction*>("simulate")->isEnabled());
    }

    void theDocksComeBackAsTheyWere() {
        EditorWindow editor(EditorWindow::Start::AtStartPage);
        editor.press("New chart");
        const QList<QDockWidget*> docks = editor.window().findChildren<QDockWidget*>();
        docks[0]->close();
        editor.window().resizeDocks({docks[1]}, {333}, Qt::Horizontal);
        const QList<QRect> before = visibleDocks(editor);
        QCOMPARE(before.front().width(), 333);
        editor.shortcut(Qt::Key_W);
        editor.shortcut(Qt::Key_N);
        QCOMPARE(visibleDocks(editor), before);
    }

    void everyExampleGetsAPictureOrIsAModule() {
        EditorWindow editor(EditorWindow::Start::AtStartPage);
        const auto& gallery = dynamic_cast<QListWidget&>(editor.control("Examples"));
        std::vector<std::string> shown;
        for (int row = 0; row < gallery.count(); ++row) {
            const QListWidgetItem& tile = *gallery.item(row);
            const QString name = QFileInfo(tile.data(ExampleGallery::PathRole).toString()).fileName();
            if (name.isEmpty()) {
                continue;
            }
            shown.push_back(sourcePath("resources/examples/" + name.toStdString()));
            QTRY_VERIFY_WITH_TIMEOUT(tile.data(ExampleGallery::PictureRole).isValid(), 60'000);
            const bool isModule = tile.text() == "Senses" || tile.text() == "Fighter";
            QCOMPARE(tile.data(ExampleGallery::PictureRole).value<QImage>().isNull(), isModule);
        }
        std::ranges::sort(shown);
        QCOMPARE(shown, sourceFiles("resources/examples", ".json"));
    }

    void everyExampleHasANote() {
        for (const std::string& path : sourceFiles("resources/examples", ".fsm.json")) {
            QVERIFY2(readChartFile(path)->chart.layout.noteIds().size() == 1, path.c_str());
        }
    }

    void aHeadingHasARowOfItsOwnAndOpensNothing() {
        EditorWindow editor(EditorWindow::Start::AtStartPage);
        const auto& gallery = dynamic_cast<QListWidget&>(editor.control("Examples"));
        for (const int width : {1366, 700, 1001}) {
            editor.window().resize(width, 700);
            const QListWidgetItem* heading = gallery.findItems("A quest giver", Qt::MatchExactly).front();
            const auto rectAt = [&](int offset) {
                return gallery.visualItemRect(gallery.item(gallery.row(heading) + offset));
            };
            QTRY_VERIFY(rectAt(0).width() <= gallery.viewport()->width() &&
                        rectAt(0).width() > gallery.width() - 40);
            QVERIFY(rectAt(-1).bottom() < rectAt(0).top() && rectAt(0).bottom() < rectAt(1).top());
        }
        editor.clickRow("Examples", "A quest giver");
        QCOMPARE(editor.window().fileCount(), 0);
    }

    void aDoubleClickOnAnExampleOpensItAndDrawsNothing() {
        EditorWindow editor(EditorWindow::Start::AtStartPage);
        editor.clickRow("Examples", "Boss", true);
        QCOMPARE(editor.window().current().document().title(), "boss.fsm.json");
        QCOMPARE(editor.document().undoStack().count(), 0);
        doubleClick(editor.canvas().viewport(), {12, 60});
        QCOMPARE(editor.document().undoStack().count(), 1);
    }

    void theKeyboardAloneOpensAnExampleAFileAndARecentFile() {
        EditorWindow editor(EditorWindow::Start::AtStartPage);
        tabTo(editor, "Examples");
        editor.shortcut(Qt::Key_Right, {});
        editor.shortcut(Qt::Key_Return, {});
        QCOMPARE(editor.window().current().document().title(), "hero.fsm.json");
        editor.shortcut(Qt::Key_W);

        tabTo(editor, "Open…");
        const std::string raft = example("raft").path;
        QVERIFY(editor.withFileDialog([&] { editor.shortcut(Qt::Key_Return, {}); },
                                      QString::fromStdString(raft)));
        editor.shortcut(Qt::Key_W);

        QCOMPARE(editor.rowsOf("Recent files").mid(0, 2), (QStringList{"raft.fsm.json", "hero.fsm.json"}));
        tabTo(editor, "Recent files");
        editor.shortcut(Qt::Key_Return, {});
        QCOMPARE(editor.document().path(), raft);
    }
};

STATEWICK_SUITE(StartPageTest)
#include "start_page_test.moc"
