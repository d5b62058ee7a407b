#include "editor/debugger/run_overlay.h"
#include "editor/gestures/workbench.h"
#include "tests/editor/support/editor_window.h"
#include "tests/editor/support/input.h"
#include "tests/support/charts.h"
#include "tests/support/suite.h"

#include <QSpinBox>
#include <QStatusBar>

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
        QVERIFY(editor.rowsOf("Event log").back().contains("ignored in READY: 'heroInVision' is false"));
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
        const QRect card = rectOn(editor.canvas(), idOf(editor.chart(), "ty"));
        QVERIFY(editor.canvas().grab().toImage().copy(card) != atStart.copy(card));
    }

    void aSteppedChartTakesOneEventAtATime() {
        EditorWindow editor;
        editor.window().openFile(
            QString::fromStdString(sourcePath("tests/fixtures/frozen/chop-wood.fsm.json")));
        editor.pressToolButton("simulate");
        QVERIFY(!editor.find("Send CHOP_STARTED"));
        editor.press("Send TASK_STARTED");
        editor.press("Send ARRIVED_AT_TARGET");
        QVERIFY(editor.machine().isActive("IDLE"));
        QVERIFY(editor.showsText("TASK_STARTED\nARRIVED_AT_TARGET"));
        editor.press("Handle the next event");
        QVERIFY(editor.machine().isActive("MOVING"));
    }

    void aTaskHasAButtonForEachOutcomeThatItCanHave() {
        EditorWindow editor;
        editor.openExample("chop-wood");
        editor.pressToolButton("simulate");
        QVERIFY(!editor.find("Variant") && !editor.find("Finish moveToTree in MOVING"));
        editor.press("Send TASK_STARTED");
        editor.press("Handle the next event");
        QVERIFY(editor.find("Fail moveToTree in MOVING"));
        editor.press("Finish moveToTree in MOVING");
        QVERIFY(editor.showsText("moveToTree succeeded") && !editor.find("Finish moveToTree in MOVING"));
        editor.press("Handle the next event");
        QVERIFY(editor.find("Finish chopWood in CHOPPING") && !editor.find("Fail chopWood in CHOPPING"));
        editor.clickLabel(4);
        QVERIFY(editor.showsText("chopWood succeeded"));
    }

    void anEnumIsAListAndACooldownIsAmongTheTimers() {
        EditorWindow editor;
        editor.openExample("shopkeeper");
        editor.pressToolButton("simulate");
        editor.press("Send greet");
        editor.choose("reply", "gossip");
        editor.press("Send choose");
        QVERIFY(editor.rowsOf("Event log").back().contains("choose(reply: Reply.gossip)"));
        editor.press("Step time");
        QVERIFY(editor.showsText("In 59.900s: the cooldown of Talking (stays) ends"));
        editor.press("Skip to the next timer");
        QCOMPARE(editor.machine().now(), 60'000);
        QVERIFY(!editor.control("Skip to the next timer").isEnabled());
    }

    void aVariantIsChosenTunedWhileLockedAndMissedWhenGone() {
        const QTemporaryDir folder;
        EditorWindow editor;
        const std::string chart =
            "`constants`: [{`name`: `load`, `value`: 1}], `variants`: [{`name`: `strong`, `values`: {`load`: "
            "5}}],"
            "`variables`: [{`name`: `n`, `type`: `int`}], `events`: [`lift`], `states`: [{`name`: `A`}], "
            "`transitions`: [{`from`: `A`, `on`: `lift`, `do`: `n += load`}]";
        editor.window().openFile(QString::fromStdString(
            writeScratch(folder, "porter.fsm.json", withQuotes("{`statewick`: 2, " + chart + '}'))));
        editor.problemCodes();
        const auto takeVariantsOf = [&](const std::string& members) {
            Chart next = editor.chart();
            next.variants = chartOf(members).variants;
            editor.document().apply("Tune", next);
            editor.problemCodes();
        };
        editor.pressToolButton("simulate");
        editor.choose("Variant", "strong");
        editor.press("Restart");
        editor.press("Send lift");
        takeVariantsOf(replaced(chart, "5", "7"));
        editor.press("Send lift");
        QCOMPARE(intVariable(editor, "n"), 12);
        takeVariantsOf(replaced(chart, "strong", "mighty"));
        QVERIFY(editor.showsText("The variant strong is gone"));
        QCOMPARE(editor.control("Variant").property("currentText").toString(), "None");
    }

    void theSentryShowsItsLocalsAndWaitsForAnElapsed() {
        EditorWindow editor;
        editor.openExample("sentry");
        editor.pressToolButton("simulate");
        editor.choose("mood", "afraid");
        editor.fill("Jab.swings", "3");
        QCOMPARE(editor.machine().get("mood"), Value("afraid"));
        QCOMPARE(intVariable(editor, "Jab.swings"), 3);
        editor.fill("health", "5");
        editor.press("seesPlayer");
        editor.press("Step time");
        QVERIFY(editor.showsText("In 10.000s: elapsed(Flee) is 10.000s"));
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

    void theQueueTheTimersAndTheStackAreInView() {
        EditorWindow editor;
        editor.openExample("guard");
        editor.pressToolButton("simulate");
        editor.press("Send noise");
        editor.press("Step time");
        QVERIFY(editor.showsText("In 4.900s: Search → Resume"));
        editor.press("Send greeted");
        QVERIFY(editor.showsText("Mind: back to Search"));
        editor.press("Send goodbye");
        QVERIFY(!editor.showsText("back to"));
    }

    void theTabKeyGoesDownThePanel() {
        EditorWindow editor;
        editor.openExample("mob");
        editor.pressToolButton("simulate");
        editor.shortcut(Qt::Key_3, Qt::AltModifier);
        const QStringList wanted{"Restart", "Rewind",    "Send TAKE_TURN", "damage",          "heroInVision",
                                 "hp",      "New watch", "Pause when",     "Seed, on restart"};
        QStringList reached;
        for (int presses = 0; presses < 40 && reached.size() < wanted.size(); ++presses) {
            editor.shortcut(Qt::Key_Tab, {});
            if (const QString name = QApplication::focusWidget()->accessibleName(); wanted.contains(name)) {
                reached.append(name);
            }
        }
        QCOMPARE(reached, wanted);
    }

    void aBoundKeySendsItsEventAndIsRemembered() {
        {
            EditorWindow editor;
            editor.openExample("guard");
            editor.pressToolButton("simulate");
            QVERIFY(editor.withDialog([&] { editor.press("Bind keys to events"); },
                                      [](QWidget& dialog) {
                                          pressKey(&dialog, Qt::Key_N);
                                          pressKey(&dialog, Qt::Key_Tab);
                                          pressKey(&dialog, Qt::Key_A);
                                          pressKey(&dialog, Qt::Key_Escape);
                                      }));
            QCOMPARE(editor.control("Send noise").property("text").toString(), "noise  [N]");
            editor.shortcut(Qt::Key_3, Qt::AltModifier);
            QCOMPARE(QApplication::focusWidget()->accessibleName(), "Run or edit");
            editor.shortcut(Qt::Key_N, {});
            QVERIFY(editor.machine().isActive("Search"));
        }
        EditorWindow editor;
        editor.openExample("guard");
        editor.pressToolButton("simulate");
        editor.shortcut(Qt::Key_A, {});
        QVERIFY(editor.machine().isActive("Fight"));
        QCOMPARE(editor.control("Send spotted").property("text").toString(), "spotted  [A]");
    }

    void anEdgeThatCannotFireSaysWhy() {
        EditorWindow editor;
        editor.openExample("guard");
        editor.pressToolButton("simulate");
        const auto tipOf = [&](int transition) {
            const QRect label = rectOn(editor.canvas(), (*editor.chart().transitions)[transition]->id);
            return editor.canvas().bench().toolTipAt(editor.canvas().mapToScene(label.center()));
        };
        QCOMPARE(tipOf(8), "Not now: 'in(Fight)' is false.");
        QCOMPARE(tipOf(4), "Not now: the machine is not in Fight.");
        QCOMPARE(tipOf(2), "");
        editor.clickLabel(8);
        QCOMPARE(editor.window().statusBar()->currentMessage(), tipOf(8));
        editor.clickLabel(0);
        QVERIFY(editor.machine().isActive("Wall"));
    }
};

STATEWICK_SUITE(SimulatorTest)
#include "simulator_test.moc"
#include "tests/support/scratch_files.h"
