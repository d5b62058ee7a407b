#include "core/base/json_parser.h"
#include "core/runtime/link/tcp_link.h"
#include "tests/link/test_editor.h"
#include "tests/link/test_game.h"
#include "tests/support/charts.h"
#include "tests/support/playing.h"
#include "tests/support/suite.h"

#include <QDir>

#include <thread>

using namespace statewick;
using namespace statewick::test;

class ListenTest : public QObject {
    Q_OBJECT

    static void pause() { std::this_thread::sleep_for(std::chrono::milliseconds(2)); }

    static RunningProgram listen(const Shell& shell, const QString& options) {
        return {shell, QCoreApplication::applicationDirPath() + "/statewick-cli",
                ("listen --json --port 0 " + options).split(' ')};
    }

    static std::uint16_t portOf(RunningProgram& listener) {
        pollUntil(pause, [&] { return listener.hasPrinted("\n"); });
        const std::string& output = listener.output();
        return static_cast<std::uint16_t>(
            *parseJson(output.substr(0, output.find('\n')))->root.find("port")->toInt());
    }

    /// Each enemy divides by zero when it is hit for the fifth time, and is destroyed before the next poll.
    static void playAndLeave(std::uint16_t port, const std::string& chartName, int enemies) {
        const std::string chart =
            enemyExport("hp -= event.damage", "hp -= event.damage; strike(10 / (hp - 5))");
        Definition definition = (*loadProgram(chart))->definition();
        definition.name = chartName;
        HostFunctions host;
        for (const Definition::HostFunction& function : definition.host) {
            host.command(function.name, [](HostFunctions::Arguments) {});
        }
        double distance = 900;
        host.query("distance", [&distance](HostFunctions::Arguments) { return distance -= 0.25; });
        const auto program = std::make_shared<const Program>(definition);
        TcpLink link({.name = "Dungeon", .port = port});
        std::unique_ptr<GameMachine> machine = std::move(*GameMachine::create(program, host));
        QVERIFY(pollUntil(
            [&] {
                pause();
                link.poll();
            },
            [&] { return !machine->recording().empty(); }));
        for (int enemy = 0; enemy < enemies; ++enemy) {
            machine = std::move(*GameMachine::create(program, host, "wolf"));
            machine->onFault([](const Fault&) {});
            machine->start();
            for (int frame = 1; frame <= 200; ++frame) {
                link.poll();
                machine->advance(16);
                machine->send(frame % 40 == 0 ? "hit" : "noise", frame % 40 == 0
                                                                     ? std::vector<NamedValue>{{"damage", 1}}
                                                                     : std::vector<NamedValue>());
            }
        }
        machine.reset();
    }

private slots:
    void writesARecordingThatPlaysAndShortens() {
        const Shell shell;
        shell.write("faults/enemy-1.scenario", "mine");
        RunningProgram listener = listen(shell, "--once -o faults");
        playAndLeave(portOf(listener), "Enemy", 2);
        QCOMPARE(listener.status(), 1);
        VERIFY_CONTAINS(listener.output(),
                        withQuotes("`machine`:`wolf`,`chart`:`Enemy`,`message`:`division by zero"));
        QCOMPARE(
            QDir(shell.path("faults")).entryList(QDir::Files),
            QStringList({"enemy-1.export.json", "enemy-1.scenario", "enemy-2.scenario", "enemy-3.scenario"}));
        QCOMPARE(shell.read("faults/enemy-1.scenario").c_str(), "mine");

        const Finished played = shell.run("test faults/enemy-2.scenario");
        QCOMPARE(played.status, 1);
        VERIFY_CONTAINS(played.err, "fault: division by zero");
        QCOMPARE(played.err.find("expected"), std::string::npos);

        const Json shortened =
            shell.run("shorten faults/enemy-1.export.json faults/enemy-2.scenario -o short.scenario --json")
                .json();
        QVERIFY(shortened.find("before")->toInt() > 400);
        const std::string hit = "send hit(damage: 1)\n";
        QCOMPARE(shell.read("short.scenario").c_str(),
                 ("# Shortened by Statewick\nchart faults/enemy-1.export.json\nself \"wolf\"\n" + hit + hit +
                  hit + hit + hit)
                     .c_str());
        VERIFY_CONTAINS(shell.run("test short.scenario").err, "fault: division by zero");
    }

    void aGameChoosesNoPathAndFillsNoDisk() {
        const Shell shell;
        RunningProgram listener = listen(shell, "--once -o a/b --max-recordings 1");
        playAndLeave(portOf(listener), "../../Up", 3);
        QCOMPARE(listener.status(), 1);
        QCOMPARE(QDir(shell.path("a/b")).entryList(QDir::Files),
                 QStringList({"up-1.export.json", "up-1.scenario"}));
        QVERIFY(shell.files().isEmpty());
        QCOMPARE(QString::fromStdString(listener.output()).count("division by zero"), 3);
    }

    void aFaultBeforeTheRecordingStillFailsAsATest() {
        const Shell shell;
        RunningProgram listener = listen(shell, "--once -o .");
        {
            TcpLink link({.port = portOf(listener)});
            const auto machine =
                std::move(*GameMachine::create(programOf("`name`: `Raft`, `states`: [{`name`: `Idle`}]")));
            machine->onFault([](const Fault&) {});
            machine->start();
            machine->send("nonsense");

            QVERIFY(pollUntil(
                [&] {
                    pause();
                    link.poll();
                },
                [&] { return listener.hasPrinted("nonsense"); }));
        }
        QCOMPARE(listener.status(), 1);
        const Finished played = shell.run("test .");
        QCOMPARE(played.status, 1);
        VERIFY_CONTAINS(played.err, "unknown event 'nonsense'");
    }

    void aGameThatShowedNothingIsNoPass() {
        const Shell shell;
        RunningProgram listener = listen(shell, "--once");
        {
            TcpLink link({.port = portOf(listener)});
            QVERIFY(pollUntil(
                [&] {
                    pause();
                    link.poll();
                },
                [&] { return link.isConnected(); }));
        }
        QCOMPARE(listener.status(), 2);
    }

    void isContentWithoutAFault() {
        const Shell shell;
        RunningProgram listener = listen(shell, "--once");
        const std::uint16_t port = portOf(listener);
        const Finished second = shell.run(QString("listen --port %1").arg(port));
        QCOMPARE(second.status, 2);
        VERIFY_CONTAINS(second.err, "is in use");
        playAndLeave(port, "Enemy", 0);
        QCOMPARE(listener.status(), 0);
        QVERIFY(shell.files().isEmpty());
    }

    void shortenSaysWhatItCannotDo() {
        const Shell shell;
        shell.write("enemy.json", enemyExport());
        shell.write("idle.scenario", "wait 1s\n");
        shell.write("wrong.scenario", "wait 1s\nsend noise(\n");
        shell.write("fine.scenario", "wait 1s\nsend noise\nexpect in(Alert)\n");
        VERIFY_CONTAINS(shell.run("shorten enemy.json idle.scenario -o -").err, "expects nothing at its end");
        VERIFY_CONTAINS(shell.run("shorten enemy.json wrong.scenario -o -").err, "wrong.scenario:2:");
        QCOMPARE(shell.run("shorten enemy.json fine.scenario -o fine.scenario").status, 2);
        QCOMPARE(shell.run("shorten enemy.json fine.scenario -o idle.scenario").status, 2);
        QCOMPARE(shell.read("idle.scenario").c_str(), "wait 1s\n");
        VERIFY_CONTAINS(shell.run("shorten enemy.json fine.scenario -o -").out,
                        "chart enemy.json\nsend noise\nexpect in(Alert)\n");
    }
};

STATEWICK_SUITE(ListenTest)
#include "listen_test.moc"
