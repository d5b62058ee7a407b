#include "app/desktop/disk_follower.h"
#include "core/chart/edits/declaration_edits.h"
#include "editor/canvas/canvas.h"
#include "editor/compare/diff_window.h"
#include "editor/compare/marked_chart.h"
#include "editor/debugger/simulator.h"
#include "editor/painting/chart_scene.h"
#include "editor/project/file_tree.h"
#include "tests/editor/project/team_rig.h"
#include "tests/support/scratch_files.h"
#include "tests/support/suite.h"

#include <QLineEdit>
#include <QListWidget>
#include <QMessageBox>
#include <QPushButton>

using namespace statewick;
using namespace statewick::test;

class ProjectWindowTest : public QObject {
    Q_OBJECT

    /// The words of its marks.
    static QString healthOf(TeamRig& rig, const QString& name) {
        const auto rows =
            rig.window().findChild<FileTree*>()->findItems(name, Qt::MatchRecursive | Qt::MatchExactly);
        QStringList words;
        for (int column = FileTree::ProblemColumn; column < FileTree::ColumnCount && !rows.isEmpty();
             ++column) {
            words << rows.front()->data(column, Qt::AccessibleTextRole).toString().section('\n', 0, 0);
        }
        return words.join('|');
    }

    static QStringList placesIn(const QWidget& view) {
        QStringList texts;
        for (const QTreeWidgetItem* item :
             qobject_cast<const QTreeWidget*>(&view)->findItems("", Qt::MatchContains | Qt::MatchRecursive)) {
            texts << item->text(0).section('\n', 0, 0);
        }
        return texts;
    }

    static void agreeTo(QWidget& dialog, const QString& verb, const QString& name = {}) {
        if (!name.isEmpty()) {
            QTest::keyClicks(dialog.findChild<QLineEdit*>(), name);
        }
        QTRY_VERIFY(TeamRig::named<QPushButton>(dialog, verb).isEnabled());
        QTest::mouseClick(&TeamRig::named<QPushButton>(dialog, verb), Qt::LeftButton);
    }

    static void selectTheEvent(TeamRig& rig) {
        rig.open("senses.fsm.json");
        rig.document().select({Element::declaration(DeclarationKind::Event, 0)});
    }

private slots:
    void thePanelJudgesEachFileAndFollowsTheDisk() {
        TeamRig rig;
        rig.open("");
        QTRY_COMPARE(healthOf(rig, "guard.fsm.json"), "Errors: 0, warnings: 2|Tests passed: 1 of 1|Proven");
        QCOMPARE(healthOf(rig, "senses.fsm.json"), "||");
        QVERIFY(rig.showsText("3 files, none in trouble"));
        rig.edit("npcs/guard.fsm.json", "`to`: `Walk`", "`if`: `false`, `to`: `Walk`");
        QTRY_COMPARE(healthOf(rig, "guard.fsm.json").section('|', 1),
                     "Tests passed: 0 of 1|The verifier has found a fault");
        QVERIFY(healthOf(rig, "guard.scenario").contains("Fails at line 3"));
        rig.edit("senses.fsm.json", "`go`", "`og`");
        QTRY_VERIFY(healthOf(rig, "guard.fsm.json").startsWith("Errors: 1"));
        rig.clickRow("Project files", "guard.fsm.json", true);
        QCOMPARE(rig.document().title(), "guard.fsm.json");
    }

    void aFolderBecomesAProjectAndStaysAsItIs() {
        TeamRig rig;
        const std::string settings = rig.read("statewick.project.json");
        for (const char* folder : {"npcs", "."}) {
            QVERIFY(rig.withFileDialog([&] { rig.trigger("make-project"); }, rig.shell().path(folder)));
        }
        QCOMPARE(rig.read("npcs/statewick.project.json"),
                 withQuotes("{`statewickProject`:1,`exports`:[]}\n"));
        QCOMPARE(rig.read("statewick.project.json"), settings);
        QTRY_VERIFY(rig.showsText("3 files"));
    }

    void searchAndUsagesLeadToThePlace() {
        TeamRig rig;
        selectTheEvent(rig);
        rig.trigger("project-usages");
        QCOMPARE(placesIn(rig.control("Found in the project")),
                 QStringList({"npcs/guard.fsm.json", "go", "senses.fsm.json", "go",
                              "tests/npcs/guard.scenario", "send go"}));
        rig.shortcut(Qt::Key_F, Qt::ControlModifier | Qt::ShiftModifier);
        QTest::keyClicks(QApplication::focusWidget(), "SIT");
        QTRY_COMPARE(placesIn(rig.control("Found in the project")),
                     QStringList({"npcs/guard.fsm.json", "Sit"}));
        rig.clickRow("Found in the project", "the state Camp/Sit");
        QCOMPARE(rig.document().selection(), std::vector{Element::state("s")});
    }

    void oneUndoTakesARenameBackInEveryFileAndTab() {
        TeamRig rig;
        const std::vector<std::string> before = rig.everything();
        rig.open("npcs/guard.fsm.json");
        ChartDocument& guard = rig.document();
        selectTheEvent(rig);
        QVERIFY(rig.withDialog([&] { rig.shortcut(Qt::Key_F2, Qt::ShiftModifier); },
                               [&](QWidget& dialog) {
                                   QTest::keyClicks(dialog.findChild<QLineEdit*>(), "stop");
                                   QTRY_VERIFY(TeamRig::hasText(dialog, "already declared"));
                                   dialog.findChild<QLineEdit*>()->selectAll();
                                   agreeTo(dialog, "Rename", "march");
                               }));
        const std::vector<std::string> after = rig.everything();
        VERIFY_CONTAINS(rig.read("tests/npcs/guard.scenario"), "send march");
        const auto eventOfGuard = [&guard] {
            return guard.chart().transitions->front()->on.front() + (guard.isModified() ? "*" : "");
        };
        QCOMPARE(eventOfGuard(), "march");
        rig.shortcut(Qt::Key_Z);
        QCOMPARE(rig.everything(), before);
        QCOMPARE(eventOfGuard(), "go");
        QVERIFY(!rig.document().isModified() && !rig.document().undoStack().canUndo());
        rig.open("npcs/guard.fsm.json");
        rig.shortcut(Qt::Key_Y);
        QCOMPARE(rig.everything(), after);

        // What someone else has written since is not undone.
        rig.edit("tests/npcs/guard.scenario", "expect", "wait 1s\nexpect");
        const std::vector<std::string> edited = rig.everything();
        QVERIFY(rig.withMessage([&] { rig.shortcut(Qt::Key_Z); }, QMessageBox::Ok)
                    .contains("has changed meanwhile"));
        QCOMPARE(rig.everything(), edited);
    }

    void savingARenameOffersItToTheOtherFiles() {
        TeamRig rig;
        rig.open("senses.fsm.json");
        Declaration event = rig.chart().declared(DeclarationKind::Event)[0];
        event.name = "march";
        rig.document().tryApply("Rename", updateDeclaration(rig.chart(), DeclarationKind::Event, 0, event));
        QVERIFY(rig.withDialog([&] { rig.shortcut(Qt::Key_S); },
                               [](QWidget& dialog) { agreeTo(dialog, "Rename There Too"); }));
        QCOMPARE(rig.shell().run("test .").status, 0);
        VERIFY_CONTAINS(rig.read("npcs/guard.fsm.json"), "march");
    }

    void aMovedChartKeepsItsTabItsModuleAndItsTests() {
        TeamRig rig;
        const std::vector<std::string> before = rig.everything();
        rig.open("npcs/guard.fsm.json");
        QVERIFY(rig.withDialog([&] { rig.trigger("move-file"); },
                               [](QWidget& dialog) { agreeTo(dialog, "Move", "town/watch/man.fsm.json"); }));
        QCOMPARE(std::pair(rig.window().fileCount(), rig.document().title()),
                 std::pair(1, QString("man.fsm.json")));
        QVERIFY(!QFile::exists(rig.shell().path("npcs/guard.fsm.json")));
        QCOMPARE(rig.shell().run("test .").status, 0);
        rig.shortcut(Qt::Key_8, Qt::AltModifier);
        QTRY_VERIFY(rig.rowsOf("Scenarios").join(' ').contains("guard.scenario"));
        rig.shortcut(Qt::Key_Z);
        QCOMPARE(rig.everything(), before);
        QCOMPARE(rig.document().title(), "guard.fsm.json");
    }

    void savingAModuleExportsItsUsersOnceThatIsAllowed() {
        TeamRig rig;
        rig.shell().write(
            "statewick.project.json",
            withQuotes("{`statewickProject`: 1, `exports`: [{`runtime`: `js`, `to`: `game`}]}"));
        rig.open("senses.fsm.json");
        const auto addAnEvent = [&rig](const char* name) {
            rig.document().apply("Add", addDeclaration(rig.chart(), DeclarationKind::Event, {name}));
        };
        addAnEvent("wave");
        QVERIFY(rig.withMessage([&] { rig.shortcut(Qt::Key_S); }, QMessageBox::Yes)
                    .contains("This project asks"));
        QCOMPARE(rig.shell().run("export . --check").status, 0);
        addAnEvent("bow");
        rig.shortcut(Qt::Key_S);
        VERIFY_CONTAINS(rig.read("game/guard.json"), "bow");
        QVERIFY(!QFile::exists(rig.shell().path("game/senses.json")));
    }

    void aDiffAgainstGitIsDrawnAndFindsAGame() {
        NEEDS_PROGRAM("git")
        TeamRig rig;
        rig.commit();
        // The module of that revision goes with the chart of that revision.
        QCOMPARE(rig.shell().run("rename senses.fsm.json stop halt").status, 0);
        rig.edit("npcs/guard.fsm.json", "`id`: `s`}", "`id`: `z`}");
        rig.edit("npcs/guard.fsm.json", "`to`: `Walk`", "`to`: `Idle`");
        rig.open("npcs/guard.fsm.json");
        rig.trigger("compare-git");
        rig.pick("last commit");
        QTRY_VERIFY(rig.window().findChild<DiffWindow*>());
        DiffWindow& diff = *rig.window().findChild<DiffWindow*>();
        using Mark = MarkedChart::Mark;
        MarkedChart& drawn = *diff.findChild<MarkedChart*>();
        QCOMPARE(drawn.marks(),
                 MarkedChart::Marks(
                     {{"s", Mark::Removed}, {"z", Mark::Added}, {"1", Mark::Changed}, {"2", Mark::Changed}}));
        const auto& list = TeamRig::named<QListWidget>(diff, "Differences");
        QTest::mouseClick(drawn.canvas()->viewport(), Qt::LeftButton, {},
                          drawn.canvas()->mapFromScene(drawn.canvas()->chartScene().boxOf("s").center()));
        QTRY_COMPARE(list.currentItem() ? list.currentItem()->text() : "", "Removed the state Camp/Sit");
        QTest::keyClick(drawn.canvas(), Qt::Key_Delete);
        QVERIFY(!drawn.canvas()->chartScene().boxOf("s").isNull());
        QTest::mouseClick(&TeamRig::named<QPushButton>(diff, "What would saved games lose?"), Qt::LeftButton);
        QVERIFY(TeamRig::hasText(diff, "The state Camp/Sit is gone"));
        QTest::mouseClick(&TeamRig::named<QPushButton>(diff, "Show a game where they differ"),
                          Qt::LeftButton);
        QVERIFY(TeamRig::hasText(diff, "At the last step the old version"));
        QTest::mouseClick(&TeamRig::named<QPushButton>(diff, "Play it in the simulator"), Qt::LeftButton);
        QVERIFY(rig.window().current().simulator().isOn());
    }

    void aConflictIsPickedWithAClick_data() {
        QTest::addColumn<bool>("hasDriver");
        QTest::addColumn<bool>("isOpenAlready");
        QTest::newRow("git's own markers") << false << false;
        QTest::newRow("the driver's, in an open tab") << true << true;
    }

    void aConflictIsPickedWithAClick() {
        NEEDS_PROGRAM("git")
        QFETCH(bool, hasDriver);
        QFETCH(bool, isOpenAlready);
        TeamRig rig;
        rig.diverge(
            hasDriver,
            [&] {
                rig.edit("npcs/guard.fsm.json", "`to`: `Idle`", "`if`: `true`, `to`: `Idle`");
                rig.shell().run("rename npcs/guard.fsm.json Walk Stroll");
            },
            [&] {
                rig.edit("npcs/guard.fsm.json", "`to`: `Idle`", "`if`: `1 < 2`, `to`: `Idle`");
                rig.edit("npcs/guard.fsm.json", "`transitions`: [\n",
                         "`transitions`: [\n{`from`: `Sit`, `on`: `go`, `to`: `Walk`, `id`: `3`},\n");
            });
        if (isOpenAlready) {
            rig.open("npcs/guard.fsm.json");
        }
        QCOMPARE(rig.git("merge theirs").status, 1);
        const std::string conflicted = rig.read("npcs/guard.fsm.json");
        const auto pick = [](QWidget& dialog) {
            QVERIFY(TeamRig::hasText(dialog, "Both sides changed the guard") &&
                    TeamRig::hasText(dialog, "`true`") && TeamRig::hasText(dialog, "`1 < 2`"));
            QVERIFY(!TeamRig::named<QPushButton>(dialog, "Finish").isEnabled());
            QTest::mouseClick(&TeamRig::named<QPushButton>(dialog, "Take theirs"), Qt::LeftButton);
            QTest::mouseClick(&TeamRig::named<QPushButton>(dialog, "Finish"), Qt::LeftButton);
        };
        const auto open = [&] {
            if (isOpenAlready) {
                QTRY_VERIFY(rig.window().current().diskFollower().hasConflicts());
            } else {
                rig.open("npcs/guard.fsm.json");
            }
        };
        QVERIFY(rig.withDialog(open, [](QWidget& dialog) { dialog.close(); }));
        QVERIFY(rig.withDialog([&] { rig.open("npcs/guard.fsm.json"); }, pick));
        QCOMPARE(rig.read("npcs/guard.fsm.json"), conflicted);
        rig.shortcut(Qt::Key_S);
        VERIFY_CONTAINS(rig.read("npcs/guard.fsm.json"),
                        withQuotes("`from`: `Stroll`, `on`: `stop`, `if`: `1 < 2`"));
        VERIFY_CONTAINS(rig.read("npcs/guard.fsm.json"),
                        withQuotes("`from`: `Camp/Sit`, `on`: `go`, `to`: `Stroll`"));
        QCOMPARE(rig.shell().run("test .").status, 0);
        QVERIFY(!QFile::exists(rig.shell().path("npcs/guard.fsm.json.orig")));
    }

    void markersWithoutGitOrABaseAreAskedAbout() {
        TeamRig rig;
        rig.edit("npcs/guard.fsm.json", "`transitions`: [\n",
                 "`transitions`: [\r\n<<<<<<< HEAD\r\n{`from`: `Sit`, `on`: `go`, `id`: "
                 "`3`},\r\n=======\r\n{`from`: `Sit`, `on`: `stop`, `id`: `4`},\r\n>>>>>>> topic\r\n");
        QVERIFY(rig.withDialog([&] { rig.open("npcs/guard.fsm.json"); },
                               [](QWidget& dialog) {
                                   for (const char* button : {"Take ours", "Take theirs", "Finish"}) {
                                       QTest::mouseClick(&TeamRig::named<QPushButton>(dialog, button),
                                                         Qt::LeftButton);
                                   }
                               }));
        QVERIFY(rig.document().index().findTransition("3") && rig.document().index().findTransition("4") &&
                rig.document().isModified());
    }
};

STATEWICK_SUITE(ProjectWindowTest)
#include "project_window_test.moc"
