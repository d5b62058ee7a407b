#include "tests/support/charts.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

using namespace statewick;
using namespace statewick::test;

class ImportCommandTest : public QObject {
    Q_OBJECT

    static constexpr const char* door =
        "stateDiagram-v2\n[*] --> Shut\nShut --> Open : push\nOpen --> Shut : pull\n";
    static constexpr const char* lossy = "from,event,guard,action,to\nA,go,a?.b > 1,,B\nB,go,,,A\n";

private slots:
    void aFileIsToldByItsContentAndLaidOut() {
        const Shell shell;
        shell.write("door.scxml", door);
        const Finished finished = shell.run("import door.scxml -o door.fsm.json");
        QCOMPARE(finished.status, 0);
        QCOMPARE(finished.out,
                 std::string("door.fsm.json: 2 states and 2 transitions from mermaid; nothing lost\n"));
        VERIFY_CONTAINS(shell.read("door.fsm.json"), "\"layout\"");
        QCOMPARE(shell.run("format --check door.fsm.json").status, 0);
        QCOMPARE(shell.run("import door.scxml -o -").out, shell.read("door.fsm.json"));
        QCOMPARE(shell.run("import door.scxml -o - --format scxml").status, 2);
    }

    void theChartArrivesTidied() {
        const Shell shell;
        shell.write("wool.csv", "from,event,to\nA,next,B\nB,next,C\nA,hit,Z\nB,hit,Z\nC,hit,Z\nZ,up,A\n");
        QCOMPARE(shell.run("import wool.csv -o out.fsm.json --no-layout").out,
                 std::string(
                     "out.fsm.json: 4 states and 4 transitions (6 before tidying) from csv; nothing lost\n"));
        VERIFY_CONTAINS(shell.read("out.fsm.json"), "{\"from\": \"*\", \"on\": \"hit\", \"to\": \"Z\"");
        for (const char* command : {"check out.fsm.json", "check wool.csv"}) {
            VERIFY_CONTAINS(shell.run(command).out, "no problems");
        }
    }

    void aLossIsListedWithItsLineAndTheChartIsWritten() {
        const Shell shell;
        shell.write("table.csv", lossy);
        const Finished finished = shell.run("import table.csv -o out.fsm.json --json");
        QCOMPARE(finished.status, 1);
        VERIFY_CONTAINS(finished.err,
                        "table.csv:2:6: warning: the condition 'a?.b > 1' cannot be translated");
        VERIFY_CONTAINS(finished.out, "\"code\":\"import-loss\"");
        QCOMPARE(finished.json().find("problems")->items().size(), 1U);
        QCOMPARE(shell.run("run out.fsm.json", "send go\nexpect in(A)\n").status, 0);
    }

    void oneOfSeveralMachinesIsChosenByItsNameOrNumber() {
        const Shell shell;
        shell.write("two.dot", "digraph door { start -> Shut }\ndigraph lamp { start -> Off }");
        const Finished first = shell.run("import two.dot -o first.fsm.json --json");
        QCOMPARE(first.status, 1);
        QCOMPARE(toText(*first.json().find("machines")),
                 withQuotes("[{`name`:`door`,`line`:1},{`name`:`lamp`,`line`:2}]"));
        VERIFY_CONTAINS(shell.read("first.fsm.json"), "Shut");
        for (const char* choice : {"lamp", "2"}) {
            const Finished chosen = shell.run(QString("import two.dot -o - --machine ") + choice);
            QCOMPARE(chosen.status, 0);
            VERIFY_CONTAINS(chosen.out, "Off");
        }
        const Finished wrong = shell.run("import two.dot -o - --machine 3");
        QCOMPARE(wrong.status, 2);
        VERIFY_CONTAINS(wrong.err, "1 'door' at line 1, 2 'lamp' at line 2");
    }

    void aBinaryControllerIsRefusedWithWhatToDo() {
        const Shell shell;
        shell.write("a.controller", std::string("\0\0!\xE3\0\0", 6));
        for (const char* command : {"import a.controller -o -", "check a.controller"}) {
            VERIFY_CONTAINS(shell.run(command).err, "Force Text");
        }
    }

    void theOtherCommandsTakeAForeignFile() {
        const Shell shell;
        shell.write("door.mmd", door);
        shell.write("door.scenario", "chart door.mmd\nsend push\nexpect in(Open)\n");
        for (const char* command :
             {"check --strict door.mmd", "run door.mmd door.scenario", "test door.scenario",
              "verify door.mmd", "plan door.mmd --goal in(Open)", "export door.mmd -o door.json"}) {
            const Finished finished = shell.run(command);
            QVERIFY2(finished.status == 0, (command + finished.err).c_str());
        }
        shell.write("table.csv", lossy);
        for (const char* command : {"check table.csv", "run table.csv", "export table.csv -o table.json"}) {
            const Finished finished = shell.run(command);
            QCOMPARE(finished.status, 0);
            VERIFY_CONTAINS(finished.err, "[import-loss]");
        }
        QCOMPARE(shell.run("check --strict table.csv").status, 1);
    }

    void nothingReplacesTheForeignFile() {
        const Shell shell;
        shell.write("door.mmd", door);
        for (const char* command :
             {"import door.mmd -o ./door.mmd", "format door.mmd", "export door.mmd -o door.mmd"}) {
            QCOMPARE(shell.run(command).status, 2);
            QCOMPARE(shell.read("door.mmd"), std::string(door));
        }
    }

    void aFailureLeavesTheOutputAsItWas() {
        const Shell shell;
        shell.write("cut.scxml", "<scxml>\n<state id='a'>");
        shell.write("out.fsm.json", "mine");
        const Finished finished = shell.run("import cut.scxml -o out.fsm.json");
        QCOMPARE(finished.status, 2);
        VERIFY_CONTAINS(finished.err, "cut.scxml:2:");
        QCOMPARE(shell.read("out.fsm.json"), std::string("mine"));
    }
};

STATEWICK_SUITE(ImportCommandTest)
#include "import_command_test.moc"
