#include "core/files/write_file.h"
#include "editor/debugger/scenario_edit.h"
#include "tests/editor/world/world_rig.h"
#include "tests/support/suite.h"

#include <QMessageBox>

using namespace statewick;
using namespace statewick::test;

namespace {

const std::string wrongLampScenario = "# One flip.\nchart chart.fsm.json\n\nsend flip   # on\n"
                                      "expect in(Off) && uses == 5  # counted\nexpect accepted\n";

} // namespace

/// The real window at its Tests tab.
class ScenarioRig : public WorldRig {
public:
    void openLamp(const std::string& scenario = wrongLampScenario) {
        put("lamp.scenario", scenario);
        openChart("`events`: [`flip`], `variables`: [{`name`: `uses`, `value`: 0}],"
                  "`states`: [{`name`: `Off`}, {`name`: `On`, `entry`: `uses += 1`}],"
                  "`transitions`: [{`pairs`: [[`Off`, `On`], [`On`, `Off`]], `on`: `flip`}]");
        problemCodes();
        showTests();
    }

    void showTests() {
        shortcut(Qt::Key_8, Qt::AltModifier);
        settleScenarios();
    }

    void put(const QString& name, const std::string& bytes) const {
        QVERIFY(!writeFile(scratchPath(name).toStdString(), bytes));
    }

    std::string onDisk(const QString& name = "lamp.scenario") const {
        return bytesOf(scratchPath(name).toStdString());
    }
    ScenarioEdit& edit() const { return dynamic_cast<ScenarioEdit&>(control("Scenario")); }
    std::string shown() const { return edit().toPlainText().toStdString(); }

    void settleScenarios() {
        const TestsPanel& panel = *qobject_cast<RunnableFile*>(window().currentFile())->testsPanel();
        QVERIFY(QTest::qWaitFor([&] { return !panel.runner().isRunning() && !panel.pane().isPlaying(); },
                                60'000));
    }

    void append(const QString& text) {
        press("Scenario");
        shortcut(Qt::Key_End);
        typeText(&window(), text);
        settleScenarios();
    }
};

class ScenarioPaneTest : public QObject {
    Q_OBJECT

private slots:
    void itShowsTheTextAndMarksTheLineThatFails() {
        ScenarioRig rig;
        rig.openLamp();
        QCOMPARE(rig.shown(), wrongLampScenario);
        QCOMPARE(rig.edit().extraSelections().size(), 1);
        QCOMPARE(rig.edit().extraSelections().front().cursor.blockNumber(), 4);
        QCOMPARE(rig.edit().textCursor().blockNumber(), 4);
        QCOMPARE(rig.edit().failureText(),
                 "Line 5: expected in(Off) && uses == 5, but the machine is in On with uses = 1");
        QVERIFY(rig.showsText("Line 5: expected") && !rig.find("Save the scenario"));
    }

    void acceptingCanBeUndoneAndSavesWithTheFilesOwnLineEnds() {
        const auto asOnWindows = [](const std::string& text) {
            return "\xEF\xBB\xBF" + QString::fromStdString(text).replace("\n", "\r\n").toStdString();
        };
        const std::string accepted =
            replaced(wrongLampScenario, "in(Off) && uses == 5", "in(On) && uses == 1");
        ScenarioRig rig;
        rig.openLamp(asOnWindows(wrongLampScenario));
        rig.press("Expect what happens now");
        rig.settleScenarios();
        QCOMPARE(rig.shown(), accepted);
        QCOMPARE(rig.onDisk(), asOnWindows(wrongLampScenario));
        QVERIFY(rig.showsText("It passes with these changes") && rig.edit().extraSelections().isEmpty());
        rig.shortcut(Qt::Key_Z);
        rig.settleScenarios();
        QCOMPARE(rig.shown(), wrongLampScenario);

        rig.press("Expect what happens now");
        rig.press("Save the scenario");
        rig.settleScenarios();
        QCOMPARE(rig.onDisk(), asOnWindows(accepted));
        QCOMPARE(rig.rowsOf("Scenarios"), QStringList{"lamp.scenario | passed"});
        QVERIFY(!QFile::exists(rig.scratchPath("lamp.scenario.orig")) && !rig.document().isModified());
    }

    void aMistakeIsShownWithItsLineAndSavingRunsTheListAgain() {
        ScenarioRig rig;
        rig.openLamp("chart chart.fsm.json\n");
        QVERIFY(rig.showsText("It passes."));
        rig.append("sedn flip");
        QVERIFY(rig.showsText("Line 2: this line cannot be understood") &&
                !rig.find("Expect what happens now"));
        QCOMPARE(rig.rowsOf("Scenarios"), QStringList{"lamp.scenario • | passed"});
        rig.shortcut(Qt::Key_S);
        rig.settleScenarios();
        QCOMPARE(rig.onDisk(), "chart chart.fsm.json\nsedn flip");
        QCOMPARE(rig.rowsOf("Scenarios"), QStringList{"lamp.scenario | fails at line 2"});
    }

    void anEditOutlastsAnotherChoiceAndIsAskedAboutOnClosing() {
        ScenarioRig rig;
        rig.put("other.scenario", "chart chart.fsm.json\n");
        rig.openLamp();
        rig.append("send flip");
        rig.clickRow("Scenarios", "other");
        QCOMPARE(rig.shown(), "chart chart.fsm.json\n");
        rig.clickRow("Scenarios", "lamp");
        QCOMPARE(rig.shown(), wrongLampScenario + "send flip");
        rig.press("Open the scenario in the debugger");
        QCOMPARE(rig.rowsOf("Event log").filter("| flip |").size(), 2);

        const auto close = [&] { rig.shortcut(Qt::Key_W); };
        QCOMPARE(rig.withMessage(close, QMessageBox::Cancel), "Save the changes to lamp.scenario?");
        QCOMPARE(rig.onDisk(), wrongLampScenario);
        rig.withMessage(close, QMessageBox::Save);
        QVERIFY(!rig.window().currentFile());
        QCOMPARE(rig.onDisk(), wrongLampScenario + "send flip");
    }

    void aChangeOnDiskIsFollowedAndNeverOverwritten() {
        const std::string theirs = "chart chart.fsm.json\n# theirs\n";
        ScenarioRig rig;
        rig.openLamp();
        rig.put("lamp.scenario", "chart chart.fsm.json\n");
        QTRY_COMPARE_WITH_TIMEOUT(rig.shown(), "chart chart.fsm.json\n", 60'000);
        rig.append("# mine");
        rig.put("lamp.scenario", theirs);
        const auto save = [&] { rig.press("Save the scenario"); };
        QVERIFY(rig.withMessage(save, QMessageBox::Cancel).startsWith("Another program has changed"));
        rig.settleScenarios();
        QCOMPARE(rig.onDisk(), theirs);
        QCOMPARE(rig.shown(), "chart chart.fsm.json\n# mine");
        rig.withMessage(save, QMessageBox::Save);
        QCOMPARE(rig.onDisk(), "chart chart.fsm.json\n# mine");
        QCOMPARE(rig.onDisk("lamp.scenario.orig"), theirs);

        // To look at their version, and go back to mine, does not lose theirs either.
        rig.append(" again");
        rig.put("lamp.scenario", theirs + "# more");
        rig.press("Go back to the saved scenario");
        QCOMPARE(rig.shown(), theirs + "# more");
        rig.shortcut(Qt::Key_Z);
        save();
        QCOMPARE(rig.onDisk(), "chart chart.fsm.json\n# mine again");
        QCOMPARE(rig.onDisk("lamp.scenario.orig2"), theirs + "# more");
    }

    void anEditOutlastsItsFile() {
        ScenarioRig rig;
        rig.openLamp();
        rig.append("# mine");
        QVERIFY(QFile::remove(rig.scratchPath("lamp.scenario")));
        QTRY_COMPARE_WITH_TIMEOUT(rig.rowsOf("Scenarios"), QStringList{"lamp.scenario • | not saved"},
                                  60'000);
        rig.press("Save the scenario");
        QCOMPARE(rig.onDisk(), wrongLampScenario + "# mine");
    }

    void savingAsksBeforeAScenarioLeavesTheList() {
        ScenarioRig rig;
        rig.openLamp("chart chart.fsm.json");
        rig.append("x");
        QCOMPARE(rig.withMessage([&] { rig.press("Save the scenario"); }, QMessageBox::Cancel),
                 "lamp.scenario has no line 'chart chart.fsm.json', so it will leave this list.");
        QCOMPARE(rig.onDisk(), "chart chart.fsm.json");
    }

    void anExamplesScenarioIsNotSaved() {
        ScenarioRig rig;
        rig.openExample("guard");
        rig.problemCodes();
        rig.showTests();
        rig.append("# mine");
        QVERIFY(rig.withMessage([&] { rig.press("Save the scenario"); }, QMessageBox::Ok)
                    .contains("belongs to an example"));
        QVERIFY(rig.rowsOf("Scenarios").front().startsWith("guard.scenario •"));
    }

    void aWorldHasTheTabToo() {
        ScenarioRig rig;
        rig.put("load.scenario", "chart depot.world.json\nwait 500ms\nbot: expect in(IDLE) && cargo == 9\n");
        rig.openWorld("depot");
        rig.showTests();
        QVERIFY(rig.showsText("0 passed, 1 failed.") && rig.find("Open the scenario in the debugger"));
        rig.press("Expect what happens now");
        rig.press("Save the scenario");
        rig.settleScenarios();
        QCOMPARE(rig.onDisk("load.scenario"),
                 "chart depot.world.json\nwait 500ms\nbot: expect in(LOADING) && cargo == 1\n");
        QCOMPARE(rig.rowsOf("Scenarios"), QStringList{"load.scenario | passed"});
    }
};

STATEWICK_SUITE(ScenarioPaneTest)
#include "scenario_pane_test.moc"
