#include "tests/editor/world/world_rig.h"
#include "tests/support/suite.h"

#include <QMessageBox>
#include <QStatusBar>

using namespace statewick;
using namespace statewick::test;

class WorldDesignTest : public QObject {
    Q_OBJECT

private slots:
    void aWorldIsBuiltFromNothingAndSaved() {
        WorldRig rig;
        rig.beginNewWorld();
        rig.fill("Columns", "9");
        QVERIFY(rig.withFileDialog(
            [&] {
                doubleClick(&rig.page().grid(), rig.centreOf({2, 3}));
            },
            rig.scratchPath("creature.fsm.json")));
        rig.settle();
        VERIFY_CONTAINS(rig.rowsOf("Problems").join(' ').toStdString(), "unknown template 'pickup'");
        rig.fill("Name", "fox");
        rig.fill("energy", "7");
        QVERIFY(rig.withFileDialog([&] { rig.press("Add a template"); }, rig.scratchPath("pickup.fsm.json")));
        doubleClick(&rig.page().grid(), rig.centreOf({5, 5}));
        rig.settle();
        rig.fill("How many", "3");
        rig.press("On a random cell");
        doubleClick(&rig.page().grid(), rig.centreOf({0, 0}));
        rig.chooseFromMenu("Add creature Here");
        rig.fill("Tick offset, in ms", "40");

        const QString path = rig.scratchPath("mine.world.json");
        QVERIFY(rig.withFileDialog([&] { rig.shortcut(Qt::Key_S); }, path));
        QCOMPARE(
            bytesOf(path.toStdString()),
            withQuotes("{\n  `statewickWorld`: 1,\n  `grid`: {`width`: 9, `height`: 8},\n"
                       "  `templates`: {`creature`: `creature.fsm.json`, `pickup`: `pickup.fsm.json`},\n"
                       "  `agents`: [\n"
                       "    {`name`: `fox`, `template`: `creature`, `at`: [2, 3], `setup`: {`energy`: 7}},\n"
                       "    {`name`: `pickup`, `template`: `pickup`, `count`: 3},\n"
                       "    {`name`: `creature`, `template`: `creature`, `at`: [0, 0], `tickOffset`: 40}\n  "
                       "]\n}\n"));
        // Back past the save, where the paths were whole ones.
        rig.shortcut(Qt::Key_1, Qt::AltModifier);
        rig.shortcut(Qt::Key_Z);
        QCOMPARE(rig.file().templates.front().path, "creature.fsm.json");
        rig.pressToolButton("simulate");
        QCOMPARE(rig.agents().size(), 5);
    }

    void aSetupIsReadLikeEveryOtherValue() {
        WorldRig rig;
        rig.writeJson("bomb.fsm.json", "{`statewick`: 1, `variables`: [{`name`: `fuse`, `type`: `int`}, "
                                       "{`name`: `delay`, `type`: `float`}], `states`: [{`name`: `Lit`}]}");
        rig.writeJson(
            "mine.world.json",
            "{`statewickWorld`: 1, `grid`: {`width`: 4, `height`: 4}, `templates`: "
            "{`bomb`: `bomb.fsm.json`}, `agents`: [{`name`: `b`, `template`: `bomb`, `at`: [1, 1]}]}");
        rig.openWorld("mine");
        rig.clickAgent("b");
        rig.fill("fuse", "8s");
        rig.fill("delay", "1.5s");
        VERIFY_CONTAINS(rig.file().text, withQuotes("`setup`: {`fuse`: 8000, `delay`: 1500"));
        for (const char* wrong : {"8.5", "8 apples", "99999999999"}) {
            rig.fill("fuse", wrong);
            VERIFY_CONTAINS(rig.file().text, withQuotes("`fuse`: 8000,"));
        }
        rig.fill("Tick offset, in ms", "0.04s");
        VERIFY_CONTAINS(rig.file().text, withQuotes("`tickOffset`: 40"));
    }

    void passingThroughAFieldChangesNothing() {
        WorldRig rig;
        rig.writeJson("mine.world.json", "{`statewickWorld`: 1, `note`: ` spaced `}");
        rig.openWorld("mine");
        rig.press("Note");
        rig.shortcut(Qt::Key_Tab, {});
        QVERIFY(!rig.stage().document.isModified());
    }

    void agentsAreMovedCopiedAndDeleted() {
        WorldRig rig("meadow");
        const std::string original = rig.file().text;
        drag(&rig.page().grid(), rig.tokenOf("fox"), rig.centreOf({4, 4}));
        rig.shortcut(Qt::Key_Up, {});
        QCOMPARE(rig.agents().front(), "fox | creature | 4, 3 | energy 6");
        rig.shortcut(Qt::Key_D);
        QCOMPARE(rig.agents().back(), "fox2 | creature | 5, 3 | energy 6");
        rig.press("Leave energy as the chart has it");
        QCOMPARE(rig.agents().back(), "fox2 | creature | 5, 3 | ");
        rig.clickRow("Agents", "hare");
        rig.shortcut(Qt::Key_Delete, {});
        QCOMPARE(rig.memberNamed("hare"), -1);
        rig.clickRow("Templates", "pickup");
        rig.press("Delete it and its agents");
        QCOMPARE(rig.agents().size(), 2);
        for (int step = 0; step < 6; ++step) {
            rig.shortcut(Qt::Key_Z);
        }
        QCOMPARE(rig.file().text, original);
        QVERIFY(!rig.window().isWindowModified());
    }

    void whatIsTypedGoesToTheAgentThatItWasTypedFor() {
        WorldRig rig("meadow");
        rig.clickAgent("fox");
        rig.shortcut(Qt::Key_F2, {});
        typeText(&rig.window(), "<b>vixen</b>");
        rig.clickAgent("hare");
        QCOMPARE(rig.file().agents[0].name, "<b>vixen</b>");
        QCOMPARE(rig.stage().document.selectedAgent(), "hare");
        rig.fill("How many", "-2");
        VERIFY_CONTAINS(rig.window().statusBar()->currentMessage().toStdString(), "from 0 to 500000");
        QVERIFY(!rig.file().agents[1].count);
    }

    void eachMistakeIsShownAndCanBeMended() {
        WorldRig rig;
        rig.writeJson("bad.world.json",
                      "{`statewickWorld`: 1, `grid`: {`width`: 4, `height`: 4}, `templates`: {`pickup`: "
                      "`lost.fsm.json`,"
                      "`creature`: `creature.fsm.json`}, `agents`: [{`name`: `far`, `template`: `creature`, "
                      "`at`: [40, 1]},"
                      "{`name`: `odd`, `template`: `creature`, `setup`: {`energy`: `lots`, `luck`: 1}},"
                      "{`name`: `stray`, `template`: `creatur`, `count`: 0}]}");
        rig.openWorld("bad");
        rig.pressToolButton("simulate");
        QVERIFY(!rig.run().isOn());
        VERIFY_CONTAINS(rig.window().statusBar()->currentMessage().toStdString(),
                        "its chart 'lost.fsm.json' cannot be read");
        QVERIFY(rig.withFileDialog([&] { rig.press("Choose another chart…"); },
                                   rig.scratchPath("pickup.fsm.json")));
        rig.settle();
        rig.clickRow("Problems", "off the grid");
        QVERIFY(rig.showsText("choose one from [0, 0] to [3, 3]"));
        rig.fill("Column", "3");
        rig.settle();
        rig.clickRow("Problems", "cannot start as");
        rig.fill("energy", "4");
        rig.press("Drop the unknown luck");
        rig.settle();
        rig.clickRow("Problems", "unknown template 'creatur'");
        rig.choose("Template", "creature");
        rig.pressToolButton("simulate");
        QVERIFY(rig.run().isOn());
    }

    void aWorldTooLargeToRunCanStillBeEdited() {
        WorldRig rig("meadow");
        rig.clickAgent("berry");
        rig.fill("How many", "30000");
        rig.pressToolButton("simulate");
        VERIFY_CONTAINS(rig.window().statusBar()->currentMessage().toStdString(), "at most 20,000 agents");
        rig.fill("Search the agents", "berry29999");
        QCOMPARE(rig.agents(), {"berry29999 | pickup | 3, 2 | food 9"});
    }

    void changesOnDiskAreFollowed() {
        WorldRig rig("depot");
        rig.writeJson("depot.world.json", "// Mine.\n" + replaced(rig.file().text, "[4, 0]", "[5, 1]"));
        QTRY_VERIFY(rig.agents().back().contains("5, 1"));
        QVERIFY(QFile::rename(rig.scratchPath("robot.fsm.json"), rig.scratchPath("away")));
        QTRY_VERIFY(!rig.stage().check.latest().plan);
        QVERIFY(QFile::rename(rig.scratchPath("away"), rig.scratchPath("robot.fsm.json")));
        QTRY_VERIFY(rig.stage().check.latest().plan);

        VERIFY_CONTAINS(rig.withMessage([&] { rig.shortcut(Qt::Key_S); }, QMessageBox::Ok).toStdString(),
                        "depot.world.json.orig");
        VERIFY_CONTAINS(bytesOf(rig.scratchPath("depot.world.json.orig").toStdString()), "// Mine.");
    }

    void unsavedWorkIsOfferedBack() {
        WorldRig rig("depot");
        drag(&rig.page().grid(), rig.tokenOf("bot"), rig.centreOf({2, 2}));
        QVERIFY(rig.window().currentFile()->recoveryCopy().writeNow());
        // As if its editor had been killed.
        const QDir copies(recoveryFolder());
        QVERIFY(QFile::copy(copies.filePath(copies.entryList({"*.world.json"}).front()),
                            copies.filePath("left.world.json")));
        rig.withMessage([&] { rig.shortcut(Qt::Key_W); }, QMessageBox::Discard);

        rig.withMessage([&] { rig.window().offerAbandonedWork(); }, QMessageBox::Yes);
        QVERIFY(rig.agents().front().contains("2, 2") && rig.window().isWindowModified());
        rig.shortcut(Qt::Key_Z);
        QVERIFY(rig.agents().front().contains("0, 0"));
        QVERIFY(findAbandonedWork().empty());
    }

    void everyCommandIsSafeInAWorld() {
        WorldRig rig("depot");
        const QStringList asksOrLeaves{
            "new",     "new-world",    "open",      "save-as",      "close",       "quit",
            "record",  "save-log",     "commands",  "shortcuts",    "about",       "open-folder",
            "balance", "make-project", "move-file", "theme-system", "theme-light", "theme-dark"};
        int triggered = 0;
        for (const bool simulates : {false, true}) {
            for (QAction* action : rig.window().findChildren<QAction*>()) {
                rig.window().setSimulating(simulates);
                if (action->isEnabled() && action->data().isValid() &&
                    !asksOrLeaves.contains(action->objectName())) {
                    action->trigger();
                    ++triggered;
                }
            }
        }
        QVERIFY(triggered > 30);
        QVERIFY(!rig.window().findChild<QAction*>("export")->isEnabled());
    }
};

STATEWICK_SUITE(WorldDesignTest)
#include "world_design_test.moc"
