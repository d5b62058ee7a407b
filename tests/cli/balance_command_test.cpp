#include "tests/support/charts.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

using namespace statewick;
using namespace statewick::test;

class BalanceCommandTest : public QObject {
    Q_OBJECT

    static std::string keysOf(const Json& object) {
        std::string keys;
        for (const Json::Member& member : object.members()) {
            keys.append(member.key) += ' ';
        }
        return keys;
    }

    static void writeDuel(const Shell& shell, const std::string& from = "10000",
                          const std::string& to = "200") {
        shell.copyFolder("resources/examples", "e");
        shell.write("e/duel.balance.json", replaced(shell.read("e/duel.balance.json"), from, to));
    }

private slots:
    void printsTheSameJsonOnAnyThreads() {
        const Shell shell;
        writeDuel(shell);
        const Finished one = shell.run("balance e/duel.balance.json --json --threads 1");
        QCOMPARE(one.status, 0);
        QCOMPARE(shell.run("balance e/duel.balance.json --json --threads 8").out, one.out);
        VERIFY_CONTAINS(one.err, "hint: 'callBackup' has no partner, so it does nothing");
        const Json cases = *one.json().find("cases");
        QCOMPARE(cases.items().size(), 6);
        const Json& last = cases.items().back();
        VERIFY_CONTAINS(toText(last), withQuotes("{`variant`:`captain`,`values`:{`power`:8},`runs`:200,`"
                                                 "unfinished`:0,`faults`:0,`measures`:{`time`:"));
        QCOMPARE(keysOf(*last.find("measures")), "time fled playerLeft ");
        QCOMPARE(keysOf(*last.find("measures")->find("fled")), "mean low high min p5 median p95 max ");
        QCOMPARE(keysOf(*last.find("states")->find("Awake/Flee")), "visited timeShare ");
        QCOMPARE(*last.find("states")->find("Awake/Flee")->find("visited"),
                 *last.find("measures")->find("fled")->find("mean"));
    }

    void writesATableOverNothingButATable() {
        const Shell shell;
        writeDuel(shell);
        for (int time = 0; time < 2; ++time) {
            const Finished finished = shell.run("balance e/duel.balance.json --csv out.csv");
            QCOMPARE(finished.status, 0);
            VERIFY_CONTAINS(finished.out, "rookie, power 2: 200 runs\n  time  ");
        }
        VERIFY_CONTAINS(shell.read("out.csv"), "\r\ncaptain,8,200,0,0,");
        shell.write("notes.csv", "mine");
        for (const char* name : {"notes.csv", "e/duel.balance.json", "e/sentry.fsm.json"}) {
            const std::string before = shell.read(name);
            QCOMPARE(shell.run(QString("balance e/duel.balance.json --csv ") + name).status, 2);
            QCOMPARE(shell.read(name), before);
        }
    }

    void saysWhatWentWrong_data() {
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("message");
        QTest::newRow("unfinished") << "2min"
                                    << "1s" << 0
                                    << "11:12: warning: rookie, power 2: 10,000 of 10,000 runs had not ended";
        QTest::newRow("a fault") << "game.playerHealth"
                                 << "1 / (post * 0)" << 1
                                 << "error: rookie, power 2: 10,000 of 10,000 runs had a fault";
        QTest::newRow("an error") << "rookie"
                                  << "roky" << 1 << "12:16: error: variants: unknown variant";
        QTest::newRow("a newer format") << "Balance\": 1"
                                        << "Balance\": 2" << 2 << "update Statewick";
    }

    void saysWhatWentWrong() {
        QFETCH(QString, from);
        QFETCH(QString, to);
        QFETCH(int, status);
        QFETCH(QString, message);
        const Shell shell;
        writeDuel(shell, from.toStdString(), to.toStdString());
        const Finished finished = shell.run("balance e/duel.balance.json --json");
        QCOMPARE(finished.status, status);
        VERIFY_CONTAINS(finished.err, message.toStdString());
        QVERIFY(finished.json().isObject());
    }

    void theCheckOfAFolderReadsItsBalances() {
        const Shell shell;
        writeDuel(shell, "in(Flee)", "in(Flea)");
        const Finished finished = shell.run("check e");
        QCOMPARE(finished.status, 1);
        VERIFY_CONTAINS(finished.err,
                        "e/duel.balance.json:10:16: error: until: there is no state called 'Flea'");
    }
};

STATEWICK_SUITE(BalanceCommandTest)
#include "balance_command_test.moc"
