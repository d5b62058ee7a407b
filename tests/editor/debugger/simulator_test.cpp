#include "editor/debugger/run_overlay.h"
#include "tests/editor/support/editor_window.h"
#include "tests/support/charts.h"
#include "tests/support/suite.h"

#include <QAbstractItemModelTester>
#include <QSpinBox>

using namespace statewick;
using namespace statewick::test;

class SimulatorTest : public QObject {
    Q_OBJECT

    static int intVariable(const EditorWindow& editor, const char* name) {
        return editor.machine().get(name)->asInt();
    }
    static RunOverlay overlayOf(EditorWindow& editor) {
        return RunOverlayBuilder().build(editor.window().current().simulator());
    }

private slots:
    void guardsAreReallyEvaluatedAgainstStubsAndVariables() {
        EditorWindow editor;
        editor.openExample("mob");
        editor.pressToolButton("simulate");
        editor.press("Send TAKE_TURN");
        QVERIFY(editor.machine().isActive("READY"));
        QVERIFY(editor.rowsOf("Event log").back().contains("ignored in READY: 'heroInVision and"));
        QVERIFY(!editor.control("Send TAKE_TURN").property("primary").toBool());

        editor.press("heroInVision");
        QVERIFY(editor.control("Send TAKE_TURN").property("primary").toBool());
        editor.fill("ap", "1");
        editor.press("Send TAKE_TURN");
        QVERIFY(editor.machine().isActive("AGGRO"));
        QCOMPARE(intVariable(editor, "ap"), 0);

        editor.fill("damage", "3");
        editor.press("Send DAMAGED");
        QCOMPARE(qobject_cast<QSpinBox*>(editor.find("hp"))->value(), 2);
        editor.fill("hp", "99");
        QCOMPARE(qobject_cast<QSpinBox*>(editor.find("hp"))->value(), 5);
        editor.press("Send DAMAGED");
        editor.press("Send DAMAGED");
        QVERIFY(editor.showsText("Ended in success"));

        editor.press("Restart");
        editor.press("Send TAKE_TURN");
        QVERIFY(editor.machine().isActive("AGGRO"));
        QCOMPARE(editor.rowsOf("Event log").size(), 2);
    }

    void timeStepsSkipsAndPlays() {
        EditorWindow editor;
        editor.openExample("guard");
        editor.pressToolButton("simulate");
        editor.press("Step time");
        QCOMPARE(editor.machine().now(), 100);
        QCOMPARE(overlayOf(editor).timerProgress.at((*editor.chart().transitions)[0]->id), 0.01);
        editor.press("Skip to the next timer");
        QCOMPARE(editor.machine().now(), 10'000);
        QVERIFY(editor.machine().isActive("Wall"));

        editor.choose("Speed", "20");
        editor.press("Play");
        QTRY_VERIFY_WITH_TIMEOUT(editor.machine().now() >= 20'000, 60'000);
        editor.press("Pause");
        const std::int64_t paused = editor.machine().now();
        QTest::qWait(50);
        QCOMPARE(editor.machine().now(), paused);
        QVERIFY(editor.rowsOf("Event log").contains("20.000s | after 10s | Wall → Gate"));
    }

    void lightsActiveStatesAndTheActualSourceOfAMultiFrom() {
        EditorWindow editor;
        editor.openExample("quest-giver");
        editor.pressToolButton("simulate");
        const QImage atStart = editor.canvas().grab().toImage();
        editor.press("Send query");
        editor.press("Send received");
        const RunOverlay overlay = overlayOf(editor);
        const auto& transitions = *editor.chart().transitions;
        QVERIFY(overlay.activeStates == std::unordered_set{idOf(editor.chart(), "ty")});
        QCOMPARE(overlay.taken.size(), std::size_t{1});
        QCOMPARE(overlay.taken[0].transition, transitions[4]->id);
        QCOMPARE(overlay.taken[0].source, idOf(editor.chart(), "m1"));
        QVERIFY(overlay.enabled == std::unordered_set{transitions[5]->id});
        const QRect card = editor.canvas().stateRect(idOf(editor.chart(), "ty"));
        QVERIFY(editor.canvas().grab().toImage().copy(card) != atStart.copy(card));
    }

    void aSteppedChartTakesOneEventAtATime() {
        EditorWindow editor;
        editor.openExample("chop-wood");
        editor.pressToolButton("simulate");
        QVERIFY(!editor.find("Send CHOP_STARTED"));
        editor.press("Send TASK_STARTED");
        editor.press("Send ARRIVED_AT_TARGET");
        QVERIFY(editor.machine().isActive("IDLE"));
        QVERIFY(editor.showsText("TASK_STARTED\nARRIVED_AT_TARGET"));
        editor.press("Handle the next event");
        QVERIFY(editor.machine().isActive("MOVING"));
    }

    void aRunawayIsLoggedAndTheMachineStaysUsable() {
        EditorWindow editor;
        editor.window().openFile(
            QString::fromStdString(sourcePath("tests/fixtures/pitfalls/runaway.fsm.json")));
        editor.pressToolButton("simulate");
        editor.press("Send insult");
        QVERIFY2(editor.rowsOf("Event log").back().contains("fault: runaway"),
                 qPrintable(editor.rowsOf("Event log").back()));
        editor.press("Send soothe");
        QVERIFY(!editor.machine().get("angry")->asBool());
    }

    void editingTheMachineEndsTheRun() {
        EditorWindow editor;
        editor.openExample("raft");
        editor.pressToolButton("simulate");
        editor.pressToolButton("layout");
        QVERIFY(editor.window().current().simulator().isOn());
        editor.press("Add event");
        QVERIFY(!editor.window().current().simulator().isOn());
        QVERIFY(editor.control("Name").hasFocus());
    }

    void theLogKeepsOnlyItsNewestRows() {
        LogModel model;
        const auto appendFrom = [&model](int first, int count) {
            std::vector<LogRow> rows(count);
            for (LogRow& row : rows) {
                row.time = first++;
                row.details.push_back({LogRow::Detail::Kind::Entry, std::to_string(row.time)});
            }
            model.append(std::move(rows));
        };
        appendFrom(0, 3 * LogModel::mostRows);
        QCOMPARE(model.rowCount(), LogModel::mostRows);
        const QPersistentModelIndex detail =
            model.index(0, LogModel::OutcomeColumn, model.index(LogModel::mostRows - 1, 0));
        const QAbstractItemModelTester tester(&model, QAbstractItemModelTester::FailureReportingMode::QtTest);
        appendFrom(3 * LogModel::mostRows, 1);
        QVERIFY(model.rowCount() <= LogModel::mostRows);
        QCOMPARE(model.row(model.rowCount() - 1).time, 3 * LogModel::mostRows);
        QCOMPARE(detail.data().toInt(), 3 * LogModel::mostRows - 1);
    }
};

STATEWICK_SUITE(SimulatorTest)
#include "simulator_test.moc"
