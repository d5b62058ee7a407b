#include "core/base/text.h"
#include "tests/support/charts.h"
#include "tests/support/godot.h"
#include "tests/support/suite.h"

using namespace statewick;
using namespace statewick::test;

/// Tasks as each language awaits them, and names after a reload. Each game judges itself, and prints `ok`
/// last.
class AwaitingTest : public QObject {
    Q_OBJECT

    static QString game(const std::string& name) {
        return QString::fromStdString(sourcePath("tests/games/" + name));
    }

    static void exportTo(const Shell& shell, const QString& runtime) {
        shell.copy("resources/examples/chop-wood.fsm.json", "chop-wood.fsm.json");
        QCOMPARE(shell.run("export chop-wood.fsm.json -o . --runtime " + runtime).status, 0);
    }

    static void verifyPassed(const Finished& finished) {
        QCOMPARE(finished.err, "");
        QCOMPARE(trimmed(finished.out), "ok");
        QCOMPARE(finished.status, 0);
    }

private slots:
    void promises() {
        NEEDS_PROGRAM("node");
        const Shell shell;
        exportTo(shell, "js");
        verifyPassed(shell.runProgram("node", {game("awaiting.mjs"), "chop-wood.json"}));
    }

    void luaCoroutines() {
        const Shell shell;
        exportTo(shell, "lua");
        for (const char* interpreter : {"lua5.4", "luajit"}) {
            NEEDS_PROGRAM(interpreter);
            verifyPassed(shell.runProgram(interpreter, {game("awaiting.lua"), "chop-wood.json"}));
        }
    }

    void csharpTasks() {
        NEEDS_PROGRAM("mcs");
        const Shell shell;
        exportTo(shell, "csharp");
        const Finished built =
            shell.runProgram("mcs", {"-out:game.exe", "-recurse:*.cs", game("Awaiting.cs")});
        QVERIFY2(built.status == 0, (built.out + built.err).c_str());
        verifyPassed(shell.runProgram("mono", {"game.exe", "chop-wood.json"}));
    }

    void gdscriptCoroutines() {
        NEEDS_GODOT();
        const Shell shell;
        exportTo(shell, "godot");
        verifyPassed(runGodot(shell, {"--script", game("awaiting.gd"), "--", "chop-wood.json"}));
    }

    void formerNamesInCsharp() {
        NEEDS_PROGRAM("mcs");
        const Shell shell;
        exportTo(shell, "csharp");
        const Finished built =
            shell.runProgram("mcs", {"-out:game.exe", "-recurse:*.cs", game("FormerNames.cs")});
        QVERIFY2(built.status == 0, (built.out + built.err).c_str());
        verifyPassed(shell.runProgram("mono", {"game.exe"}));
    }

    void formerNamesInGdscript() {
        NEEDS_GODOT();
        const Shell shell;
        exportTo(shell, "godot");
        verifyPassed(runGodot(shell, {"--script", game("former_names.gd")}));
    }

    void quietFramesInGdscript() {
        NEEDS_GODOT();
        const Shell shell;
        exportTo(shell, "godot");
        verifyPassed(runGodot(shell, {"--script", game("quiet_frames.gd")}));
    }
};

STATEWICK_SUITE(AwaitingTest)
#include "awaiting_test.moc"
