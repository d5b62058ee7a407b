#include "core/chart/chart_finding.h"
#include "core/files/write_file.h"
#include "core/runtime/definition/engine_json.h"
#include "editor/widgets/stored_preferences.h"
#include "tests/editor/support/game_rig.h"
#include "tests/support/charts.h"
#include "tests/support/playing.h"
#include "tests/support/scratch_files.h"
#include "tests/support/suite.h"

#include <QMessageBox>

using namespace statewick;
using namespace statewick::test;

#define SOON(condition) QTRY_VERIFY_WITH_TIMEOUT(condition, 30'000)

class GameModeTest : public QObject {
    Q_OBJECT

    static int countOn(GameRig& rig, const char* state) {
        const CrowdMarks::Counts& counts = rig.window().gameLink().shownChart()->counts();
        const auto found = counts.find(idOf(rig.chart(), state));
        return found == counts.end() ? 0 : found->second;
    }

    static bool logHas(GameRig& rig, const QString& part) {
        return !rig.rowsOf("Event log").filter(part).isEmpty();
    }

    static void toggleBreakpointOn(GameRig& rig, const char* state) {
        rig.document().select({Element::state(idOf(rig.chart(), state))});
        rig.shortcut(Qt::Key_F9, {});
    }

    static void rewrite(const QString& path, const std::string& from, const std::string& to) {
        QVERIFY(!writeFile(path.toStdString(),
                           replaced(bytesOf(path.toStdString()), withQuotes(from), withQuotes(to))));
    }

private slots:
    void listensOnlyInGameMode() {
        GameRig rig;
        QVERIFY(rig.showsText("Waiting on port"));
        Dungeon game(rig.exportText(), rig.port());
        SOON(game.link.isConnected());
        rig.pressToolButton("design");
        SOON(!game.link.isConnected());
        QVERIFY(!rig.window().gameLink().isOn() && !rig.find("Record every machine") && rig.find("Outline"));
    }

    void saysWhenThePortIsTaken() {
        GameRig first;
        EditorWindow second;
        storedPreferences().setValue("game/port", first.port());
        QStringList dialogs;
        QTimer closer;
        connect(&closer, &QTimer::timeout, [&] {
            if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget())) {
                const auto* box = qobject_cast<QMessageBox*>(dialog);
                dialogs.append(box ? box->text() : dialog->windowTitle());
                dialog->reject();
            }
        });
        closer.start(10);
        second.pressToolButton("game");
        QVERIFY2(dialogs.size() == 2 && dialogs[0].contains("is in use") && dialogs[1] == "Where to Listen",
                 qPrintable(dialogs.join('\n')));
        QVERIFY(!second.window().gameLink().isOn());
    }

    void listsCountsFiltersAndSorts() {
        GameRig rig;
        Dungeon game(rig.exportText(), rig.port());
        game.framesAtOnce = 10;
        game.add("<b>bat</b>", 900);
        game.add("wolf", 100);
        game.add("rat", 100).machine->send("nonsense");
        QVERIFY(rig.lists("wolf #2 | Enemy | Alive/Combat/Chase") &&
                rig.lists("<b>bat</b> #1 | Enemy | Alive/Patrol"));
        QVERIFY(rig.lists("fault: unknown event 'nonsense'") && rig.showsText("rat #3 has a fault"));
        SOON(countOn(rig, "Alive") == 3 && countOn(rig, "Chase") == 2 && countOn(rig, "Patrol") == 1);

        rig.fill("Filter the machines", "combat wolf");
        QCOMPARE(rig.rowsOf("The game's machines").size(), 1);
        rig.fill("Filter the machines", " ");
        game.framesAtOnce = 0;
        for (const int index : {0, 2}) {
            game.enemies[1].machine->advance(5000);
            game.enemies[index].machine->jump("Flee");
        }
        rig.press("Longest in one state first");
        SOON(rig.rowsOf("The game's machines").front().startsWith("wolf"));

        game.enemies.pop_front();
        SOON(rig.showsText("Dungeon: 2 machines") && countOn(rig, "Alive") == 2);
    }

    void watchesFromItsPastAndActsOnIt() {
        GameRig rig;
        rig.press("Record every machine");
        Dungeon game(rig.exportText(), rig.port());
        Dungeon::Enemy& wolf = game.add("wolf", 900);
        SOON(!wolf.machine->recording().empty());
        wolf.distance = 100;
        SOON(wolf.distance == 32);
        QVERIFY(rig.watch("wolf #1"));
        QVERIFY(logHas(rig, "Patrol → Alert") && rig.machine().isActive("Chase"));
        SOON(
            rig.showsText("'distance < reach' is false (reach = 28.0, distance = 32.0). Same reason since "));
        QVERIFY(!rig.showsText("distance = 32.0). Same reason since the last") && !rig.find("Restart") &&
                !rig.find("Autoplay"));

        rig.press("Send hit");
        SOON(wolf.machine->get("hp") == Value(9) && rig.machine().get("hp") == Value(9));
        rig.fill("hp", "7");
        SOON(wolf.machine->get("hp") == Value(7));
        rig.fill("distance", "5");
        SOON(wolf.strikes > 0 && rig.find("Stop overriding distance"));
        rig.press("Stop overriding distance");
        SOON(rig.simulator().simulation().stubs().generalAnswer(0) == Value(32.0));
        rig.document().select({Element::state(idOf(rig.chart(), "Flee"))});
        rig.shortcut(Qt::Key_F5);
        SOON(wolf.machine->isActive("Flee") && logHas(rig, "jump to Flee"));
        QVERIFY(!logHas(rig, "out of step") && rig.window().gameLink().isOn());
    }

    void rewindsWhileTheGameGoesOn() {
        GameRig rig;
        Dungeon game(rig.exportText(), rig.port());
        Dungeon::Enemy& wolf = game.add("wolf", 900);
        QVERIFY(rig.watch("wolf #1"));
        SOON(logHas(rig, "tick"));
        rig.press("One microstep back");
        const std::int64_t shown = rig.machine().now();
        wolf.distance = 100;
        SOON(logHas(rig, "Alert → Chase"));
        QVERIFY(rig.machine().now() == shown && rig.machine().isActive("Patrol") && rig.showsText("Rewound"));
        rig.press("Continue");
        QVERIFY(rig.machine().isActive("Chase"));

        rig.press("Pause");
        SOON(game.link.isPaused() && rig.showsText("The game is paused"));
        rig.press("Play");
        SOON(!game.link.isPaused());

        // From here it is the editor's own run.
        rig.pressToolButton("simulate");
        rig.press("Send hit");
        QVERIFY(rig.machine().get("hp") == Value(9) && rig.machine().isActive("Chase") &&
                rig.find("Restart"));
        SOON(!game.link.isConnected());
        QCOMPARE(wolf.machine->get("hp"), Value(10));
    }

    void aBreakpointPicksItsMachine() {
        GameRig rig;
        Dungeon game(rig.exportText(), rig.port());
        game.add("bat", 900);
        Dungeon::Enemy& wolf = game.add("wolf", 900);
        QVERIFY(rig.watch("bat #1"));
        toggleBreakpointOn(rig, "Alert");
        SOON(!wolf.machine->recording().empty());
        wolf.machine->send("noise");
        SOON(game.link.isPaused() && rig.showsText("Paused: entered Alert"));
        QVERIFY(rig.simulator().watched()->title() == "wolf #2" && logHas(rig, "noise"));

        rig.press("Break for any machine");
        rig.press("Continue");
        SOON(!game.link.isPaused() && game.enemies[0].machine->recording().empty());
        game.enemies[0].machine->send("noise");
        QVERIFY(rig.lists("bat #1 | Enemy | Alive/Alert") && !game.link.isPaused());

        rig.simulator().toggleBreakpoint({Breakpoint::Kind::Condition, "hp < 9"});
        wolf.machine->send("hit", {{"damage", 2}});
        SOON(game.link.isPaused() && rig.showsText("'hp < 9' became true"));
        rig.window().closeCurrent();
        SOON(rig.find("Let the game go on"));
        rig.press("Let the game go on");
        SOON(!game.link.isPaused());
    }

    void aHitWaitsForADialog() {
        GameRig rig;
        toggleBreakpointOn(rig, "Alert");
        Dungeon game(rig.exportText(), rig.port());

        const Dungeon::Enemy& wolf = game.add("wolf", 900);

        SOON(!wolf.machine->recording().empty());
        QDialog dialog(&rig.window());
        dialog.open();
        wolf.machine->send("noise");
        SOON(rig.showsText("1 machine, paused"));
        QVERIFY(!rig.simulator().watched());
        dialog.close();
        SOON(rig.showsText("Paused: entered Alert"));
    }

    void pausesUnwatchedAndShowsAnOldFault() {
        GameRig rig;
        rig.press("Record every machine");
        Dungeon game(rig.exportText(), rig.port());
        const Dungeon::Enemy& wolf = game.add("wolf", 900);
        SOON(!wolf.machine->recording().empty());
        wolf.machine->send("nonsense");
        SOON(rig.showsText("wolf #1 has a fault"));
        rig.shortcut(Qt::Key_F6, {});
        SOON(game.link.isPaused());
        for (int frame = 0; frame < 3000; ++frame) {
            wolf.machine->advance(1);
        }
        QVERIFY(rig.watch("wolf #1") && !logHas(rig, "nonsense"));
        SOON(rig.find("Show its fault"));
        rig.press("Show its fault");
        QVERIFY(rig.showsText("unknown event 'nonsense'") && logHas(rig, "nonsense"));
    }

    void goesOnWithTheOpenChartAndNotTheGames() {
        GameRig rig;
        Definition older = (*loadProgram(rig.exportText()))->definition();
        older.states.back().id = "another0";
        Dungeon game(writeEngineJson(older), rig.port());
        game.framesAtOnce = 0;
        game.add("wolf", 40);
        QVERIFY(rig.watch("wolf #1"));
        SOON(rig.showsText("Not asked yet: distance") && rig.showsText("silent for") &&
             rig.find("Send it this one"));
        rig.pressToolButton("simulate");
        QCOMPARE(writeEngineJson(rig.simulator().session().program()->definition()), rig.exportText());
    }

    void aGameWithoutAPauseHookRunsOn() {
        GameRig rig;
        toggleBreakpointOn(rig, "Chase");
        Dungeon game(rig.exportText(), rig.port(), false);
        Dungeon::Enemy& wolf = game.add("wolf", 900);
        SOON(!wolf.machine->recording().empty());
        wolf.distance = 100;
        SOON(wolf.distance == 32 && rig.showsText("Paused: entered Chase"));
        QVERIFY(rig.machine().now() < wolf.machine->now() && !rig.control("Pause").isEnabled());
        rig.press("Continue");
        SOON(!game.link.isPaused() && rig.simulator().session().isAtEnd());
    }

    void eachCorrectEditReachesEveryMachine() {
        GameRig rig;
        Dungeon game(rig.exportText(), rig.port());
        Dungeon::Enemy& wolf = game.add("wolf", 40);
        const Dungeon::Enemy& rat = game.add("rat", 40);
        wolf.machine->send("hit", {{"damage", 1}});
        QVERIFY(rig.watch("wolf #1") && rig.lists("rat #2 | Enemy | Alive/Combat/Chase"));
        QCOMPARE(wolf.strikes + rat.strikes, 0);
        rig.tune("28", "36");
        SOON(wolf.strikes > 0 && rat.strikes > 0 && rig.showsText("The game has the edit."));
        QVERIFY(wolf.machine->get("hp") == Value(9) && logHas(rig, "reach: 28.0 → 36.0") &&
                !logHas(rig, "out of step"));
        // The game still holds the old chart, and makes this one from it.
        const Dungeon::Enemy& late = game.add("bat", 40);
        SOON(late.strikes > 0 && !rig.find("Send it this one"));

        rig.shortcut(Qt::Key_F4, {});
        rig.clickState("Flee");
        rig.fill("On entry", "shout(");
        QVERIFY(!rig.problemCodes().empty());
        SOON(rig.showsText("There are errors"));
        rig.document().undo();
        QVERIFY(rig.document().applyContent(
            "Add",
            readChart(replaced(bytesOf(rig.chartPath().toStdString()), withQuotes("{`name`: `despawn`}"),
                               withQuotes("{`name`: `despawn`}, {`name`: `shout`}")))
                ->chart,
            {}));
        SOON(rig.showsText("The game keeps its old chart: the host of 'Enemy' lacks 'shout'") &&
             rig.find("Send it this one"));
        QVERIFY(rig.document().applyContent(
            "Drop",
            readChart(replaced(bytesOf(rig.chartPath().toStdString()), "5t2858aa", "another0"))->chart, {}));
        SOON(rig.showsText("The game has the edit, but the variable 'ready' is gone") &&
             !rig.find("Send it this one"));

        rig.tune("28", "40");
        SOON(writeEngineJson(wolf.machine->machine().program().definition()).find("40.0") !=
             std::string::npos);
        rig.pressToolButton("design");
        SOON(!game.link.isConnected());
        const Dungeon::Enemy& last = game.add("cat", 40);
        SOON(last.strikes > 0);
    }

    void anEditWaitsUntilItIsTyped() {
        GameRig rig;
        Dungeon game(rig.exportText(), rig.port());
        const Dungeon::Enemy& wolf = game.add("wolf", 40);
        QVERIFY(rig.watch("wolf #1") && rig.lists("wolf #1 | Enemy | Alive/Combat/Chase"));
        const auto run = [&] { return writeEngineJson(wolf.machine->machine().program().definition()); };
        const auto staysAs = [&](const std::string& before) {
            rig.window().current().check().checkNow(rig.window());
            return !QTest::qWaitFor([&] { return run() != before; }, 300);
        };
        const std::string original = run();
        rig.shortcut(Qt::Key_F4, {});
        drag(rig.canvas().viewport(), rig.stateCentre("Chase"), rig.stateCentre("Dying"), Qt::ShiftModifier);
        QVERIFY(staysAs(original));
        typeText(&rig.window(), "after 77s");
        rig.shortcut(Qt::Key_Return, {});
        SOON(run().find("77000") != std::string::npos);
        QVERIFY(wolf.machine->machine().isActive("Chase"));

        const std::string labelled = run();
        rig.press("Or after a delay");
        rig.shortcut(Qt::Key_A);
        typeText(&rig.window(), "88");
        QVERIFY(staysAs(labelled));
        typeText(&rig.window(), "s");
        rig.shortcut(Qt::Key_Return, {});
        SOON(run().find("88000") != std::string::npos);
        QVERIFY(wolf.machine->machine().isActive("Chase"));
    }

    void aCopyOfTheChartIsNotSentUnasked() {
        GameRig rig(false);
        Dungeon game(rig.exportText(), rig.port());
        const Dungeon::Enemy& wolf = game.add("wolf", 40);
        rewrite(rig.chartPath(), "`Enemy`", "`Boss`");
        rig.window().openFile(rig.chartPath());
        QVERIFY(rig.lists("Chase"));
        rig.tune("28", "36");
        SOON(rig.find("Send it this one") && rig.showsText("No machine runs this chart"));
        QCOMPARE(wolf.machine->machine().program().definition().name.c_str(), "Enemy");
        rig.press("Send it this one");
        SOON(wolf.strikes > 0 && rig.lists("wolf #1 | Boss") && !rig.find("Send it this one"));
    }

    void findsTheChartByItsId() {
        storedPreferences().remove("recentFiles");
        GameRig rig(false);
        Dungeon game(rig.exportText(), rig.port());
        game.add("wolf", 900);
        game.add("bat", 900);
        QVERIFY(rig.lists("wolf #1"));
        rig.clickRow("The game's machines", "wolf #1");
        SOON(rig.showsText("Open the chart Enemy"));
        rig.window().openFile(rig.chartPath());
        SOON(rig.simulator().watched());

        // Below the folder of a file that was open lately, and not the copy that lies nearer.
        rig.window().closeCurrent();
        const QString copy = rig.scratchPath("boss.fsm.json");
        QFile::copy(rig.chartPath(), copy);
        rewrite(copy, "`Enemy`", "`Boss`");
        storedPreferences().setValue("recentFiles", QStringList(copy));
        QVERIFY(rig.watch("bat #2"));
        QCOMPARE(rig.document().path().c_str(), qPrintable(rig.chartPath()));
        QCOMPARE(findChartFile("r5vz8qr8", "Gone", {copy.toStdString()}, [] { return false; }).c_str(),
                 qPrintable(copy));
    }

    void keepsTheRunWhenTheGameGoes() {
        GameRig rig;
        {
            Dungeon game(rig.exportText(), rig.port());
            game.add("wolf", 100);
            game.add("bat", 100);
            QVERIFY(rig.watch("bat #2"));
            game.enemies.pop_back();
            SOON(rig.showsText("The game has dropped this machine"));
            QVERIFY(rig.watch("wolf #1"));
            SOON(rig.machine().isActive("Chase"));
            rig.window().gameLink().stop();
            rig.window().setListening(true);
        }
        auto game = std::make_unique<Dungeon>(rig.exportText(), rig.port());
        game->add("wolf", 100);
        QVERIFY(rig.watch("wolf #1"));
        SOON(rig.machine().isActive("Chase"));
        game.reset();
        SOON(rig.showsText("The link to the game has ended") && rig.showsText("Waiting on port"));
        rig.press("Send hit");
        QVERIFY(rig.machine().get("hp") == Value(9) && countOn(rig, "Chase") == 0);
    }

    void opensShortensAndKeepsARecording() {
        storedPreferences().remove("recentFiles");
        GameRig rig(false);
        rig.pressToolButton("design");
        const QString recording = rig.scratchPath("bug.scenario");
        QFile::copy(QString::fromStdString(sourcePath("tests/fixtures/frozen/enemy.recording")), recording);
        rig.window().openFile(recording);
        QCOMPARE(rig.document().path().c_str(), qPrintable(rig.chartPath()));
        QVERIFY(rig.simulator().session().isAtEnd() && rig.machine().isActive("Chase") &&
                rig.showsText("Waiting for"));

        const qsizetype inputs = rig.simulator().session().journal().endInput();
        rig.window().findChild<QAction*>("shorten")->trigger();
        QVERIFY(rig.showsText("Shortened from") && rig.machine().isActive("Chase") &&
                rig.machine().get("hp") == Value(8));
        QVERIFY(rig.simulator().session().journal().endInput() * 8 < inputs);
        const QString test = rig.scratchPath("charts/chase.scenario");
        QVERIFY(rig.withFileDialog([&] { rig.press("Record the run as a scenario"); }, test));
        QCOMPARE(playChartAndExport(rig.chartPath().toStdString(), bytesOf(test.toStdString())),
                 std::vector<std::string>());

        rig.tune("180", "10");
        rig.window().openFile(recording);
        QVERIFY(rig.showsText("Failed at line"));
    }
};

STATEWICK_SUITE(GameModeTest)
#include "game_mode_test.moc"
