#include "tests/editor/assist/writing_rig.h"
#include "tests/support/charts.h"
#include "tests/support/suite.h"

#include <QAbstractButton>
#include <QSignalSpy>

using namespace statewick;
using namespace statewick::test;

class MendingTest : public QObject {
    Q_OBJECT

    static constexpr const char* misspelt =
        "`events`: [`go`], `states`: [{`name`: `Walk`}, {`name`: `Fight`, `kind`: `final`}],"
        "`transitions`: [{`from`: `Walk`, `on`: `go`, `to`: `Fihgt`}]";

private slots:
    void theButtonOnARowMendsInOneStep() {
        EditorWindow editor;
        editor.openChart(misspelt);
        const std::string first = writeChart(editor.chart());
        QCOMPARE(editor.problemCodes(), std::vector<std::string>{"unknown-name"});
        editor.press("Change to Fight");
        QCOMPARE(editor.problemCodes(), std::vector<std::string>{});
        editor.pressToolButton("undo");
        QCOMPARE(writeChart(editor.chart()), first);
    }

    void theKeyOffersEveryFix() {
        EditorWindow editor;
        editor.openChart(misspelt);
        editor.problemCodes();
        const auto answerMenu = [&editor](std::initializer_list<Qt::Key> keys) {
            editor.clickRow("Problems", "there is no state");
            editor.shortcut(Qt::Key_Return, Qt::AltModifier);
            QVERIFY(QApplication::activePopupWidget());
            for (const Qt::Key key : keys) {
                QTest::keyClick(QApplication::activePopupWidget(), key);
            }
            showAndActivate(&editor.window());
        };
        answerMenu({Qt::Key_Escape});
        QCOMPARE(editor.document().undoStack().count(), 0);
        answerMenu({Qt::Key_Down, Qt::Key_Return});
        QCOMPARE(editor.document().undoStack().count(), 1);
        QVERIFY(editor.chart().layout.find(idOf(editor.chart(), "Fihgt")));
    }

    void aButtonThatAnEditHasOvertakenRefuses() {
        EditorWindow editor;
        editor.openChart("`events`: [`a`, `b`], `states`: [{`name`: `A`, `kind`: `final`}]");
        editor.problemCodes();
        auto* button = qobject_cast<QAbstractButton*>(editor.find("Delete a"));
        QVERIFY(button);
        const QSignalSpy refusals(&editor.document(), &ChartDocument::refused);
        // Both come before the next check can report.
        button->click();
        button->click();
        QCOMPARE(refusals.count(), 1);
        QCOMPARE(editor.chart().declared(DeclarationKind::Event).size(), 1U);
    }

    void theInspectorOffersTheSameFixes() {
        EditorWindow editor;
        editor.openChart("`states`: [{`name`: `A`}]");
        editor.clickState("A");
        QCOMPARE(editor.problemCodes(), std::vector<std::string>{"dead-end"});
        editor.control("Problems").hide();
        editor.press("Make it final");
        QCOMPARE(editor.problemCodes(), std::vector<std::string>{});
    }
};

STATEWICK_SUITE(MendingTest)
#include "mending_test.moc"
