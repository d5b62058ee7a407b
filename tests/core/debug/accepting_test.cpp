#include "core/world/debug/world_tests.h"
#include "tests/core/world/scratch_world.h"
#include "tests/support/charts.h"
#include "tests/support/playing.h"
#include "tests/support/suite.h"

using namespace statewick;
using namespace statewick::test;

class AcceptingTest : public QObject {
    Q_OBJECT

    /// After `go` it is in Fight, with Left and "Far right" active, and has said two things.
    static ScenarioOutcome outcomeOf(const std::string& scenario) {
        static const auto program = programOf(
            "`variables`: [{`name`: `hp`, `value`: 7}, {`name`: `heat`, `value`: 0.1}, {`name`: `mood`, "
            "`value`: `calm`},"
            "{`name`: `armed`, `type`: `bool`}, {`name`: `foe`, `type`: `agent`}], `events`: [`go`, `idle`],"
            "`host`: [{`name`: `say`, `params`: [{`name`: `what`, `type`: `string`}]}, {`name`: `flee`}],"
            "`states`: [{`name`: `Calm`, `states`: [{`name`: `Patrol`}, {`name`: `Look`}]},"
            "{`name`: `Fight`, `kind`: `parallel`, `entry`: `say('one'); say('two'); heat += 0.2`,"
            "`states`: [{`name`: `Left`}, {`name`: `Far right`}]}],"
            "`transitions`: [{`from`: `Calm`, `on`: `go`, `to`: `Fight`}]");
        return runChartTests(program, {{"test", scenario}}, [] { return false; }).scenarios.front();
    }

private slots:
    void aFailedExpectationBecomesWhatHappened_data() {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        const std::pair<const char*, const char*> rows[] = {
            {"expect in(Look)", "expect in(Patrol)"},
            {"send go\nexpect in(Look)", "send go\nexpect in(Left) && in(`Far right`)"},
            {"send go\nexpect in(Calm)", "send go\nexpect in(Fight)"},
            {"send go\nexpect in(Look) and in(Left)", "send go\nexpect in(`Far right`) and in(Left)"},
            {"expect in(Patrol) && in(Look)", "expect in(Patrol) && !in(Look)"},
            {"# ¿why?\n\n\texpect  hp==-3   and mood == 'calm'  # hp == 1\n",
             "# ¿why?\n\n\texpect  hp==7   and mood == 'calm'  # hp == 1\n"},
            {"expect 3 == hp && (hp + 1 < 5 && mood != 'calm')",
             "expect 7 == hp && (hp + 1 == 8 && mood == `calm`)"},
            {"send go\nexpect heat == 0.3", "send go\nexpect heat == 0.30000000000000004"},
            {"expect foe == 'wolf'", "expect foe == nobody"},
            {"expect armed && not in(Patrol)", "expect !armed && in(Patrol)"},
            {"expect armed or hp < 0", "expect !(armed or hp < 0)"},
            {"expect hp > 0 && (armed or hp < 0)", "expect hp > 0 && !(armed or hp < 0)"},
            {"expect hp != 7 && 1 / (hp - 7) == 0", "expect !(hp != 7 && 1 / (hp - 7) == 0)"},
            {"send go\nexpect refused # so\nsend idle\n expect accepted",
             "send go\nexpect accepted # so\nsend idle\n expect refused"},
            {"send go\nexpect called say('one')\nexpect called say('2')\nexpect called say('3')",
             "send go\nexpect called say('one')\nexpect called say(`two`)\nexpect not called say('3')"},
            {"send go\nexpect called flee()\nexpect not called",
             "send go\nexpect not called flee()\nexpect called say(`one`)"},
            {"expect called", "expect not called"}};
        for (const auto& [before, after] : rows) {
            QTest::newRow(before) << QString(before) << QString(after);
        }
    }

    void aFailedExpectationBecomesWhatHappened() {
        QFETCH(QString, before);
        QFETCH(QString, after);
        const std::string amended = withLinesAmended(before.toStdString(), outcomeOf(before.toStdString()));
        QCOMPARE(amended, withQuotes(after.toStdString()));
        QVERIFY(outcomeOf(amended).failures.empty());
    }

    void aFaultOrAWrongLineCannotBeAccepted() {
        for (const char* scenario :
             {"send nothing", "expect in(Gone)", "expect accepted", "expect 1 / (hp - 7) == 0"}) {
            const ScenarioOutcome outcome = outcomeOf(scenario);
            QCOMPARE(outcome.failures.size(), std::size_t{1});
            QVERIFY2(outcome.amendedLines.empty(), scenario);
        }
    }

    void moreLinesAreAcceptedThanFailuresAreKept() {
        const std::string scenario = QString("expect hp == 1\n").repeated(150).toStdString();
        QCOMPARE(withLinesAmended(scenario, outcomeOf(scenario)),
                 QString("expect hp == 7\n").repeated(150).toStdString());
    }

    void aWorldsScenarioIsAcceptedToo() {
        ScratchWorld scratch;
        scratch.addTemplate("k", "`tickEvery`: 100, `variables`: [{`name`: `n`, `type`: `int`}],"
                                 "`states`: [{`name`: `A`, `tick`: `n += 1`}]");
        const auto plan =
            scratch.check("{`name`: `Åsa`, `template`: `k`}, {`name`: `old y`, `template`: `k`}")->plan;
        const auto play = [&plan](const std::string& text) {
            return runWorldTests(plan, {{"test", text}}, [] { return false; }).scenarios.front();
        };
        const std::string scenario =
            "wait 1s\nÅsa:  expect n == 3 # ticks\nexpect gone Åsa\ndestroy 'old y'\n"
            "  'old y': expect in(A)  # still\n";
        const std::string amended = withLinesAmended(scenario, play(scenario));
        QCOMPARE(amended, "wait 1s\nÅsa:  expect n == 10 # ticks\nÅsa: expect in(A)\ndestroy 'old y'\n"
                          "  expect gone \"old y\"  # still\n");
        QVERIFY(play(amended).failures.empty());

        int asked = 0;
        runWorldTests(plan, {{"test", "wait 10000min\nwait 10000min"}}, [&] { return ++asked > 100; });
        QVERIFY(asked < 110);
    }
};

STATEWICK_SUITE(AcceptingTest)
#include "accepting_test.moc"
