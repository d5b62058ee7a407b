#include "core/base/json_parser.h"
#include "tests/support/charts.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

using namespace statewick;
using namespace statewick::test;

/// What each runtime but Godot's has for its engine, in a folder that an export has furnished.
class EnginesTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Shell> m_game;

    void exportFor(const QString& runtime, const std::string& chart) const {
        const QString path = QString::fromStdString(sourcePath(chart + ".fsm.json"));
        const Finished exported =
            m_game->runProgram(QCoreApplication::applicationDirPath() + "/statewick-cli",
                               {"export", path, "--runtime", runtime, "-o", "."});
        QVERIFY2(exported.status == 0, exported.err.c_str());
    }

    std::string printedBy(const QString& program, const QStringList& arguments) const {
        const Finished finished = m_game->runProgram(program, arguments);
        return finished.out + finished.err + (finished.status == 0 ? "" : "and it failed");
    }

    std::string compileCsharp(const QStringList& options = {}) const {
        return printedBy("mcs", QStringList{"-langversion:7", "-warnaserror", "-optimize", "-out:game.exe",
                                            "-recurse:*.cs"} +
                                    options);
    }

    static QString fromNpm(const std::string& path) {
        return QString::fromStdString(sourcePath("tests/node_modules/" + path));
    }

    static std::string theSentrysStory() { return bytesOf(sourcePath("tests/games/sentry_played.txt")); }

private slots:
    void init() { m_game = std::make_unique<Shell>(); }

    void theSampleIsPlayedInLove() {
        NEEDS_PROGRAM("love")
        m_game->copyFolder("core/ports/lua/sample", ".");
        exportFor("lua", "resources/examples/sentry");
        m_game->write("game.lua", m_game->read("main.lua"));
        m_game->copy("tests/games/sentry_player.lua", "main.lua");
        m_game->copy("tests/link/games/love/conf.lua", "conf.lua");
        QCOMPARE(printedBy("love", {"."}), theSentrysStory());
    }

    void theSampleIsPlayedInPhaser() {
        NEEDS_PROGRAM("chromium")
        NEEDS(QFile::exists(fromNpm("phaser")), "Phaser")
        m_game->copyFolder("core/ports/js/sample", ".");
        exportFor("js", "resources/examples/sentry");
        QVERIFY(QFile::link(fromNpm(""), m_game->path("node_modules")));
        QCOMPARE(printedBy(fromNpm(".bin/tsc"),
                           QString("--allowJs --checkJs --strict --noEmit --skipLibCheck --types phaser "
                                   "--target es2022 --module esnext --moduleResolution bundler game.js")
                               .split(' ')),
                 "");
        m_game->copy("tests/games/sentry_player.mjs", "player.mjs");
        m_game->copy("tests/link/games/chromium.mjs", "chromium.mjs");
        QCOMPARE(printedBy("node", {"player.mjs"}), theSentrysStory());
    }

    void typosAreCompileErrorsInTypescript() {
        NEEDS_PROGRAM(fromNpm(".bin/tsc"))
        exportFor("js", "tests/link/enemy");
        m_game->copy("tests/games/typos.mts", "typos.mts");
        QCOMPARE(printedBy(fromNpm(".bin/tsc"), {"--strict", "--noEmit", "--module", "node16", "typos.mts"}),
                 "");
    }

    void anErrorInLuaKeepsItsTraceback() {
        exportFor("lua", "tests/link/enemy");
        exportFor("lua", "resources/examples/sentry");
        m_game->copy("tests/games/tracebacks.lua", "game.lua");
        for (const char* interpreter : {"lua5.1", "lua5.4", "luajit"}) {
            NEEDS_PROGRAM(interpreter)
            QCOMPARE(printedBy(interpreter, {"game.lua"}), "1\n1\n1\n1\n");
        }
    }

    void luaQuietFrames() {
        exportFor("lua", "tests/link/enemy");
        m_game->copy("tests/games/quiet_frames.lua", "game.lua");
        for (const char* interpreter : {"lua5.1", "lua5.4", "luajit"}) {
            NEEDS_PROGRAM(interpreter)
            QCOMPARE(printedBy(interpreter, {"game.lua"}), "");
        }
    }

    void csharpAllocatesNothing() {
        NEEDS_PROGRAM("mcs")
        exportFor("csharp", "tests/link/enemy");
        exportFor("csharp", "tests/bench/npc");
        const Json npc = parseJson(m_game->read("npc.json"))->root;
        std::string events;
        for (const Json& event : npc.find("events")->items()) {
            events.append(event.find("name")->text()).append("\n");
        }
        m_game->write("events.txt", events);
        m_game->copy("tests/games/Frugal.cs", "Frugal.cs");
        QCOMPARE(compileCsharp(), "");
        QCOMPARE(printedBy("mono", {"game.exe"}),
                 "Send: nothing\nCan: nothing\na life: nothing\na string: something\n");
    }

    void csharpQuietFrames() {
        NEEDS_PROGRAM("mcs")
        exportFor("csharp", "tests/link/enemy");
        m_game->copy("tests/games/QuietFrames.cs", "QuietFrames.cs");
        QCOMPARE(compileCsharp(), "");
        QCOMPARE(printedBy("mono", {"game.exe"}), "ok\n");
    }

    void unityGetsAPackageAndAComponent() {
        NEEDS_PROGRAM("mcs")
        exportFor("unity", "resources/examples/sentry");
        exportFor("unity", "resources/examples/sentry");
        QVERIFY(!QFile::exists(m_game->path(".statewick/replaced")));
        const QString package = "Packages/com.statewick.runtime/";
        QCOMPARE(parseJson(m_game->read(package + "package.json"))->root.find("name")->text(),
                 "com.statewick.runtime");
        QCOMPARE(parseJson(m_game->read(package + "Runtime/Statewick.asmdef"))->root.find("name")->text(),
                 "Statewick");
        m_game->copy("tests/games/UnityGame.cs", "UnityGame.cs");
        QCOMPARE(compileCsharp({"-define:UNITY_5_3_OR_NEWER"}), "");
        QCOMPARE(printedBy("mono", {"game.exe"}),
                 "stands still\nHalt!\ndeals 2\n500\n"
                 "error, to click: Sentry: unknown event 'stunn'; declare it in the chart\n"
                 "error: bare: the machine has not started; call start first\nNotStarted\n"
                 "error, to click: Sentry: the host of 'Sentry' lacks 'seesPlayer', 'walkTo', 'callBackup', "
                 "'dealDamage'; give it a function for each\n"
                 "error, to click: Sentry: there is no chart; set Chart File to an export\n");
    }
};

STATEWICK_SUITE(EnginesTest)
#include "engines_test.moc"
