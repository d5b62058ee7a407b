#include "editor/gestures/workbench.h"
#include "editor/world/conversation_view.h"
#include "tests/editor/world/world_rig.h"
#include "tests/support/suite.h"

using namespace statewick;
using namespace statewick::test;

class WorldRunTest : public QObject {
    Q_OBJECT

    /// The robot has docked and taken its first battery.
    static void runDepot(WorldRig& rig, int ticks = 5) {
        rig.pressToolButton("simulate");
        for (int tick = 0; tick < ticks; ++tick) {
            rig.press("Step time");
        }
    }

    static Id liveId(WorldRig& rig, const char* state) {
        return idOf(rig.page().chart().document()->chart(), state);
    }

    static bool isLit(WorldRig& rig, const char* state) {
        const std::optional<RunOverlay>& overlay = rig.page().chart().canvas()->chartScene().emphasis().run;
        return overlay && overlay->activeStates.contains(liveId(rig, state));
    }

    /// Plays each turn of the hero by its buttons, and lets the clock run for the monsters'.
    static QString fight(const QStringList& turns) {
        WorldRig rig("combat");
        rig.pressToolButton("simulate");
        rig.choose("Speed", "20");
        rig.press("Play");
        const auto heroWaits = [&rig] {
            const Machine& hero = rig.run().focus()->machine();
            return hero.isActive("Waiting") || hero.isActive("Defending");
        };
        for (const QString& turn : turns) {
            for (const QString& event : turn.split(' ')) {
                rig.press("Send " + event);
            }
            if (!QTest::qWaitFor(std::not_fn(heroWaits), 30'000)) {
                return "the hero's turn never came";
            }
        }
        return rig.agents().front().section(" | ", 1, 1);
    }

private slots:
    void anAgentIsGivenAVariantAndItsTasksAreFinished() {
        WorldRig rig;
        rig.writeJson("post.world.json", "{`statewickWorld`: 1, `templates`: {`sentry`: `sentry.fsm.json`},"
                                         "`agents`: [{`name`: `ann`, `template`: `sentry`, `at`: [1, 1]}]}");
        rig.openWorld("post");
        rig.clickAgent("ann");
        rig.choose("Variant", "captain");
        rig.settle();
        rig.choose("mood", "angry");
        rig.settle();
        VERIFY_CONTAINS(rig.file().text, withQuotes("`statewickWorld`: 2"));
        VERIFY_CONTAINS(rig.file().text,
                        withQuotes("`variant`: `captain`, `at`: [1, 1], `setup`: {`mood`: `angry`}"));
        rig.pressToolButton("simulate");
        QVERIFY(rig.showsText("sentry (captain)"));
        rig.press("Finish walkTo in Patrol");
        QVERIFY2(rig.rowsOf("Event log")
                     .back()
                     .contains(QString::fromStdString(withQuotes("start walkTo(`hall`)"))),
                 qPrintable(rig.rowsOf("Event log").back()));
        rig.press("Fail walkTo in Patrol");
        QVERIFY(rig.run().focus()->machine().isActive("Blocked"));
    }

    void theGridAndTheTableFollowTheRun() {
        WorldRig rig("depot");
        rig.pressToolButton("simulate");
        const QColor travelling = rig.colourOf("bot");
        QVERIFY(travelling != rig.colourOf("mast"));
        runDepot(rig, 2);
        QVERIFY(rig.agents().front().startsWith("bot | TRAVELLING | 2, 0 | "));
        QCOMPARE(rig.page().grid().frame().cellAt(rig.tokenOf("bot")), (GridCell{2, 0}));
        QCOMPARE(rig.colourOf("bot"), travelling);
        rig.press("Send think");
        QVERIFY(rig.colourOf("bot") != travelling);

        rig.clickAgent("mast");
        rig.fill("batteries", "1");
        VERIFY_CONTAINS(rig.agents().back().toStdString(), "batteries 1");
        // While the run is played, a drag edits nothing.
        drag(&rig.page().grid(), rig.tokenOf("mast"), rig.centreOf({7, 3}));
        QVERIFY(!rig.window().isWindowModified());
        rig.pressToolButton("design");
        QVERIFY(rig.agents().front().startsWith("bot | robot | 0, 0"));
    }

    void oneLogHasAllAgentsAndRewindsThemAll() {
        WorldRig rig("depot");
        runDepot(rig);
        QVERIFY(rig.rowsOf("Event log").filter("0.400s | dock from bot | Full → Docked").size() == 1);
        rig.clickRow("Event log", "dock from bot");
        QCOMPARE(rig.run().agent(), "mast");
        QVERIFY(rig.agents()[0].contains("DOCKING") && rig.agents()[1].contains("Docked"));
        rig.press("One round back");
        QVERIFY(rig.agents()[1].contains("Full"));
        rig.press("Only the selected agent");
        QVERIFY(rig.rowsOf("Event log").filter("tick").isEmpty());
        QCOMPARE(rig.rowsOf("Event log").filter("dock_ok from mast").size(), 1);

        // Going on from here replaces what came after.
        rig.press("Destroy it");
        QVERIFY(rig.showsText("not in the world at this moment"));
        QCOMPARE(rig.run().endTime(), 400);
        QCOMPARE(rig.agents().size(), 1);
    }

    void messagesAreASequenceDiagram() {
        WorldRig rig("depot");
        runDepot(rig);
        rig.shortcut(Qt::Key_7, Qt::AltModifier);
        auto& diagram = *qobject_cast<ConversationView*>(&rig.control("Conversations"));
        QCOMPARE(diagram.lifelines(), (QStringList{"bot", "mast"}));
        std::vector<std::string> arrows;
        for (int line = 0; line < diagram.messages().rowCount(); ++line) {
            const Journal::Entry& entry = *diagram.messages().entryAt(line);
            arrows.push_back(std::string(entry.sender.value_or(Value()).text()) + ' ' +
                             entry.row.event.substr(0, 11));
        }
        QCOMPARE(arrows, (std::vector<std::string>{"mast job", "bot dock", "mast dock_ok", "bot transfer(it",
                                                   "mast transfer_ok", "bot next", "mast item"}));
        click(diagram.viewport(), diagram.rectOfLine(2).center());
        QVERIFY(rig.run().focus()->machine().isActive("REQUESTING"));
        rig.shortcut(Qt::Key_Down, {});
        QCOMPARE(rig.run().agent(), "mast");
    }

    void aCrowdSharesLifelines() {
        WorldRig rig;
        rig.writeJson("crowd.world.json", "{`statewickWorld`: 1, `templates`: {`creature`: "
                                          "`creature.fsm.json`, `pickup`: `pickup.fsm.json`}, `agents`:"
                                          "[{`name`: `fox`, `template`: `creature`, `count`: 40}, {`name`: "
                                          "`berry`, `template`: `pickup`, `count`: 40}]}");
        rig.openWorld("crowd");
        rig.pressToolButton("simulate");
        rig.run().perform(Input::wait(600));
        rig.shortcut(Qt::Key_7, Qt::AltModifier);
        QCOMPARE(qobject_cast<ConversationView*>(&rig.control("Conversations"))->lifelines(),
                 (QStringList{"berry…", "fox…"}));
    }

    void anyAgentsChartIsLiveAndTakesBreakpoints() {
        WorldRig rig("depot");
        rig.pressToolButton("simulate");
        doubleClick(&rig.page().grid(), rig.tokenOf("mast"));
        QVERIFY(rig.find("Live chart") && isLit(rig, "Full"));
        Canvas& canvas = *rig.page().chart().canvas();
        const QRect card = rectOn(canvas, liveId(rig, "Docked"));
        click(canvas.viewport(), {card.center().x(), card.top() + 6}, {}, Qt::RightButton);
        rig.chooseFromMenu("Pause Here");

        rig.clickAgent("bot");
        QVERIFY(isLit(rig, "TRAVELLING") && rig.run().breakpoints().empty());
        rig.press("Play");
        QTRY_VERIFY(rig.showsText("Paused: mast: entered Docked"));
        QCOMPARE(rig.stage().document.selectedAgent(), "mast");
        QVERIFY(isLit(rig, "Docked") && rig.run().session().now() == 400);
        rig.press("Continue");
        QTRY_VERIFY(rig.run().session().now() > 500);
    }

    void anUnsavedEditOfAChartReachesTheRun() {
        WorldRig rig("depot");
        runDepot(rig, 2);
        rig.press("Watch its chart");
        rig.press("Edit this chart, while the world runs on");
        rig.window().current().show(Element::state(idOf(rig.chart(), "TRAVELLING")));
        rig.fill("Name", "ROLLING");
        rig.shortcut(Qt::Key_Tab);
        rig.settle();
        QVERIFY(isLit(rig, "ROLLING"));
        rig.clickTab("Beside the grid", 0);
        rig.press("Step time");
        QVERIFY(rig.agents().front().startsWith("bot | ROLLING | 3, 0 | "));
    }

    void theWorldIsEditedWhileItRuns() {
        WorldRig rig("depot");
        runDepot(rig, 2);
        rig.shortcut(Qt::Key_F4, {});
        // Selecting it opens its chart, which on a busy machine would interrupt the drag.
        rig.clickAgent("mast");
        drag(&rig.page().grid(), rig.tokenOf("mast"), rig.centreOf({2, 4}));
        rig.settle();
        rig.fill("Column", "99");
        rig.settle();
        QVERIFY(rig.showsText("the run goes on with the last version"));
        rig.shortcut(Qt::Key_F4, {});
        rig.press("Step time");
        QVERIFY(rig.agents().front().startsWith("bot | TRAVELLING | 2, 1 | "));

        click(&rig.page().grid(), rig.centreOf({8, 2}), {}, Qt::RightButton);
        rig.chooseFromMenu("Spawn robot on a Random Cell");
        QVERIFY(rig.agents().back().startsWith("robot1 | IDLE"));
        QCOMPARE(rig.file().agents.size(), std::size_t{2});
    }

    void aTemplateThatOnlyTheRunStillHasCannotBeDeleted() {
        WorldRig rig;
        rig.writeJson("one.world.json", "{`statewickWorld`: 1, `templates`: {`pickup`: `pickup.fsm.json`},"
                                        "`agents`: [{`name`: `berry`, `template`: `pickup`}]}");
        rig.openWorld("one");
        rig.pressToolButton("simulate");
        rig.shortcut(Qt::Key_F4, {});
        for (int attempt = 0; attempt < 2; ++attempt) {
            rig.clickRow("Templates", "pickup");
            rig.shortcut(Qt::Key_Delete, {});
            rig.settle();
            QVERIFY(rig.file().templates.empty());
        }
        QCOMPARE(rig.window().currentFile()->document().undoStack().count(), 1);
    }

    void aKeyIsBoundThoughItsAgentHasDiedUnderTheDialog() {
        WorldRig rig("depot");
        runDepot(rig, 1);
        QVERIFY(rig.withDialog([&] { rig.press("Bind keys to events"); },
                               [&](QWidget& dialog) {
                                   rig.run().perform(Input::destroy("bot"));
                                   QVERIFY(!rig.run().focus());
                                   pressKey(&dialog, Qt::Key_N);
                                   QCOMPARE(dialog.focusWidget()->property("text").toString(), "N");
                                   pressKey(&dialog, Qt::Key_Backspace);
                                   pressKey(&dialog, Qt::Key_Escape);
                               }));
    }

    void aRunIsRecordedAsAScenario() {
        WorldRig rig("depot");
        runDepot(rig);
        rig.press("Send think");
        const QString path = rig.scratchPath("mine.scenario");
        QVERIFY(rig.withFileDialog([&] { rig.press("Record the run as a scenario"); }, path));
        VERIFY_CONTAINS(bytesOf(path.toStdString()), "chart depot.world.json\nwait 100ms\n");
        VERIFY_CONTAINS(bytesOf(path.toStdString()), "wait 100ms\nbot: send think\nbot: expect in(BUSY)");
    }

    void theCombatIsWonAndLostByItsButtons() {
        QCOMPARE(fight({"move attack move", "attack defend", "attack attack attack", "attack move move",
                        "move attack attack"}),
                 "Won");
        QCOMPARE(fight({"endTurn", "endTurn", "endTurn"}), "Lost");
    }

    void endlessSpawningStopsThePlayAndLeavesTheEditorUsable() {
        WorldRig rig;
        rig.writeJson(
            "rabbit.fsm.json",
            "{`statewick`: 1, `tickEvery`: 10, `host`: [{`name`: `spawn`, `params`: [{`name`: `kind`,"
            "`type`: `string`}]}], `states`: [{`name`: `A`, `tick`: `spawn('rabbit')`}]}");
        rig.writeJson("warren.world.json", "{`statewickWorld`: 1, `templates`: {`rabbit`: `rabbit.fsm.json`},"
                                           "`agents`: [{`name`: `eve`, `template`: `rabbit`}]}");
        rig.openWorld("warren");
        rig.pressToolButton("simulate");
        rig.press("Play");
        QTRY_VERIFY_WITH_TIMEOUT(rig.showsText("Stopped at a fault"), 60'000);
        QCOMPARE(rig.rowsOf("Event log").filter("the limit of 20,000 agents").size(), 1);
        rig.press("Restart");
        QCOMPARE(rig.agents().size(), 1);
    }
};

STATEWICK_SUITE(WorldRunTest)
#include "tests/support/scratch_files.h"
#include "world_run_test.moc"
