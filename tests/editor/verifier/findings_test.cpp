#include "editor/debugger/test_runner.h"
#include "editor/widgets/long_work.h"
#include "tests/editor/verifier/verifier_rig.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QThreadPool>

using namespace statewick;
using namespace statewick::test;

class FindingsTest : public QObject {
    Q_OBJECT

    const std::string m_flawedGiver = "resources/manual/flawed/quest-giver.fsm.json";
    /// No interval tells even from odd, so the first rule stays open however long the search runs.
    const std::string m_endlessCounter =
        "`variables`: [{`name`: `n`, `value`: 0}], `events`: [`a`], `states`: [{`name`: `A`}],"
        "`transitions`: [{`from`: `A`, `on`: `a`, `do`: `n += 2`}],"
        "`rules`: [{`always`: `n % 2 == 0`}, {`always`: `n >= 0`}]";

    static void addRuleThatBreaks(VerifierRig& rig) {
        Chart stricter = rig.chart();
        stricter.rules.edit().push_back(stricter.rules->back());
        stricter.rules.edit().back().subject = "not (in(A) and n == 4)";
        rig.document().apply("Add a rule", stricter);
    }

    /// Replays the first finding, and keeps it as a test that the Tests tab then runs.
    static void replayAndKeep(VerifierRig& rig, int failures) {
        const TestRunner& tests = rig.window().current().debugger().tests();
        rig.pressInRow(0, "Keep as a test");
        QCOMPARE(QDir(rig.scratchPath(".")).entryList({"*.scenario"}).size(), 1);
        rig.settle();
        QVERIFY(QTest::qWaitFor([&] { return !tests.isRunning() && tests.latest(); }, 60'000));
        QCOMPARE(tests.failedCount(), failures);
        rig.pressInRow(0, "Replay");
        QVERIFY(rig.showsText("Replayed"));
    }

    static void addWayOutOfThanks(VerifierRig& rig) {
        Chart mended = rig.chart();
        Transition again = *mended.transitions->front();
        again.id = "again";
        again.from = {"ty"};
        mended.transitions.edit().emplace_back(again);
        rig.document().apply("Mend", mended);
    }

private slots:
    void aFlawIsToldAndBadgedWithoutBeingAskedFor() {
        VerifierRig rig(m_flawedGiver);
        QVERIFY(rig.showsText("Something can go wrong"));
        QCOMPARE(
            rig.findings().mid(0, 5),
            (QStringList{
                ("Can get stuck | The machine can get stuck in ty: it still runs, but nothing can ever be "
                 "accepted or change again.\nHow: send received | "),
                "Rule 1 | 'query' must be handled, but is ignored in ty.\nHow: send received → send query | ",
                "Never stuck | Broken: the promise that the machine never gets stuck. | ",
                "Rule 1 | Broken: the promise that 'query' is always handled. | ",
                "Rule 2 | Proven: 'in(ty)' can happen. | "}));
        QVERIFY(rig.badgeOf("ty") == Badge::Level::Error);
        QVERIFY(!rig.badgeOf("m1"));
        rig.clickRow("Findings", "must be handled");
        QVERIFY(rig.document().selection() == std::vector{Element::state(idOf(rig.chart(), "ty"))});
    }

    void theVerdictFollowsEachEdit() {
        VerifierRig rig(m_flawedGiver);
        addWayOutOfThanks(rig);
        QVERIFY(!rig.verifier().isCurrent());
        rig.settle();
        QVERIFY(rig.showsText("Proven"));
        QVERIFY(!rig.badgeOf("ty"));
        rig.pressToolButton("undo");
        rig.settle();
        QVERIFY(rig.showsText("Something can go wrong"));
        QVERIFY(rig.badgeOf("ty") == Badge::Level::Error);
    }

    void movingAStateKeepsTheVerdict() {
        VerifierRig rig(m_flawedGiver);
        const LiveVerifier::Report before = rig.verifier().latest();
        drag(rig.canvas().viewport(), rig.stateCentre("ty"), rig.stateCentre("ty") + QPoint(40, 30));
        QCOMPARE(rig.document().undoStack().index(), 1);
        rig.settle();
        QVERIFY(rig.verifier().latest() == before);
    }

    void oneClickReplaysTheWayInTheDebugger() {
        VerifierRig rig("resources/manual/flawed/mob.fsm.json");
        rig.press("Replay");
        QVERIFY(rig.machine().isActive("AGGRO"));
        QCOMPARE(rig.machine().get("ap")->asInt(), 1);
        QVERIFY(rig.showsText("Replayed"));
        const QStringList end = rig.rowsOf("Event log").last(2);
        QVERIFY(end.front().contains("TAKE_TURN | ignored in AGGRO"));
        QVERIFY(end.back().contains("broken rule: 'TAKE_TURN' must be handled"));
    }

    void aFindingReplaysInItsVariantWithItsInputsAndTasks() {
        VerifierRig rig("`constants`: [{`name`: `timid`, `value`: false}], `variants`: [{`name`: `rookie`, "
                        "`values`: {`timid`: true}}],"
                        "`variables`: [{`name`: `hurt`, `type`: `bool`, `input`: true}], `host`: [{`name`: "
                        "`walk`, `task`: true}],"
                        "`states`: [{`name`: `A`, `task`: `walk()`}, {`name`: `Hide`}], `transitions`: ["
                        "{`from`: `A`, `on`: `@failed`, `if`: `timid and hurt`, `to`: `Hide`}, {`from`: `A`, "
                        "`on`: [`@done`, `@failed`], `to`: `A`}]");

        QVERIFY(!rig.findings().isEmpty());
        VERIFY_CONTAINS(rig.findings().front().toStdString(),
                        "In the variant 'rookie', the machine can get stuck in Hide");
        VERIFY_CONTAINS(rig.findings().front().toStdString(), "How: set hurt to true → fail walk in A");
        rig.press("Replay");
        QCOMPARE(rig.machine().program().variantName(), "rookie");
        QVERIFY(rig.machine().isActive("Hide"));
    }

    void theRulesOfAnIncludedChartAreShownAsItsOwn() {
        const QTemporaryDir folder;
        const std::string strike =
            writeScratch(folder, "strike.fsm.json",
                         withQuotes("{`statewick`: 2, `states`: [{`name`: `Ready`}], `rules`: [{`possible`: "
                                    "`in(Ready)`}, {`possible`: `not in(Ready)`}]}"));
        VerifierRig rig("`events`: [`a`], `states`: [{`name`: `Jab`, `chart`: `" + strike +
                        "`}],"
                        "`transitions`: [{`from`: `Jab`, `on`: `a`}], `rules`: [{`always`: `in(Jab)`}]");
        QVERIFY(rig.findings().at(0).startsWith("Rule 2 of Jab | "));
        QCOMPARE(rig.findings().mid(2, 2),
                 (QStringList{"Rule 1 | Proven: 'in(Jab)' always holds. | ",
                              "Rule 1 of Jab | Proven: 'in(Ready)' can happen. | "}));
        rig.clickRow("Findings", "must be possible");
        QVERIFY(rig.document().selection() == std::vector{Element::state(idOf(rig.chart(), "Jab"))});
    }

    void aFaultAndALoopReplayToo() {
        for (const auto& [action, logged] :
             {std::pair("n = 1 / n", "division by zero"), {"raise a", "runaway"}}) {
            VerifierRig rig(
                std::string(
                    "`variables`: [{`name`: `n`, `value`: 0}], `events`: [`a`], `states`: [{`name`: `A`}],"
                    "`transitions`: [{`from`: `A`, `on`: `a`, `do`: `") +
                action + "`}]");
            QVERIFY(rig.canvas().chartScene().looks().of(rig.chart().transitions->front()->id).badge ==
                    Badge::Level::Error);
            rig.press("Replay");
            QVERIFY2(!rig.rowsOf("Event log").filter(logged).isEmpty(), logged);
        }
    }

    void aKeptTestFailsUntilTheChartIsMended() {
        VerifierRig rig(m_flawedGiver);
        const TestRunner& tests = rig.window().current().debugger().tests();
        const auto failedTests = [&] {
            rig.settle();
            return QTest::qWaitFor([&] { return !tests.isRunning() && tests.latest(); }, 60'000)
                       ? tests.failedCount()
                       : -1;
        };
        rig.pressInRow(1, "Keep as a test");
        rig.pressInRow(1, "Keep as a test");
        QCOMPARE(QDir(rig.scratchPath(".")).entryList({"*.scenario"}), QStringList{"chart-rule-1.scenario"});
        VERIFY_CONTAINS(bytesOf(rig.scratchPath("chart-rule-1.scenario").toStdString()),
                        "send received\nsend query\nexpect accepted\n");
        QCOMPARE(failedTests(), 1);
        addWayOutOfThanks(rig);
        QCOMPARE(failedTests(), 0);
    }

    void aRuleIsWrittenWithCompletionAndJudged() {
        VerifierRig rig("resources/examples/raft.fsm.json");
        rig.press("Add a rule");
        typeText(&rig.window(), "lo");
        QVERIFY(rig.rowsOf("Suggestions").front().startsWith("logs | int variable"));
        rig.shortcut(Qt::Key_Tab, {});
        typeText(&rig.window(), " < 4");
        rig.settle();
        QCOMPARE(rig.chart().rules->back().subject, "logs < 4");
        QVERIFY(rig.findings().front().startsWith("Rule 2 | 'logs < 4' must always hold, but is false in"));
    }

    void aLongSearchShowsProgressAndCanBeCancelled() {
        VerifierRig rig(m_endlessCounter);
        QVERIFY(rig.showsText("Not proven by a quick search"));
        const std::int64_t quickStates = rig.verifier().latest()->result.states;
        rig.pressToolButton("verify");
        QVERIFY(rig.find("Verifying"));
        QVERIFY(QTest::qWaitFor([&] { return rig.verifier().statesFound() > quickStates; }, 60'000));
        rig.press("Cancel");
        rig.settle();
        QVERIFY(rig.showsText("Cancelled, so not proven"));
        QVERIFY(!rig.find("Verifying"));
        QCOMPARE(rig.verifier().latest()->result.verdict, Proof::Unproven);
    }

    void eachPromiseHasItsOwnVerdict() {
        VerifierRig rig(m_endlessCounter);
        addRuleThatBreaks(rig);
        rig.settle();
        QCOMPARE(
            rig.findings().mid(1, 4),
            (QStringList{"Never stuck | Proven: the machine never gets stuck. | ",
                         "Rule 1 | Open: whether 'n % 2 == 0' always holds. | ",
                         "Rule 2 | Proven: 'n >= 0' always holds. | ",
                         "Rule 3 | Broken: the promise that 'not (in(A) and n == 4)' always holds. | "}));
        VERIFY_CONTAINS(rig.findings().at(5).toStdString(), "Open | It stays open whether rule 1 holds: ");
    }

    void aFindingShowsWhileTheSearchGoesOnAndSurvivesCancel() {
        VerifierRig rig(m_endlessCounter);
        addRuleThatBreaks(rig);
        rig.pressToolButton("verify");
        QTRY_VERIFY_WITH_TIMEOUT(rig.findings().value(0).startsWith("Rule 3 | "), 60'000);
        QVERIFY(rig.badgeOf("A") == Badge::Level::Error);
        rig.press("Replay");
        QCOMPARE(rig.machine().get("n")->asInt(), 4);
        QVERIFY(rig.verifier().activity() == LiveVerifier::Activity::Verifying);
        rig.shortcut(Qt::Key_9, Qt::AltModifier);
        rig.press("Cancel");
        rig.settle();
        QVERIFY(rig.showsText("Something can go wrong"));
        QVERIFY(rig.findings().front().endsWith("How: send a ×2 | "));
        QVERIFY(rig.badgeOf("A") == Badge::Level::Error);
    }

    void cancellingKeepsWhatTheQuickSearchSettled() {
        VerifierRig rig(m_endlessCounter);
        addRuleThatBreaks(rig);
        rig.settle();
        const QStringList settled = rig.findings().mid(0, 5);
        rig.verifier().verify(rig.verifier().latest()->compilation);
        rig.verifier().cancel();
        QCOMPARE(rig.findings().mid(0, 5), settled);
        rig.settle();
        QCOMPARE(rig.findings().mid(0, 5), settled);
    }

    void aDroppedEventIsAWarning() {
        VerifierRig rig(
            "`events`: [`stun`, {`name`: `ready`, `private`: true}],"
            "`states`: [{`name`: `A`, `entry`: `send ready after 1s as t`}, {`name`: `Stunned`}],"
            "`transitions`: [{`from`: `A`, `on`: `ready`}, {`from`: `A`, `on`: `stun`, `to`: `Stunned`},"
            "{`from`: `Stunned`, `after`: `2s`, `to`: `A`}]");
        VERIFY_CONTAINS(rig.findings().front().toStdString(),
                        "Event dropped | The chart sends itself 'ready'");
        QVERIFY(rig.showsText("Proven"));
        QVERIFY(rig.badgeOf("Stunned") == Badge::Level::Warning);
        replayAndKeep(rig, 0);
        QVERIFY(rig.machine().isActive("Stunned"));
    }

    /// The check warns of both states: of Stunned since nothing takes its task's outcome.
    void onlyADeadEndSoftensTheMarkOfBeingStuck() {
        VerifierRig rig(
            "`variables`: [{`name`: `n`, `value`: 0, `max`: 1}], `events`: [`stun`, `heal`, `fall`],"
            "`host`: [{`name`: `reel`, `task`: true}],"
            "`states`: [{`name`: `A`}, {`name`: `Stunned`, `task`: `reel`}, {`name`: `Pit`}],"
            "`transitions`: [{`from`: `A`, `on`: `heal`, `do`: `n = 1`},"
            "{`from`: `A`, `on`: `stun`, `to`: `Stunned`}, {`from`: `A`, `on`: `fall`, `to`: `Pit`},"
            "{`from`: `Stunned`, `after`: `2s`, `if`: `n > 0`, `to`: `A`}]");
        QVERIFY(rig.badgeOf("Stunned") == Badge::Level::Error);
        QVERIFY(rig.badgeOf("Pit") == Badge::Level::Warning);
    }

    void theWayNamesASender() {
        VerifierRig rig("tests/fixtures/verdicts/sender-freezes.fsm.json");
        VERIFY_CONTAINS(rig.findings().front().toStdString(), "How: send hit from ");
        QVERIFY(rig.findings().front().startsWith("Can get stuck"));
        replayAndKeep(rig, 0);
        QVERIFY(rig.machine().isActive("Revenge"));
    }

    void theWayTellsWhatTheGameDoesInsideACall() {
        VerifierRig rig("tests/fixtures/verdicts/answers-at-once.fsm.json");
        VERIFY_CONTAINS(rig.findings().front().toStdString(),
                        "How: send attack (during playAnim the game sends animDone)");
        replayAndKeep(rig, 1);
        QVERIFY(!rig.rowsOf("Event log").filter("ignored in Windup").isEmpty());
    }

    void theWayTellsAnAnswerOnlyWhenItChanges() {
        VerifierRig rig(
            "`host`: [{`name`: `sees`, `returns`: `bool`}], `rules`: [{`never`: `in(C)`}],"
            "`states`: [{`name`: `A`}, {`name`: `B`}, {`name`: `C`, `kind`: `final`}], `transitions`: ["
            "{`from`: `A`, `after`: `1s`, `if`: `sees`, `to`: `B`}, {`from`: `B`, `after`: `2s`, `if`: "
            "`sees`, `to`: `C`}]");
        QCOMPARE(rig.findings().filter("must never hold").value(0).section('\n', 1),
                 "How: wait 3s (sees is true) | ");
    }

    void theShortcutLeadsToTheList() {
        const VerifierRig rig(m_flawedGiver);
        QVERIFY(rig.control("Findings").hasFocus());
    }

    void aLongWayKeepsItsStartAndItsEnd() {
        VerifierRig rig(
            "`variables`: [{`name`: `n`, `value`: 0, `min`: 0, `max`: 100}], `events`: [`a`, `b`],"
            "`states`: [{`name`: `A`}, {`name`: `B`}], `rules`: [{`always`: `n < 100`}],"
            "`transitions`: [{`from`: `A`, `on`: `a`, `to`: `B`},"
            "{`from`: `B`, `on`: `b`, `do`: `n += 1`, `to`: `A`}]");
        QCOMPARE(rig.findings().front().section('\n', 1),
                 "How: send a → send b → send a → … 194 more steps … → send b → send a → send b | ");
        replayAndKeep(rig, 1);
        QCOMPARE(rig.machine().get("n")->asInt(), 100);
    }

    void anEditOrClosingEndsALongSearch() {
        VerifierRig rig(m_endlessCounter);
        rig.pressToolButton("verify");
        Chart withoutRules = rig.chart();
        withoutRules.rules.edit().clear();
        rig.document().apply("Edit", withoutRules);
        rig.settle();
        QVERIFY(rig.showsText("Proven"));
        rig.pressToolButton("undo");
        rig.pressToolButton("verify");
        rig.shortcut(Qt::Key_W);
        QVERIFY(poolForLongWork().waitForDone(20'000));
    }

    void anIgnoredEventIsShownOnlyOnRequest() {
        VerifierRig rig("`variables`: [{`name`: `n`, `value`: 0, `min`: 0, `max`: 30}], `events`: [`a`, "
                        "`b`], `states`: [{`name`: `<b>A`}],"
                        "`transitions`: [{`from`: `*`, `on`: `b`}, {`from`: `<b>A`, `on`: `a`, `if`: `n < "
                        "30`, `do`: `n += 1`}]");
        QCOMPARE(rig.findings().filter("Event ignored"), QStringList());
        QVERIFY(!rig.badgeOf("<b>A"));
        rig.press("Ignored events");
        rig.settle();
        QCOMPARE(rig.findings().at(1), "Event ignored | <b>A has transitions for 'a', but none of them "
                                       "passes when n = 30.\nHow: send a ×31 | ");
        QVERIFY(rig.badgeOf("<b>A") == Badge::Level::Hint);
        rig.press("Ignored events");
        QCOMPARE(rig.findings().filter("Event ignored"), QStringList());
        QVERIFY(!rig.badgeOf("<b>A"));
    }

    void aChartWithErrorsHasNoVerdict() {
        VerifierRig rig("resources/examples/raft.fsm.json");
        QVERIFY(rig.showsText("Proven"));
        rig.press("Add a rule");
        typeText(&rig.window(), "nothing");
        rig.settle();
        QVERIFY(rig.showsText("once its errors are mended"));
        QCOMPARE(rig.findings(), QStringList());
        rig.pressToolButton("verify");
        QVERIFY(!rig.verifier().latest());
    }
};

STATEWICK_SUITE(FindingsTest)
#include "findings_test.moc"
