// What a folder on Windows is like. None of it is particular to Windows, so it is tested everywhere.
#include "core/files/read_file.h"
#include "tests/support/charts.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

#include <QDir>

using namespace statewick;
using namespace statewick::test;

class AnySystemTest : public QObject {
    Q_OBJECT

    static Finished run(const Shell& shell, const QStringList& arguments) {
        return shell.runProgram(QCoreApplication::applicationDirPath() + "/statewick-cli", arguments);
    }

    static void turnToCrLf(const Shell& shell, const QString& folder) {
        for (const QString& name : QDir(shell.path(folder)).entryList(QDir::Files)) {
            const QString path = folder + '/' + name;
            shell.write(path.toStdString(),
                        QByteArray::fromStdString(shell.read(path)).replace("\n", "\r\n").toStdString());
        }
    }

private slots:
    void aPathMayHaveSpacesAccentsAndJapanese() {
        const Shell shell;
        const QString folder = "Mein Spiel é/番兵 たち";
        const auto inside = [&](const QString& name) {
            return QDir::toNativeSeparators(folder + '/' + name);
        };
        const std::string sentry = bytesOf(sourcePath("resources/examples/sentry.fsm.json"));
        shell.write(folder.toStdString() + "/wächter.fsm.json",
                    QByteArray::fromStdString(sentry).replace("strike.fsm", "一撃.fsm").toStdString());
        shell.copy("resources/examples/strike.fsm.json", folder.toStdString() + "/一撃.fsm.json");
        shell.write(folder.toStdString() + "/巡回.scenario", "chart wächter.fsm.json\nexpect in(Patrol)\n");

        QCOMPARE(run(shell, {"check", "Mein Spiel é"}).status, 0);
        QCOMPARE(run(shell, {"verify", inside("wächter.fsm.json")}).status, 0);
        const Finished tested = run(shell, {"test", QDir::toNativeSeparators(folder)});
        QCOMPARE(tested.status, 0);
        VERIFY_CONTAINS(tested.out, "巡回.scenario");
        for (int round = 0; round < 2; ++round) {
            QCOMPARE(
                run(shell, {"export", inside("wächter.fsm.json"), "--runtime", "lua", "-o", inside("ゲーム")})
                    .status,
                0);
        }
        QVERIFY(QFile::exists(shell.path(folder + "/ゲーム/wächter.json")));
        VERIFY_CONTAINS(run(shell, {"check", inside("ない.fsm.json")}).err, "ない.fsm.json");
    }

    void aWildcardNamesSeveralFiles() {
        const Shell shell;
        for (const std::string name : {"é one", "二"}) {
            shell.write("npc/" + name + ".fsm.json",
                        withQuotes("{`statewick`: 1, `initial`: `B`, `states`: [{`name`: `A`}]}"));
        }
#ifdef Q_OS_WIN
        const Finished checked = shell.run("check npc\\*.fsm.json");
#else
        const Finished checked =
            shell.runProgram("sh", {"-c", "$0 check npc/*.fsm.json",
                                    QCoreApplication::applicationDirPath() + "/statewick-cli"});
#endif
        QCOMPARE(checked.status, 1);
        VERIFY_CONTAINS(checked.out, "é one.fsm.json");
        VERIFY_CONTAINS(checked.out, "二.fsm.json");
    }

    void aCheckoutWithCrLfIsAsGoodAsAnother() {
        const Shell shell;
        shell.copyFolder("resources/examples", "charts");
        const QString exporting = "export charts/sentry.fsm.json --runtime lua -o game";
        QCOMPARE(shell.run(exporting).status, 0);
        const std::string exported = shell.read("game/sentry.json");
        const std::string tested = shell.run("test charts").out;

        turnToCrLf(shell, "charts");
        turnToCrLf(shell, "game");
        QCOMPARE(shell.run("test charts").out, tested);
        QCOMPARE(shell.run("format --check charts").status, 0);
        QCOMPARE(shell.run(exporting + " --check").status, 0);
        QCOMPARE(shell.run(exporting).status, 0);
        QCOMPARE(QByteArray::fromStdString(shell.read("game/sentry.json")).replace("\r", "").toStdString(),
                 exported);
        QVERIFY(!QFile::exists(shell.path("game/.statewick/replaced")));
    }

#ifdef Q_OS_WIN
    void aNameInOtherCapitalsIsTheSameFile() {
        const Shell shell;
        shell.write("Npc/Guard.json", "");
        QCOMPARE(canonicalPath(shell.path("NPC/guard.JSON").toLower().toStdString()),
                 canonicalPath(shell.path("Npc/Guard.json").toStdString()));
        QVERIFY(canonicalPath(shell.path("npc/none/../New").toStdString()).ends_with("/Npc/New"));
    }
#endif

    void aFileIsSavedWhileAnotherProgramReadsIt() {
        const Shell shell;
        const std::string chart = withQuotes("{`statewick`: 1, `states`: [{`name`: `A`}]}");
        shell.write("free", chart);
        QCOMPARE(shell.run("format free").status, 0);
        // The new version is longer than the first, and shorter than the second.
        for (const std::string& before : {chart, chart + std::string(999, ' ')}) {
            shell.write("held", before);
            QFile reader(shell.path("held"));
            QVERIFY(reader.open(QIODevice::ReadOnly));
            QCOMPARE(shell.run("format held").status, 0);
            QCOMPARE(shell.read("held"), shell.read("free"));
            QCOMPARE(shell.files(), (QStringList{"free", "held"}));
        }
    }
};

STATEWICK_SUITE(AnySystemTest)
#include "any_system_test.moc"
