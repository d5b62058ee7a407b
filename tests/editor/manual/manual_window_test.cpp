#include "tests/editor/support/editor_window.h"
#include "tests/editor/support/input.h"
#include "tests/support/suite.h"

#include <QApplication>
#include <QListWidget>
#include <QScrollBar>
#include <QTextBrowser>

using namespace statewick;
using namespace statewick::test;

class ManualWindowTest : public QObject {
    Q_OBJECT

    static QTextBrowser& openManual(EditorWindow& editor) {
        editor.shortcut(Qt::Key_F1, {});
        auto& page = *editor.window().findChild<QTextBrowser*>("manualPage");
        showAndActivate(page.window());
        return page;
    }

    static void clickLink(QTextBrowser& page, const QString& text) {
        QTextCursor link = page.document()->find(text, 0, QTextDocument::FindCaseSensitively);
        link.setPosition(link.selectionStart() + 2);
        page.setTextCursor(link);
        click(page.viewport(), page.cursorRect(link).center());
    }

private slots:
    void itOpensAtThePageForWhatIsShown() {
        EditorWindow editor(EditorWindow::Start::AtStartPage);
        QCOMPARE(openManual(editor).source().fileName(), "contents.md");
        EditorWindow running;
        running.openExample("guard");
        running.pressToolButton("simulate");
        QCOMPARE(openManual(running).source().fileName(), "debugger.md");
    }

    void theStartPageLeadsToTheFirstNpc() {
        EditorWindow editor(EditorWindow::Start::AtStartPage);
        editor.press("Your first NPC, in ten minutes");
        QCOMPARE(editor.window().findChild<QTextBrowser*>("manualPage")->source().fileName(), "first-npc.md");
    }

    void aLinkLeadsToItsHeadingAndBackReturns() {
        EditorWindow editor;
        QTextBrowser& page = openManual(editor);
        clickLink(page, "fixes the problem");
        QCOMPARE(page.source().fileName(), "writing.md");
        QCOMPARE(page.window()->findChild<QListWidget*>()->currentItem()->text(), "Writing");
        QVERIFY(page.verticalScrollBar()->value() > 0);
        QVERIFY(page.viewport()->rect().contains(page.cursorRect(page.document()->find("Fixing problems"))));
        pressKey(&page, Qt::Key_Left, Qt::AltModifier);
        QTRY_COMPARE(page.source().fileName(), "editor.md");
    }

    void aSearchKeepsThePagesWithEveryWord() {
        EditorWindow editor;
        QTextBrowser& page = openManual(editor);
        typeText(&page, "mcs recurse");
        QTRY_COMPARE(page.source().fileName(), "runtime-csharp.md");
        QCOMPARE(page.textCursor().selectedText(), "mcs");
        const auto& contents = *page.window()->findChild<QListWidget*>();
        QCOMPARE(contents.currentItem()->text(), "The C# runtime");
        QVERIFY(contents.isRowHidden(0));
    }

    void aPictureIsScaledToFit() {
        EditorWindow editor;
        QTextBrowser& page = openManual(editor);
        page.setSource(page.source().resolved(QUrl("debugger.md")));
        const auto shown = page.document()
                               ->resource(QTextDocument::ImageResource, QUrl("pictures/debugger.png"))
                               .value<QImage>();
        QVERIFY(shown.width() > page.width() / 2 && shown.width() < page.viewport()->width());
    }

    void theEditorsKeysDoNothingInIt() {
        EditorWindow editor;
        QTextBrowser& page = openManual(editor);
        pressKey(&page, Qt::Key_N, Qt::ControlModifier);
        QCOMPARE(editor.window().fileCount(), 1);
    }
};

STATEWICK_SUITE(ManualWindowTest)
#include "manual_window_test.moc"
