#include "tests/support/charts.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

using namespace statewick;
using namespace statewick::test;

class VerifyCommandsTest : public QObject {
    Q_OBJECT

    Shell m_shell;

private slots:
    void initTestCase() {
        m_shell.copy("resources/examples/raft.fsm.json", "raft.fsm.json");
        m_shell.copy("resources/examples/fishing.fsm.json", "fishing.fsm.json");
        m_shell.copy("resources/manual/flawed/quest-giver.fsm.json", "flawed");
        m_shell.copy("tests/fixtures/broken/type.fsm.json", "wrong");
    }

    void verdictsHaveTheirStatuses() {
        const Finished proven = m_shell.run("verify raft.fsm.json --json --guard-gaps");
        QCOMPARE(proven.status, 0);
        VERIFY_CONTAINS(m_shell.run("verify raft.fsm.json --json").out,
                        withQuotes("`findings`:[],`rules`:[`proven`],`neverStuck`:`proven`"));
        VERIFY_CONTAINS(proven.out, withQuotes("{`verdict`:`proven`,`states`:22,`findings`:[{`code`:`guard-"
                                               "gap`,`where`:`Beach`,`message`:"));
        const Finished violated = m_shell.run("verify flawed --json");
        QCOMPARE(violated.status, 1);
        const Json stuck = violated.json().find("findings")->items().at(0);
        QCOMPARE(stuck.find("code")->text(), "stuck");
        QCOMPARE(m_shell.run("run flawed", stuck.find("scenario")->text()).status, 0);
        VERIFY_CONTAINS(m_shell.run("verify flawed").out,
                        "is ignored in ty\n    send received\n    send query\n");
        const Finished cut = m_shell.run("verify raft.fsm.json --max-states 15");
        QCOMPARE(cut.status, 3);
        VERIFY_CONTAINS(cut.out, "limit of 15 states");
    }

    void anExportVerifiesLikeItsChart() {
        QCOMPARE(m_shell.run("export flawed -o exported").status, 0);
        QCOMPARE(m_shell.run("verify exported --json").out, m_shell.run("verify flawed --json").out);
    }

    void plans() {
        const Finished found = m_shell.run("plan raft.fsm.json --goal in(Afloat) --json");
        QCOMPARE(found.status, 0);
        VERIFY_CONTAINS(found.out, withQuotes("{`cost`:12,`scenario`:`send find_axe\\n"));
        QCOMPARE(
            m_shell.run("run raft.fsm.json", m_shell.run("plan raft.fsm.json --goal in(Afloat)").out).status,
            0);
        const Finished none = m_shell.run("plan raft.fsm.json --goal logs>4 --json");
        QCOMPARE(none.status, 1);
        QVERIFY(none.json().find("cost")->isNull());
        QCOMPARE(m_shell.run("plan raft.fsm.json --goal in(Afloat) --max-states 3").status, 3);
    }

    void variantsAreAllVerifiedUnlessOneIsNamed() {
        m_shell.write(
            "door",
            withQuotes(
                "{`statewick`: 2, `constants`: [{`name`: `opens`, `value`: true}], `events`: [`push`],"
                "`variants`: [{`name`: `oak`, `values`: {}}, {`name`: `rusty`, `values`: {`opens`: false}}],"
                "`states`: [{`name`: `Shut`}, {`name`: `Open`, `kind`: `final`}],"
                "`transitions`: [{`from`: `Shut`, `on`: `push`, `if`: `opens`, `to`: `Open`}]}"));
        const Finished all = m_shell.run("verify door --json");
        QCOMPARE(all.status, 1);
        const Json stuck = all.json().find("findings")->items().at(0);
        QCOMPARE(stuck.find("variant")->text(), "rusty");
        QCOMPARE(stuck.find("scenario")->text(), "variant rusty\nexpect in(Shut)\n");
        QCOMPARE(m_shell.run("verify door --variant oak").status, 0);
        VERIFY_CONTAINS(m_shell.run("verify door --variant rusty").out, "stuck: in the variant 'rusty', ");
        QCOMPARE(m_shell.run("plan door --goal in(Open) --variant oak").out,
                 "# cost 1\nvariant oak\nsend push\nexpect in(Open)\n");
        QCOMPARE(m_shell.run("plan door --goal in(Open) --variant rusty").status, 1);
    }

    void wrongCallsSayWhatIsWrong() {
        const std::pair<const char*, std::string> calls[] = {
            {"plan raft.fsm.json --goal in(Aflot)", "--goal:1:4: error: there is no state called 'Aflot'"},
            {"plan raft.fsm.json --goal logs", "a goal"},
            {"plan raft.fsm.json", "--goal is required"},
            {"verify raft.fsm.json --max-states 0", "'0' is not a number above 0"},
            {"verify raft.fsm.json --max-seconds nan", "'nan' is not a number above 0"},
            {"verify raft.fsm.json --cover flawed", "cannot make this folder"},
            {"verify raft.fsm.json --variant big", "unknown variant 'big'; the chart has none"},
            {"verify missing", "missing:1:1: error"}};
        for (const auto& [call, message] : calls) {
            const Finished finished = m_shell.run(call);
            VERIFY_CONTAINS(finished.err, message);
            QCOMPARE(finished.status, 2);
        }
        const Finished wrong = m_shell.run("verify wrong --json");
        QCOMPARE(wrong.status, 1);
        QVERIFY(wrong.json().find("problems"));
    }

    void coverReplacesOnlyItsOwnFiles() {
        const QString command = "verify fishing.fsm.json --json --cover made/tests";
        QCOMPARE(m_shell.run(command).json().find("cover")->items().size(), 2);
        const Finished tested = m_shell.run("test made");
        QCOMPARE(tested.status, 0);
        VERIFY_CONTAINS(tested.out, "6 of 6 transitions");
        const std::string first = m_shell.read("made/tests/fishing-cover-1.scenario");
        m_shell.write("made/tests/fishing-cover-3.scenario", first);
        QCOMPARE(m_shell.run(command).status, 0);
        QVERIFY(!QFile::exists(m_shell.path("made/tests/fishing-cover-3.scenario")));
        m_shell.write("made/tests/fishing-cover-2.scenario", "# mine");
        QCOMPARE(m_shell.run(command).status, 2);
        QCOMPARE(m_shell.read("made/tests/fishing-cover-2.scenario"), "# mine");
    }

    void coverNamesAChartWhoseNameHoldsAHash() {
        m_shell.write("boss #2.fsm.json", m_shell.read("fishing.fsm.json"));
        const QString cli = QCoreApplication::applicationDirPath() + "/statewick-cli";
        QCOMPARE(m_shell.runProgram(cli, {"verify", "boss #2.fsm.json", "--cover", "hashed"}).status, 0);
        VERIFY_CONTAINS(m_shell.run("test hashed").out, "6 of 6 transitions");
    }
};

STATEWICK_SUITE(VerifyCommandsTest)
#include "verify_commands_test.moc"
