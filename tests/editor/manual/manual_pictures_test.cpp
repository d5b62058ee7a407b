#include "core/base/text.h"
#include "core/chart/chart_writer.h"
#include "core/chart/label.h"
#include "core/files/write_file.h"

#include "editor/compare/diff_window.h"
#include "editor/gestures/workbench.h"
#include "tests/editor/balance/balance_rig.h"
#include "tests/editor/project/team_rig.h"
#include "tests/editor/support/exporting.h"
#include "tests/editor/support/game_rig.h"
#include "tests/support/playing.h"
#include "tests/support/suite.h"

#include <QLineEdit>
#include <QPainter>
#include <QPushButton>
#include <QStatusBar>

using namespace statewick;
using namespace statewick::test;

/// Takes the steps that the manual tells its reader to take. For `packaging/manual-pictures` it keeps the
/// pictures.
class ManualPicturesTest : public QObject {
    Q_OBJECT

    const QDir m_manual{QString::fromStdString(sourcePath("resources/manual"))};
    const bool m_writesManual = qEnvironmentVariableIsSet("STATEWICK_WRITE_MANUAL");

    /// Of the whole window, or of a part of it; and perhaps with a dialog over it.
    void takePicture(EditorWindow& editor, const QString& name, QWidget* part = nullptr,
                     QWidget* dialog = nullptr) const {
        const QString path = m_manual.filePath("pictures/" + name + ".png");
        if (m_writesManual) {
            editor.window().statusBar()->clearMessage();
            // Until the edge just taken has stopped pulsing.
            QTest::qWait(1200);
            QPixmap picture = (part ? part : &editor.window())->grab();
            if (dialog) {
                QRect place = dialog->rect();
                place.moveCenter(picture.rect().center() + QPoint(100, 0));
                QPainter painter(&picture);
                painter.drawPixmap(place, dialog->grab());
                painter.setPen(Qt::gray);
                painter.drawRect(place);
            }
            QVERIFY(picture.save(path));
        }
        QVERIFY2(QFile::exists(path), qPrintable(path));
    }

    static void addState(EditorWindow& editor, QPoint at, const QString& name) {
        doubleClick(editor.canvas().viewport(), at);
        typeText(&editor.window(), name);
        editor.shortcut(Qt::Key_Return, {});
    }

    static void beginEdge(EditorWindow& editor, const std::string& source, const std::string& target,
                          const QString& label) {
        QWidget* viewport = editor.canvas().viewport();
        moveMouse(viewport, editor.stateCentre(source));
        drag(viewport, connectHandleOn(editor.canvas(), idOf(editor.chart(), source)),
             editor.stateCentre(target));
        typeText(&editor.window(), label);
    }

    static void drawEdge(EditorWindow& editor, const std::string& source, const std::string& target,
                         const QString& label) {
        beginEdge(editor, source, target, label);
        editor.shortcut(Qt::Key_Return, Qt::AltModifier | Qt::ShiftModifier);
        editor.shortcut(Qt::Key_Return, {});
    }

    static std::vector<std::string> transitionsOf(const Chart& chart) {
        std::vector<std::string> texts;
        for (const auto& transition : *chart.transitions) {
            texts.push_back(
                join({join(transition->from, ","), labelText(*transition), join(transition->to, ",")}, " "));
        }
        return texts;
    }

    /// As the context menu of a selected state would run it, with the name or label that it asks for.
    static void runAndType(EditorWindow& editor, const char* command, const QString& text) {
        editor.window().findChild<QAction*>(command)->trigger();
        typeText(&editor.window(), text);
        editor.shortcut(Qt::Key_Return, Qt::AltModifier | Qt::ShiftModifier);
        editor.shortcut(Qt::Key_Return, {});
    }

    static void drawTwoStates(EditorWindow& editor, const char* first, const char* there, const char* second,
                              const char* back) {
        addState(editor, {150, 90}, first);
        addState(editor, {480, 90}, second);
        drawEdge(editor, first, second, there);
        drawEdge(editor, second, first, back);
    }

    void verifyRecipe(EditorWindow& editor, const QString& name) const {
        QCOMPARE(editor.problemCodes(), std::vector<std::string>());
        const std::string path = editor.scratchPath(name + ".fsm.json").toStdString();
        QVERIFY(!editor.document().saveAs(path));
        const std::string scenario =
            bytesOf(m_manual.filePath("recipes/" + name + ".scenario").toStdString());
        QCOMPARE(playChartAndExport(path, scenario), std::vector<std::string>());
    }

    void drawTheWatchdog(EditorWindow& editor) const {
        addState(editor, {150, 90}, "Asleep");
        addState(editor, {450, 90}, "Alert");
        addState(editor, {750, 90}, "Chasing");
        addState(editor, {450, 340}, "Eating");
        beginEdge(editor, "Asleep", "Alert", "noise");
        editor.shortcut(Qt::Key_Return, {});
        QVERIFY(!editor.problemCodes().empty());
        takePicture(editor, "first-npc-declare");
        editor.press("Declare noise");
        drawEdge(editor, "Alert", "Asleep", "after 3s");
        drawEdge(editor, "Eating", "Asleep", "after 5s");

        beginEdge(editor, "Alert", "Chasing", "[seesThief");
        editor.clickRow("Suggestions", "game query");
        typeText(&editor.window(), "] / bark()");
        editor.shortcut(Qt::Key_Return, Qt::AltModifier);
        editor.shortcut(Qt::Key_Return, {});
        QCOMPARE(editor.chart().declared(DeclarationKind::Host).size(), 2U);

        editor.clickState("Alert");
        editor.clickState("Chasing", Qt::ShiftModifier);
        drawEdge(editor, "Chasing", "Eating", "bone [bones < 2] / bones += 1");
        QCOMPARE(editor.problemCodes(), std::vector<std::string>());
        takePicture(editor, "first-npc-drawn");
    }

    void playTheWatchdog(EditorWindow& editor) const {
        editor.pressToolButton("simulate");
        editor.press("seesThief");
        for (int bone = 0; bone < 3; ++bone) {
            editor.press("Send noise");
            editor.press("Send bone");
            if (bone < 2) {
                editor.shortcut(Qt::Key_F7, {});
            }
        }
        VERIFY_CONTAINS(editor.rowsOf("Event log").back().toStdString(),
                        "bone | ignored in Chasing: 'bones < 2' is false (bones = 2)");
        takePicture(editor, "first-npc-log");
        editor.pressToolButton("design");
    }

    void mendTheWatchdog(EditorWindow& editor) const {
        editor.shortcut(Qt::Key_9, Qt::AltModifier);
        QTRY_VERIFY(editor.showsText("Something can go wrong"));
        VERIFY_CONTAINS(editor.rowsOf("Findings").front().toStdString(), "stuck in Chasing with bones = 2");
        editor.clickRow("Findings", "stuck in Chasing");
        takePicture(editor, "finding");
        editor.press("Replay");
        QVERIFY(editor.machine().isActive("Chasing"));
        editor.pressToolButton("design");
        editor.clickState("Chasing");
        drawEdge(editor, "Chasing", "Alert", "[not seesThief]");
        editor.shortcut(Qt::Key_9, Qt::AltModifier);
        QTRY_VERIFY(editor.showsText("Proven"));
    }

private slots:
    void theFirstNpc() {
        EditorWindow editor;
        drawTheWatchdog(editor);
        const QString path = editor.scratchPath("watchdog.fsm.json");
        QVERIFY(editor.withFileDialog([&] { editor.shortcut(Qt::Key_S); }, path));
        playTheWatchdog(editor);
        mendTheWatchdog(editor);
        editor.shortcut(Qt::Key_S);
        QVERIFY(
            editor.withDialog([&] { editor.pressToolButton("export"); },
                              [&](QWidget& dialog) { exportAs(dialog, "Lua", editor.scratchPath("game")); }));
        QVERIFY(QFile::exists(editor.scratchPath("game/watchdog.json")));

        const std::string finished = m_manual.filePath("watchdog/watchdog.fsm.json").toStdString();
        if (m_writesManual) {
            QVERIFY(!writeFile(finished, writeChart(readChartFile(path.toStdString())->chart)));
        }
        QCOMPARE(transitionsOf(readChartFile(finished)->chart), transitionsOf(editor.chart()));
    }

    void theRecipeForAStun() {
        EditorWindow editor;
        drawTwoStates(editor, "Patrol", "spotted", "Chase", "lost");
        addState(editor, {480, 300}, "Stunned");
        runAndType(editor, "add-wildcard", "stun");
        editor.press("Push: remember the way back");
        editor.clickState("Stunned");
        runAndType(editor, "add-stay", "after 2s");
        editor.press("Pop: go back");
        verifyRecipe(editor, "stun");
    }

    void theRecipeForACooldown() {
        EditorWindow editor;
        drawTwoStates(editor, "Standing", "go", "Walking", "halt");
        editor.clickState("Standing");
        runAndType(editor, "add-wildcard", "cast, cooldown 3s / fireball()");
        editor.press("Remove Standing");
        editor.press("Interrupt");
        verifyRecipe(editor, "cooldown");
    }

    void theRecipeForTheFirstTime() {
        EditorWindow editor;
        drawTwoStates(editor, "Waiting", "greet, once / giveMap()", "Talking", "leave");
        drawEdge(editor, "Waiting", "Talking", "greet");
        verifyRecipe(editor, "gift");
    }

    void theRecipeForPoison() {
        EditorWindow editor;
        drawTwoStates(editor, "Healthy", "bite", "Poisoned", "after 5500ms");
        editor.clickState("Poisoned");
        runAndType(editor, "add-stay", "every 1s / hurt()");
        verifyRecipe(editor, "poison");
    }

    void theRecipeForABow() {
        EditorWindow editor;
        drawTwoStates(editor, "Ready", "draw", "Drawn", "release [elapsed(Drawn) >= 1s] / shoot()");
        drawEdge(editor, "Drawn", "Ready", "release");
        verifyRecipe(editor, "charge");
    }

    void theRecipeForAWalk() {
        EditorWindow editor;
        addState(editor, {150, 90}, "Home");
        addState(editor, {480, 350}, "Drinking");
        addState(editor, {480, 90}, "Walking");
        editor.press("Task");
        typeText(&editor.window(), "walkTo('well')");
        editor.shortcut(Qt::Key_Return, Qt::AltModifier);
        drawEdge(editor, "Home", "Walking", "thirsty");
        drawEdge(editor, "Walking", "Drinking", "task done");
        drawEdge(editor, "Walking", "Home", "task failed, recall");
        drawEdge(editor, "Drinking", "Home", "after 2s");
        verifyRecipe(editor, "errand");
    }

    void theSentrysNumbers() {
        EditorWindow editor;
        editor.openExample("sentry");
        editor.shortcut(Qt::Key_0, Qt::AltModifier);
        QCOMPARE(editor.rowsOf("Tuning").front(), "30 | 60 | 10");
        takePicture(editor, "tuning");
    }

    void theRecipeForARandomAttack() {
        EditorWindow editor;
        addState(editor, {150, 90}, "Idle");
        addState(editor, {700, 90}, "Slash");
        addState(editor, {700, 350}, "Smash");
        editor.shortcut(Qt::Key_Escape, {});
        runAndType(editor, "add-choice", "Pick");
        drawEdge(editor, "Idle", "Pick", "attack");
        for (const auto& [attack, weight] : {std::pair("Slash", "3"), std::pair("Smash", "1")}) {
            drawEdge(editor, "Pick", attack, "");
            editor.fill("Weight, for a random pick", weight);
        }
        editor.clickState("Slash");
        editor.clickState("Smash", Qt::ShiftModifier);
        drawEdge(editor, "Smash", "Idle", "after 1s");
        verifyRecipe(editor, "random-attack");
    }

    void theRecipeForDying() {
        EditorWindow editor;
        drawTwoStates(editor, "Patrol", "spotted", "Chase", "lost");
        editor.press("Add variable");
        editor.fill("Name", "hp");
        editor.choose("Type", "int");
        editor.fill("Starts as", "2");
        editor.fill("Min", "0");
        runAndType(editor, "add-final", "Dead");
        editor.choose("Outcome", "Failure");
        runAndType(editor, "add-wildcard", "[hp == 0]");
        editor.clickState("Dead");
        runAndType(editor, "add-wildcard", "hit / hp -= 1");
        editor.press("Remove Dead");
        editor.press("Interrupt");
        verifyRecipe(editor, "death");
    }

    void theMobThatFreezes() {
        EditorWindow editor;
        editor.window().openFile(QString::fromStdString(sourcePath("resources/manual/flawed/mob.fsm.json")));
        editor.pressToolButton("simulate");
        for (const char* control :
             {"heroInVision", "Send TAKE_TURN", "Send TAKE_TURN", "heroInAttackRange", "Send TAKE_TURN"}) {
            editor.press(control);
        }
        editor.clickRow("Event log", "ignored in AGGRO", true);
        editor.clickRow("Event log", "so AGGRO → ATTACK is not taken");
        takePicture(editor, "debugger");
    }

    void theMarksOfASelectionAndOfARun() {
        EditorWindow editor;
        editor.window().resize(1280, 620);
        const std::string scenario = "chart chart.fsm.json\nsend trip\n";
        QVERIFY(!writeFile(editor.scratchPath("trip.scenario").toStdString(), scenario));
        editor.openChart(
            "`events`: [`hurry`, `trip`, `spotted`], `variables`: [{`name`: `speed`, `type`: `float`}],"
            "`states`: [{`name`: `Calm`, `id`: `c`, `states`: [{`name`: `Walk`, `id`: `w`},"
            "{`name`: `Run`, `id`: `r`, `entry`: `speed = 3 / 2`}, {`name`: `Fallen`, `id`: `f`}]},"
            "{`name`: `Fight`, `kind`: `final`}],"
            "`transitions`: [{`from`: `Walk`, `on`: `hurry`, `to`: `Run`},"
            "{`from`: [`Walk`, `Run`], `on`: `trip`, `to`: `Fallen`}, {`from`: `Fallen`, `after`: `2s`, "
            "`to`: `Walk`},"
            "{`from`: `Run`, `on`: `spotted`, `to`: `Fight`}]");
        editor.canvas().bench().openPage("c");
        QCOMPARE(editor.problemCodes(), std::vector<std::string>());
        editor.shortcut(Qt::Key_0);
        editor.clickLabel(1);
        takePicture(editor, "marks-selection", editor.canvas().viewport());

        editor.shortcut(Qt::Key_8, Qt::AltModifier);
        QTRY_VERIFY_WITH_TIMEOUT(editor.showsText("1 passed"), 60'000);
        editor.press("Show coverage on the canvas");
        editor.clickState("Run");
        editor.shortcut(Qt::Key_F9, {});
        editor.pressToolButton("simulate");
        editor.press("Send trip");
        editor.window().current().simulator().perform(Input::wait(1200));
        QVERIFY(editor.machine().isActive("Fallen"));
        editor.shortcut(Qt::Key_0);
        takePicture(editor, "marks-run", editor.canvas().viewport());
    }

    void theEnemiesThatNeverStrike() {
        GameRig rig;
        rig.press("Record every machine");
        Dungeon game(rig.exportText(), rig.port());
        QTRY_VERIFY_WITH_TIMEOUT(game.link.isConnected(), 60'000);
        for (int index = 0; index < 51; ++index) {
            game.add(std::array{"skeleton", "bat", "slime"}[index % 3], 900);
        }
        QVERIFY(rig.lists("slime #51"));
        for (Dungeon::Enemy& enemy : game.enemies) {
            enemy.distance = 170;
        }
        game.framesAtOnce = 4;
        QTRY_VERIFY_WITH_TIMEOUT(game.enemies[0].machine->now() > 8000, 60'000);
        game.framesAtOnce = 1;
        rig.press("Longest in one state first");
        QVERIFY(rig.watch("bat #2"));
        QTRY_VERIFY_WITH_TIMEOUT(rig.showsText("distance = 32.0"), 60'000);
        takePicture(rig, "game-frozen");

        rig.clickState("Windup");
        rig.shortcut(Qt::Key_F9, {});
        rig.tune("28", "36");
        QTRY_VERIFY_WITH_TIMEOUT(rig.showsText("Paused: entered Windup"), 60'000);
        rig.document().select({});
        takePicture(rig, "game-mended");

        rig.window().findChild<QAction*>("shorten")->trigger();
        rig.shortcut(Qt::Key_S);
        const QString test = rig.scratchPath("charts/strikes.scenario");
        QVERIFY(rig.withFileDialog([&] { rig.press("Record the run as a scenario"); }, test));
        const std::string scenario = bytesOf(test.toStdString());
        QCOMPARE(playChartAndExport(rig.chartPath().toStdString(), scenario), std::vector<std::string>());
        QVERIFY2(split(scenario, '\n').size() < 20 &&
                     !playChartAndExport(sourcePath("tests/link/enemy.fsm.json"), scenario).empty(),
                 scenario.c_str());
    }

    void theTeamsRename() {
        TeamRig rig;
        std::filesystem::copy(sourcePath("resources/examples"), rig.shell().path("charts").toStdString());
        QVERIFY(rig.withFileDialog([&] { rig.trigger("make-project"); }, rig.shell().path("charts")));
        rig.open("charts/senses.fsm.json");
        rig.document().select({Element::declaration(DeclarationKind::Variable, 0)});
        if (m_writesManual) {
            QTRY_VERIFY_WITH_TIMEOUT(rig.showsText("none in trouble") && !rig.showsText("Checking…"), 60'000);
        }
        QVERIFY(rig.withDialog([&] { rig.shortcut(Qt::Key_F2, Qt::ShiftModifier); },
                               [&](QWidget& dialog) {
                                   QTest::keyClicks(dialog.findChild<QLineEdit*>(), "quarry");
                                   QTRY_VERIFY(TeamRig::named<QPushButton>(dialog, "Rename").isEnabled());
                                   takePicture(rig, "team-rename", nullptr, &dialog);
                                   TeamRig::named<QPushButton>(dialog, "Rename").click();
                               }));
        VERIFY_CONTAINS(rig.read("charts/robot.fsm.json"), "quarry");
    }

    void theTeamsDiffAndMerge() {
        NEEDS_PROGRAM("git")
        TeamRig rig(TeamRig::Files::Examples);
        rig.diverge(
            true, [&] { rig.edit("sentry.fsm.json", "`after`: `1s`", "`after`: `3s`"); },
            [&] { rig.edit("sentry.fsm.json", "`after`: `1s`", "`after`: `500ms`"); });
        const std::string committed = rig.read("sentry.fsm.json");
        rig.edit("sentry.fsm.json", "`if`: `health < fleeBelow`", "`if`: `health <= fleeBelow`");
        rig.edit(
            "sentry.fsm.json",
            "{`from`: `Awake/Flee`, `every`: `4s`, `do`: `say('Only {health} left!')`, `id`: `t_8ibtbwpn`}",
            "{`from`: `Awake/Flee`, `if`: `not seesPlayer`, `to`: `Awake/Blocked`, `id`: `hide`}");
        rig.open("sentry.fsm.json");
        rig.trigger("compare-git");
        rig.pick("last commit");
        QTRY_VERIFY(rig.window().findChild<DiffWindow*>());
        DiffWindow& diff = *rig.window().findChild<DiffWindow*>();
        TeamRig::named<QPushButton>(diff, "Show a game where they differ").click();
        QVERIFY(TeamRig::hasText(diff, "At the last step"));
        takePicture(rig, "team-diff", &diff);
        diff.close();

        rig.trigger("close");
        rig.shell().write("sentry.fsm.json", committed);
        QCOMPARE(rig.git("merge theirs").status, 1);
        QVERIFY(rig.withDialog([&] { rig.open("sentry.fsm.json"); },
                               [&](QWidget& dialog) {
                                   takePicture(rig, "team-merge", &dialog);
                                   TeamRig::named<QPushButton>(dialog, "Take theirs").click();
                                   TeamRig::named<QPushButton>(dialog, "Finish").click();
                               }));
        rig.shortcut(Qt::Key_S);
        VERIFY_CONTAINS(rig.read("sentry.fsm.json"), "500ms");
    }

    void theDepotAtWork() {
        WorldRig rig("depot");
        rig.pressToolButton("simulate");
        rig.window().resize(1600, 900);
        for (int tick = 0; tick < 5; ++tick) {
            rig.press("Step time");
        }
        doubleClick(&rig.page().grid(), rig.tokenOf("bot"));
        rig.shortcut(Qt::Key_7, Qt::AltModifier);
        QWidget* divider = rig.page().handle(1);
        drag(&rig.window(), divider->mapTo(&rig.window(), divider->rect().center()), {520, 300});
        rig.page().chart().canvas()->fitAll();
        QVERIFY(rig.find("Conversations") && rig.page().chart().isVisible());
        takePicture(rig, "world");
    }

    void theDuel() {
        BalanceRig rig;
        rig.openDuel(m_writesManual ? "10000" : "300");
        rig.awaitResults();
        takePicture(rig, "balance");
        rig.choose("Measure", "fled");
        rig.clickTab("Views of the results", 1);
        rig.shortcut(Qt::Key_0, Qt::AltModifier);
        rig.press("Open the chart, to tune it here");
        rig.awaitResults();
        QVERIFY(rig.results().cases[4].summaries[1].mean < 0.07);
        rig.tune(0, 2, "30");
        rig.awaitResults();
        QVERIFY(rig.results().cases[4].summaries[1].mean > 0.1);
        takePicture(rig, "balance-sweep");
    }
};

STATEWICK_SUITE(ManualPicturesTest)
#include "manual_pictures_test.moc"
