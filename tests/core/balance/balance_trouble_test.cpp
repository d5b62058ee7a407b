#include "tests/core/balance/scratch_balance.h"
#include "tests/support/charts.h"
#include "tests/support/suite.h"

#include <QRegularExpression>

using namespace statewick;
using namespace statewick::test;

class BalanceTroubleTest : public QObject {
    Q_OBJECT

    static std::string troubleOf(const ScratchBalance& balance, const std::string& members) {
        const std::shared_ptr<const BalancePlan> plan = balance.plan("`runs`: 4, " + members);
        std::string text;
        for (const Trouble& trouble : troublesOf(*plan, playAll(plan))) {
            text.append(trouble.message) += '\n';
        }
        return text;
    }

private slots:
    void aMistakeIsNamedWithItsPlace_data() {
        QTest::addColumn<QString>("members");
        QTest::addColumn<QString>("message");
        QTest::newRow("no runs") << "`runs`: 0"
                                 << "a whole number from 1 to 10,000,000";
        QTest::newRow("a misspelt key") << "`rnus`: 5"
                                        << "3:1 the balance: unknown key 'rnus'";
        QTest::newRow("a variant") << "`variants`: [`roky`]"
                                   << "3:14 variants: unknown variant 'roky'; name one of rookie, captain";
        QTest::newRow("a constant")
            << "`sweep`: {`powr`: [1]}"
            << "3:11 sweep powr: there is no constant called 'powr'; did you mean 'power'?";
        QTest::newRow("a value") << "`sweep`: {`power`: [1, `a`]}"
                                 << "3:24 sweep power:";
        QTest::newRow("an empty sweep") << "`sweep`: {`power`: []}"
                                        << "a list of values, such as [2, 5, 8]";
        QTest::newRow("a task") << "`tasks`: {`walkto`: {}}"
                                << "there is no task called 'walkto'; did you mean 'walkTo'?";
        QTest::newRow("a timing") << "`tasks`: {`walkTo`: {`takes`: `true`}}"
                                  << "3:32 task walkTo: how long it takes, such as 2s, must be an int";
        QTest::newRow("a state") << "`until`: `in(Flea)`"
                                 << "3:14 until: there is no state called 'Flea'; did you mean 'Flee'?";
        QTest::newRow("the stand-in's variable")
            << "`measures`: {`m`: `1 + game.helth`}"
            << "3:29 measure m: 'helth' is not declared; did you mean 'health'?";
        QTest::newRow("text") << "`measures`: {`m`: `mood`}"
                              << "a measure must be a number, or true or false";
        QTest::newRow("the time") << "`measures`: {`time`: `1`}"
                                  << "'time' is always measured";
        QTest::newRow("a limit") << "`limit`: `0`"
                                 << "the limit must be a time from 1ms to 1440min";
        const QString ten = "[1, 2, 3, 4, 5, 6, 7, 8, 9, 10]";
        QTest::newRow("too many cases")
            << QString("`variants`: [null, `rookie`], `sweep`: {`power`: %1, `fleeBelow`: %1, `health`: %1}")
                   .arg(ten)
            << "the variants and the sweep make 2,000 cases, and the limit is 1,000; use fewer values";
        QTest::newRow("too many runs")
            << QString("`runs`: 10000000, `sweep`: {`power`: %1}, `measures`: {`m`: 1}").arg(ten)
            << "make 200,000,000 numbers, and the limit is 100,000,000";
    }

    void aMistakeIsNamedWithItsPlace() {
        QFETCH(QString, members);
        QFETCH(QString, message);
        VERIFY_CONTAINS(
            ScratchBalance().problems("`chart`: `sentry.fsm.json`, `game`: `duellist.fsm.json`,\n" +
                                      members.toStdString()),
            message.toStdString());
    }

    void soAreFilesThatDoNotServe() {
        const ScratchBalance examples;
        VERIFY_CONTAINS(examples.problems("`chart`: `none.fsm.json`"), "'none.fsm.json' cannot be read");
        VERIFY_CONTAINS(examples.problems("`chart`: `senses.fsm.json`"), "is a module");
        VERIFY_CONTAINS(examples.problems("`chart`: `sentry.fsm.json`, `game`: `meadow.world.json`"),
                        "is no chart");
        VERIFY_CONTAINS(examples.problems("`chart`: `sentry.fsm.json`, `until`: `game.health == 0`"),
                        "there is no stand-in to read");
        VERIFY_CONTAINS(examples.problems("`chart`: `meadow.world.json`, `until`: `!alive(wolf)`"),
                        "the world has no agent 'wolf'");
        examples.write("odd.fsm.json", "{`statewick`: 2, `variables`: [{`name`: `seesPlayer`, `value`: 1}], "
                                       "`events`: [{`name`: `dealDamage`, `params`: "
                                       "[{`name`: `points`, `type`: `int`}]}], `states`: [{`name`: `A`}]}");
        const std::string problems = examples.problems("`chart`: `sentry.fsm.json`, `game`: `odd.fsm.json`");
        VERIFY_CONTAINS(problems, "'seesPlayer' is an int on one side, and a bool on the other");
        VERIFY_CONTAINS(problems, "the event 'dealDamage' has the param 'points', which the game call lacks");
    }

    void aTaskWithNoTimingIsNamed() {
        const std::string duel = "`chart`: `sentry.fsm.json`, `game`: `duellist.fsm.json`";
        VERIFY_CONTAINS(troubleOf(ScratchBalance(), duel), "the task 'walkTo' never ends");
        QCOMPARE(troubleOf(ScratchBalance(), duel + ", `tasks`: {`walkTo`: {`takes`: 1}}"), "");
    }

    void aRunThatNeverEndsStopsAtTheLimit() {
        const ScratchBalance idle("`states`: [{`name`: `A`}]");
        QCOMPARE(idle.means("`runs`: 2"), std::vector{600'000.0});
        VERIFY_CONTAINS(troubleOf(idle, "`limit`: `2min`"),
                        "4 of 4 runs had not ended at the limit of 120.000s");
    }

    void aFaultSaysWhoseItIs() {
        const std::string calm = "`states`: [{`name`: `A`}]";
        const std::string faulty =
            "`variables`: [{`name`: `n`, `type`: `int`}], `states`: [{`name`: `A`, `entry`: `n = 1 / n`}]";
        VERIFY_CONTAINS(troubleOf(ScratchBalance(faulty, calm), "`until`: true"),
                        "4 of 4 runs had a fault; the first, run 1, had this: ");
        QVERIFY(troubleOf(ScratchBalance(faulty, calm), "`until`: true").find("stand-in") ==
                std::string::npos);
        VERIFY_CONTAINS(troubleOf(ScratchBalance(calm, faulty), "`until`: true"),
                        "had this: in the stand-in: ");
        VERIFY_CONTAINS(troubleOf(ScratchBalance(calm), "`until`: true, `measures`: {`m`: `1 / time`}"),
                        "in the measure 'm': ");
    }

    void aRunawayEndsItsRun() {
        const auto echo = [](const char* in, const char* out) {
            return QString("`events`: [`%1`], `host`: [{`name`: `%2`}], `states`: [{`name`: `A`}], "
                           "`transitions`: [{`from`: `A`, `on`: `%1`, `do`: `%2()`}, "
                           "{`from`: `A`, `every`: `1s`, `do`: `%2()`}]")
                .arg(in, out)
                .toStdString();
        };
        const ScratchBalance echoes(echo("ping", "pong"), echo("pong", "ping"));
        VERIFY_CONTAINS(troubleOf(echoes, "`seed`: 0"), "runaway");
        QCOMPARE(echoes.means("`runs`: 1"), std::vector{1000.0});
        echoes.write("one.world.json", "{`statewickWorld`: 1, `templates`: {`t`: `chart.fsm.json`}, "
                                       "`agents`: [{`name`: `a`, `template`: `t`}]}");
        VERIFY_CONTAINS(troubleOf(echoes, "`chart`: `one.world.json`, `game`: `game.fsm.json`"),
                        "answer each other without end");

        const auto asker = [](const char* own, const char* other) {
            return QString("`guards`: [{`name`: `%1`, `is`: `%2 || %2`}], `host`: [{`name`: `%2`, `returns`: "
                           "`bool`}], `states`: [{`name`: `A`}, {`name`: `B`}], "
                           "`transitions`: [{`from`: `A`, `if`: `%1`, `to`: `B`}]")
                .arg(own, other)
                .toStdString();
        };
        VERIFY_CONTAINS(troubleOf(ScratchBalance(asker("p", "q"), asker("q", "p")), "`seed`: 0"),
                        "ask each other in a circle");
        VERIFY_CONTAINS(
            troubleOf(ScratchBalance(), "`chart`: `sentry.fsm.json`, `tasks`: {`walkTo`: {`takes`: 0}}"),
            "tasks end at one instant");
    }

    void textStaysTextInASpreadsheet() {
        const ScratchBalance odd(
            "`constants`: [{`name`: `say`, `value`: `x`}, {`name`: `f`, `value`: 0.5}], `variants`: "
            "[{`name`: `=1+1`}], `states`: [{`name`: `A`, `kind`: `final`}]");
        const auto plan = odd.plan("`runs`: 2, `variants`: [`=1+1`], `sweep`: {`say`: [`@a,b`, `007`], `f`: "
                                   "[-1.5]}, `measures`: {`-m`: `f`}");
        const std::vector<CaseResult> results = playAll(plan);
        VERIFY_CONTAINS(balanceCsv(*plan, results), withQuotes(",'-m max\r\n'=1+1,`'@a,b`,-1.5,2,0,0,0,"));
        VERIFY_CONTAINS(balanceSheet(*plan, results, ','), "\n'=1+1\t'007\t-1,5\t2\t");
    }

    void theFrozenSampleGivesItsResults() {
        const Result<BalanceFile> file =
            readBalanceFile(sourcePath("tests/fixtures/frozen/format-1.balance.json"));
        VERIFY_RESULT(file);
        const CheckedBalance checked = checkBalance(*file);
        QVERIFY(checked.plan && checked.problems.empty());
        const QRegularExpression lastDigits("(\\.\\d{6})\\d+|\r");
        const auto rounded = [&](const std::string& table) {
            return QString::fromStdString(table).replace(lastDigits, "\\1");
        };
        QCOMPARE(rounded(balanceCsv(*checked.plan, playAll(checked.plan))),
                 rounded(bytesOf(sourcePath("tests/fixtures/frozen/format-1.balance.csv"))));
        QCOMPARE(readBalance(writeBalance(file->json), file->path)->json, file->json);
    }
};

STATEWICK_SUITE(BalanceTroubleTest)
#include "balance_trouble_test.moc"
