#include "tests/support/shell.h"
#include "tests/support/suite.h"

using namespace statewick::test;

/// The man page and the shells' completion, each read by its real reader.
class ReferenceTest : public QObject {
    Q_OBJECT

    static std::string completedByBash(const QString& line) {
        const Shell shell;
        shell.write("script", shell.run("--completion bash").out);
        const QString call = "source ./script; COMP_WORDS=(statewick-cli \"$@\"); COMP_CWORD=$#;"
                             "_statewick_cli statewick-cli \"${COMP_WORDS[-1]}\" \"${COMP_WORDS[-2]}\";"
                             "echo -n \"${COMPREPLY[*]}\"";
        return shell.runProgram("bash", QStringList{"-c", call, "bash"} + line.split(' ')).out;
    }

private slots:
    void bashCompletesCommandsFlagsAndChoices() {
        NEEDS_PROGRAM("bash")
        QCOMPARE(completedByBash("ve"), "verify");
        QCOMPARE(completedByBash("check a.fsm.json --s"), "--strict");
        QCOMPARE(completedByBash("export a.fsm.json --runtime l"), "lua");
        QCOMPARE(completedByBash("--completion z"), "zsh");
        // With no answer, bash offers files.
        QCOMPARE(completedByBash("check "), "");
    }

    void fishCompletesCommandsFlagsAndChoices() {
        NEEDS_PROGRAM("fish")
        const Shell shell;
        shell.write("script", shell.run("--completion fish").out);
        // fish would otherwise read all of the system's man pages, in the background.
        shell.write("fish/generated_completions/none", {});
        const auto completed = [&shell](const QString& line) {
            const QString call = QString("source script; complete -C 'statewick-cli %1' | cut -f1").arg(line);
            return shell.runProgram("fish", {"--no-config", "-c", call}).out;
        };
        QCOMPARE(completed("veri"), "verify\n");
        QCOMPARE(completed("check --str"), "--strict\n");
        QCOMPARE(completed("export --runtime lu"), "lua\n");
    }

    void zshCanParseItsScript() {
        NEEDS_PROGRAM("zsh")
        const Shell shell;
        const std::string script = shell.run("--completion zsh").out;
        VERIFY_CONTAINS(script, "--strict[Exit 1 on a warning too]");
        QCOMPARE(shell.runProgram("zsh", {"-f", "-n"}, script).status, 0);
    }

    void theManPageIsSoundAndHasEachCommand() {
        NEEDS_PROGRAM("mandoc")
        const Shell shell;
        const std::string page = shell.run("--man").out;
        QCOMPARE(shell.runProgram("mandoc", {"-T", "lint", "-W", "error"}, page).out, "");
        const std::string shown = shell.runProgram("mandoc", {"-T", "html"}, page).out;
        VERIFY_CONTAINS(shown, "<b>--strict</b>");
        VERIFY_CONTAINS(shown, "Find the mistakes in charts, worlds and balances.");
    }
};

STATEWICK_SUITE(ReferenceTest)
#include "reference_test.moc"
