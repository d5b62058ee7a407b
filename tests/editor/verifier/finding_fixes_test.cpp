#include "tests/editor/verifier/verifier_rig.h"
#include "tests/support/suite.h"

#include <QStatusBar>

using namespace statewick;
using namespace statewick::test;

class FindingFixesTest : public QObject {
    Q_OBJECT

    const std::string m_queue = "tests/fixtures/verdicts/serve-queue.fsm.json";

    static void verifyMendedInOneStep(VerifierRig& rig, const Chart& before) {
        rig.settle();
        QVERIFY(rig.showsText("Proven"));
        QCOMPARE(rig.document().undoStack().index(), 1);
        rig.pressToolButton("undo");
        rig.settle();
        QVERIFY(rig.chart() == before);
        QVERIFY(rig.showsText("Something can go wrong"));
    }

private slots:
    void eachKindIsOneUndoStep() {
        for (const auto& [chart, fix] :
             {std::pair(m_queue, "Say that serveNext changes queueLength"),
              {"tests/fixtures/verdicts/set-runs-away.fsm.json", "Make hp a constant"},
              {"`events`: [`a`], `states`: [{`name`: `A`}, {`name`: `B`}],"
               "`transitions`: [{`from`: `A`, `on`: `a`, `to`: `B`}]",
               "Let B stay for ever"}}) {
            VerifierRig rig(chart);
            const Chart before = rig.chart();
            rig.press(fix);
            verifyMendedInOneStep(rig, before);
        }
    }

    void altEnterOnTheRowAppliesIt() {
        VerifierRig rig(m_queue);
        const Chart before = rig.chart();
        rig.clickRow("Findings", "microsteps");
        rig.shortcut(Qt::Key_Return, Qt::AltModifier);
        verifyMendedInOneStep(rig, before);
    }

    void aSubjectOfAnotherFileIsLeftAlone() {
        const QTemporaryDir folder;
        const auto including = [&](const std::string& path) {
            return "`states`: [{`name`: `Part`, `chart`: `" +
                   writeScratch(folder, "part.fsm.json", bytesOf(sourcePath(path))) + "`}]";
        };
        for (const auto& [path, fix] :
             {std::pair(m_queue, "Say that serveNext changes queueLength"),
              {"tests/fixtures/verdicts/set-runs-away.fsm.json", "Make hp a constant"},
              {"resources/manual/flawed/quest-giver.fsm.json", "Let ty stay for ever"}}) {
            VerifierRig rig(including(path));
            rig.press(fix);
            VERIFY_CONTAINS(rig.window().statusBar()->currentMessage().toStdString(),
                            "is declared in part.fsm.json");
            QCOMPARE(rig.document().undoStack().index(), 0);
        }
    }
};

STATEWICK_SUITE(FindingFixesTest)
#include "finding_fixes_test.moc"
