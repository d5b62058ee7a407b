#include "core/base/text.h"
#include "core/chart/chart_writer.h"
#include "tests/support/charts.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

#include <QXmlStreamReader>

using namespace statewick;
using namespace statewick::test;

class CommandsTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Shell> m_shell;

    Finished run(const QString& command, const std::string& input = {}) {
        return m_shell->run(command, input);
    }

private slots:
    void init() {
        m_shell = std::make_unique<Shell>();
        m_shell->write(
            "lamp", withQuotes("{`statewick`: 1, `events`: [`flip`], `host`: [{`name`: `click`}],"
                               "`variables`: [{`name`: `uses`, `value`: 0}],"
                               "`states`: [{`name`: `Off`}, {`name`: `On`, `entry`: `uses += 1; click()`}],"
                               "`transitions`: [{`pairs`: [[`Off`, `On`], [`On`, `Off`]], `on`: `flip`}]}"));
        m_shell->write(
            "wrong",
            withQuotes("{`statewick`: 1,\n`states`: [{`name`: `A`, `kind`: `final`, `entry`: `n = 1`}]}"));
        m_shell->copy("tests/fixtures/broken/dead-end.fsm.json", "warned");
        m_shell->copy("tests/fixtures/broken/unused.fsm.json", "hinted");
        m_shell->copy("resources/examples/senses.fsm.json", "module");
    }

    void runExplainsAnIgnoredEvent() {
        m_shell->copy("resources/manual/flawed/mob.fsm.json", "mob");
        const Finished finished =
            run("run mob", "setup ap = 1\nstub heroInAttackRange = true\njump AGGRO\nsend TAKE_TURN\n");
        QCOMPARE(finished.status, 1);
        VERIFY_CONTAINS(finished.err, ":4:1: error: broken rule: 'TAKE_TURN' must be handled");
        VERIFY_CONTAINS(finished.out, "ignored in AGGRO: 'hasApForAttack' is false (ap = 1, attackCost = 2)");
    }

    void runFoldsWhatRepeatsButNotInJson() {
        m_shell->write(
            "meter", withQuotes("{`statewick`: 1, `tickEvery`: 100, `variables`: [{`name`: `n`, `value`: 0}],"
                                "`host`: [{`name`: `glow`, `params`: [{`name`: `level`, `type`: `int`}]}],"
                                "`states`: [{`name`: `A`, `tick`: `n += 1; glow(n)`}]}"));
        m_shell->write(
            "long",
            "wait 100s\nexpect called glow(567)\nset n = 1\nset n = 2\nset n = 3\nset n = 4\nset n = 5\n");
        const Finished folded = run("run meter long");
        QCOMPARE(folded.status, 0);
        VERIFY_CONTAINS(folded.out,
                        "   0.400s  tick ×997 until 100.000s: in A\n             n: 3 → 1000\n"
                        "             call glow(4) … call glow(1000)\n 100.000s  set n: n: 1000 → 1\n");
        QVERIFY(folded.out.ends_with("set n: n: 3 → 4\n 100.000s  set n: n: 4 → 5\n"));
        QCOMPARE(run("run meter", m_shell->read("long")).out, folded.out);
        QCOMPARE(QString::fromStdString(run("run --every-row meter long").out).count("tick: in A"), 1000);
        QCOMPARE(QString::fromStdString(run("run --json meter long").out).count("glow"), 1000);

        m_shell->write("two.world.json",
                       withQuotes("{`statewickWorld`: 1, `templates`: {`m`: `meter`},"
                                  "`agents`: [{`name`: `m`, `template`: `m`, `count`: 2}]}"));
        const std::string world = run("run two.world.json", "wait 100s\nlist\n").out;
        VERIFY_CONTAINS(world, "0.400s  m1  tick ×997 until 100.000s");
        VERIFY_CONTAINS(world, "0.400s  m2  tick ×997 until 100.000s");
    }

    void aWarningIsPrintedAndKeepsTheExitStatus() {
        m_shell->write("one.world.json",
                       withQuotes("{`statewickWorld`: 1, `templates`: {`l`: `lamp`}, `agents`: [{`name`: "
                                  "`l`, `template`: `l`, `setup`: {`uses`: 1}}]}"));
        m_shell->write("alone.scenario", "chart lamp\nset uses = 2\nset uses = 3\n");
        m_shell->write("world.scenario",
                       "chart one.world.json\nl: set uses = 2\nwait 5\nl: expect elapsed(Off) == 5\n");
        for (const char* command : {"run lamp alone.scenario", "test alone.scenario",
                                    "run --json one.world.json world.scenario", "test world.scenario"}) {
            const Finished finished = run(command);
            QCOMPARE(finished.status, 0);
            QCOMPARE(std::ranges::count(finished.err, '\n'), 1);
            VERIFY_CONTAINS(finished.err, ".scenario:2:");
            VERIFY_CONTAINS(finished.err, "warning: the game set 'uses'");
        }
    }

    void aFaultOnEachTickIsReportedAHundredTimesAndThenCounted() {
        m_shell->write(
            "broken",
            withQuotes("{`statewick`: 1, `tickEvery`: 100, `variables`: [{`name`: `n`, `value`: 0}],"
                       "`states`: [{`name`: `A`, `tick`: `log 1 / n`}]}"));
        m_shell->write("long.scenario", "chart broken\nwait 100s\n");
        for (const char* command : {"run broken long.scenario", "test long.scenario"}) {
            const Finished finished = run(command);
            QCOMPARE(finished.status, 1);
            QCOMPARE(QString::fromStdString(finished.err).count("division by zero"), 100);
            QVERIFY(finished.err.ends_with("long.scenario:2:1: error: fault: more faults: 900\n"));
        }
        QCOMPARE(QString::fromStdString(run("run --json broken long.scenario").out).count("division by zero"),
                 1000);
    }

    void exitStatus_data() {
        QTest::addColumn<int>("status");
        const auto rows = [](int status, std::initializer_list<const char*> commands) {
            for (const char* command : commands) {
                QTest::newRow(command) << status;
            }
        };
        rows(0,
             {"--help", "--version", "run --help", "check lamp warned module", "check --strict lamp hinted",
              "run lamp", "run warned -", "export warned -o out --format engine", "format wrong"});
        rows(1, {"check lamp wrong", "check --strict warned", "run wrong", "run module",
                 "export wrong -o out", "export module -o out", "format --check lamp"});
        rows(2, {" ", "fly", "check", "check --fast lamp", "check wrong missing", "run lamp missing",
                 "export lamp", "export lamp -o out --format pdf", "export lamp -o lamp",
                 "export lamp -o no/folder", "export lamp -o .", "format missing", "test missing", "test .",
                 "test lamp"});
    }

    void exitStatus() {
        QFETCH(int, status);
        const Finished finished = run(QTest::currentDataTag());
        QCOMPARE(finished.status, status);
        QVERIFY(status == 0 || !finished.err.empty());
    }

    void checkPrintsPlainMessagesOnStandardError() {
        const Finished finished = run("check wrong");
        QCOMPARE(finished.err, "wrong:2:53: error: A: 'n' is not declared; declare it [unknown-name]\n");
        QCOMPARE(finished.out, "wrong: 1 error\n");
    }

    void checkPrintsOnlyJsonWhenAsked() {
        QCOMPARE(run("check --json lamp").out, withQuotes("{`problems`:[]}\n"));
        QCOMPARE(run("check --json wrong").out,
                 withQuotes("{`problems`:[{`code`:`unknown-name`,`severity`:`error`,`where`:`A`,`message`:"
                            "`'n' is not declared; declare it`,`file`:`wrong`,`line`:2,`column`:53}]}\n"));
        VERIFY_CONTAINS(toText(run("check --json missing").json()), "unreadable");
    }

    void runPrintsAJsonLineForTheStartAndEachCall() {
        const std::string expected = withQuotes(
            "{`time`:0,`status`:`running`,`active`:[`Off`],`vars`:{`uses`:4},`calls`:[],`faults`:[]}\n"
            "{`time`:0,`status`:`running`,`active`:[`On`],`vars`:{`uses`:5},`accepted`:true,`calls`:[[`click`"
            "]],`faults`:[]}\n"
            "{`time`:2000,`status`:`running`,`active`:[`On`],`vars`:{`uses`:0},`calls`:[],`faults`:[]}\n");
        const std::string scenario = "setup uses = 4\nsend flip\nset uses = 0\nwait 2s\nexpect in(On)";
        m_shell->write("scenario", scenario);
        QCOMPARE(run("run lamp scenario --json").out, expected);
        QCOMPARE(run("run --json lamp", scenario).out, expected);
        QCOMPARE(run("export lamp -o out").status, 0);
        QCOMPARE(run("run --json out -", scenario).out, expected);
    }

    void runGoesOnAfterAFailureButNotAfterNonsense() {
        const Finished failed = run("run lamp", "expect in(On)\nsend flop\nsend flip\n");
        QCOMPARE(failed.status, 1);
        VERIFY_CONTAINS(failed.err, "<stdin>:1:1: error: expected in(On)");
        VERIFY_CONTAINS(failed.err, "<stdin>:2:1: error: fault: unknown event");
        VERIFY_CONTAINS(failed.out, "0.000s  flip: Off → On");
        const Finished stopped = run("run lamp", "\nfly away\nsend flip\n");
        QCOMPARE(stopped.status, 2);
        VERIFY_CONTAINS(stopped.err, "<stdin>:2:1: error: ");
        QCOMPARE(stopped.out, "");
    }

    void aRunawayExits1() {
        m_shell->copy("tests/fixtures/pitfalls/runaway.fsm.json", "runaway.fsm.json");
        m_shell->copy("tests/fixtures/pitfalls/runaway.failing.txt", "failing");
        QCOMPARE(run("run runaway.fsm.json failing").status, 1);
        QCOMPARE(run("test failing").status, 1);
    }

    void testReportsEachScenarioWithCoverage() {
        m_shell->write("all/good.scenario", "chart ../lamp\nsend flip\nexpect in(On)\n");
        const Finished passing = run("test all");
        QCOMPARE(passing.status, 0);
        VERIFY_CONTAINS(passing.out, "2 of 2 states, 1 of 2 transitions\n1 passed, 0 failed\n");

        m_shell->write("all/deep/bad.scenario", "chart ../../lamp\nexpect uses < 0\n");
        const Finished failing = run("test all --json --junit results.xml");
        QCOMPARE(failing.status, 1);
        VERIFY_CONTAINS(
            toText(failing.json()),
            withQuotes("`result`:`failed`,`failures`:[{`file`:`all/deep/bad.scenario`,`line`:2,"));
        VERIFY_CONTAINS(failing.out, withQuotes("`transitions`:{`covered`:1,`total`:2}"));
        QStringList elements;
        QXmlStreamReader xml(QByteArray::fromStdString(m_shell->read("results.xml")));
        while (!xml.atEnd()) {
            if (xml.readNext() == QXmlStreamReader::StartElement) {
                elements.append(xml.name().toString());
            }
        }
        QVERIFY(!xml.hasError());
        QCOMPARE(elements.join(' '), "testsuites testsuite testcase failure testcase");
    }

    void checkRunAndTestTakeAWorld() {
        const std::string world =
            "{`statewickWorld`: 1, `grid`: {`width`: 3, `height`: 1}, `templates`: {`lamp`: `lamp`},"
            "`agents`: [{`name`: `a`, `template`: `lamp`, `at`: [2, 0]}]}";
        m_shell->write("room", withQuotes(world));
        m_shell->write("room.scenario", "chart room\na: send flip\ngrid\na: expect in(On)\n");
        QCOMPARE(run("check room --strict").status, 0);
        const Finished shown = run("run room room.scenario --threads 8");
        QCOMPARE(shown.status, 0);
        VERIFY_CONTAINS(shown.out, "0.000s  a  flip: Off → On\n");
        VERIFY_CONTAINS(shown.out, "\n..l\n");
        const std::vector<std::string> lines = split(run("run room room.scenario --json").out, '\n');
        QCOMPARE(lines.size(), 3U);
        VERIFY_CONTAINS(lines[1], withQuotes("{`time`:0,`agents`:{`a`:{`status`:`running`,`active`:[`On`],"));
        VERIFY_CONTAINS(run("test room.scenario").out,
                        "2 of 2 states, 1 of 2 transitions\n1 passed, 0 failed\n");
        QCOMPARE(run("run room room.scenario --threads 0").status, 2);
        QCOMPARE(run("export room -o room.json").status, 2);

        m_shell->write("room", withQuotes(replaced(world, "[2, 0]", "[3, 0]")));
        for (const char* command : {"check room", "run room room.scenario", "test room.scenario"}) {
            const Finished refused = run(command);
            QCOMPARE(refused.status, 1);
            VERIFY_CONTAINS(refused.err, "the cell [3, 0] is off the grid");
        }
    }

    void exportLeavesItsOutputAloneOnAnError() {
        QCOMPARE(run("export lamp -o out --json").out, withQuotes("{`problems`:[]}\n"));
        const Finished refused = run("export wrong -o out --json");
        QCOMPARE(refused.json().find("problems")->items().size(), 1U);
        QCOMPARE(m_shell->read("out"), run("export lamp -o -").out);
    }

    void exportNeverReplacesAnotherChart() {
        const std::string before = m_shell->read("wrong");
        const Finished refused = run("export lamp -o wrong");
        QCOMPARE(refused.status, 2);
        VERIFY_CONTAINS(refused.err, "would replace a chart");
        QCOMPARE(m_shell->read("wrong"), before);
    }

    void formatRewritesOnlyWhenAllowedAndNeeded() {
        const std::string written = m_shell->read("lamp");
        QCOMPARE(run("format --check --json lamp").out, withQuotes("{`changed`:[`lamp`]}\n"));
        QCOMPARE(m_shell->read("lamp"), written);
        QCOMPARE(run("format lamp").status, 0);
        QCOMPARE(m_shell->read("lamp"), writeChart(readChart(written)->chart));
        QCOMPARE(run("format --json lamp").out, withQuotes("{`changed`:[]}\n"));
        QCOMPARE(run("format --layout lamp").status, 0);
        VERIFY_CONTAINS(m_shell->read("lamp"), withQuotes("`layout`: {"));
        QCOMPARE(run("format --check --layout lamp").status, 0);
    }

    void formatKeepsACopyOfAFileWithComments() {
        const std::string commented = "// Mine.\n" + m_shell->read("lamp");
        m_shell->write("lamp", commented);
        VERIFY_CONTAINS(run("format lamp").err, "lamp:1:1: warning: ");
        QCOMPARE(m_shell->read("lamp.orig"), commented);
    }

    void formatWritesThroughALinkAndKeepsPermissions() {
#ifndef Q_OS_UNIX
        QSKIP("these links and permissions are those of POSIX");
#endif
        const QFile::Permissions permissions =
            QFile::permissions(m_shell->path("lamp")) | QFile::ExeOwner | QFile::ExeUser;
        QVERIFY(QFile::setPermissions(m_shell->path("lamp"), permissions));
        QVERIFY(QFile::link(m_shell->path("lamp"), m_shell->path("link")));
        QCOMPARE(run("format link").status, 0);
        QCOMPARE(run("format --check lamp").status, 0);
        QCOMPARE(QFile::permissions(m_shell->path("lamp")), permissions);
    }
};

STATEWICK_SUITE(CommandsTest)
#include "commands_test.moc"
