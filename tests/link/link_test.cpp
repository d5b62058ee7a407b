// Each runtime's link, from a real game in another process.
#include "tests/link/test_editor.h"
#include "tests/link/test_game.h"
#include "tests/support/charts.h"
#include "tests/support/suite.h"

#include <QTcpServer>
#include <QTcpSocket>

#include <thread>

using namespace statewick;
using namespace statewick::test;

/// Says what the game has printed, if the wait is in vain.
#define AWAIT(editor, condition)                                                                             \
    QVERIFY2((editor).waitFor([&] { return (condition); }), (*m_game)->output().c_str())

class LinkTest : public QObject {
    Q_OBJECT

    static constexpr const char* chartId = "r5vz8qr8";
    static constexpr const char* alertId = "gatzbrw1";
    static constexpr const char* chaseId = "2cesz8mt";

    std::optional<TestGame> m_game;

    /// Whatever dials it is sent these bytes, and no more.
    class BadEditor : LineServer::Listener {
    public:
        BadEditor(int port, std::string bytes)
            : m_bytes(std::move(bytes)), m_server(std::move(*LineServer::listen(port, false, *this))) {}

        bool waitFor(const std::function<bool()>& isTrue) {
            return pollUntil([this] { m_server->poll(std::chrono::milliseconds(5)); }, isTrue);
        }

    private:
        void received(LineServer::Peer peer, std::string_view /*line*/) override {
            if (std::exchange(m_peer, peer) != peer) {
                m_server->admit(peer);
                m_server->send(peer, m_bytes);
            }
        }
        void closed(LineServer::Peer /*peer*/, const std::string& /*trouble*/) override {}

        std::string m_bytes;
        std::unique_ptr<LineServer> m_server;
        LineServer::Peer m_peer = 0;
    };

    bool printed(std::string_view words) { return (*m_game)->hasPrinted(words); }

    bool printsSoon(std::string_view words) {
        return pollUntil([] { std::this_thread::sleep_for(std::chrono::milliseconds(5)); },
                         [&] { return printed(words); });
    }

    bool runsOn() {
        (*m_game)->forgetOutput();
        return printsSoon("frame\n");
    }

    static void addGames() {
        QTest::addColumn<QString>("name");
        for (const QString& name : TestGame::names) {
            QTest::newRow(qPrintable(name)) << name;
        }
    }

    void listsAndWatches(TestEditor& editor) {
        AWAIT(editor,
              editor.listedStatesOf("e1") == "Alive/Patrol" && editor.listedStatesOf("e3") == "Alive/Patrol");
        LinkedGame& game = *editor.game();
        QCOMPARE(game.name().c_str(), "Enemies");
        QVERIFY(game.canPause());
        QCOMPARE(game.machines().size(), 3U);
        AWAIT(editor, game.find(editor.numberOf("e1"))->age >= 900);

        game.watch(editor.numberOf("e2"));
        AWAIT(editor, editor.holds("in(Patrol) and distance == 999 and self == 'e2'"));
        game.perform(Input::set("hp", 7));
        game.perform(Input::send("hit", {{"damage", 2}}));
        AWAIT(editor, editor.holds("hp == 5"));
        game.perform(Input::jump("9q4mmjbt"));
        AWAIT(editor, editor.holds("in(Flee)") && editor.listedStatesOf("e2") == "Alive/Flee" &&
                          printed("e2 anim flee\n"));
        QVERIFY(game.find(editor.numberOf("e2"))->age < 900);
        game.perform(Input::jump("4q0xk3hg"));
        game.resync();
        AWAIT(editor,
              editor.holds("in(Patrol)") && editor.lines.rfind("checkpoint ") > editor.lines.find("jump "));
    }

    void breaksAndOverrides(TestEditor& editor) {
        LinkedGame& game = *editor.game();
        const int watched = game.watched();
        // The one for another machine must not stop it.
        game.setStops({{chartId, editor.numberOf("e1"), {{Breakpoint::Kind::State, alertId}}},
                       {chartId, 0, {{Breakpoint::Kind::State, chaseId}}}});
        game.setOverrides({{"distance", 100.0}});
        AWAIT(editor,
              game.isPaused() && !editor.hits.empty() && printed("paused\n") && editor.holds("in(Chase)"));
        QCOMPARE(editor.hits, std::vector{watched});
        QVERIFY(printed("e2 is alert\n") && !printed("e1 is alert"));

        // A paused game still obeys, and its clock stands.
        const std::size_t before = editor.lines.size();
        game.perform(Input::set("hp", 9));
        AWAIT(editor, editor.holds("hp == 9"));
        QCOMPARE(editor.lines.find("wait ", editor.lines.find("set hp = 9", before)), std::string::npos);

        for (const Breakpoint& next :
             {Breakpoint{Breakpoint::Kind::Event, "noise"}, {Breakpoint::Kind::Transition, "4s00o0rb"}}) {
            editor.hits.clear();
            game.setStops({{chartId, watched, {next}}});
            game.setPaused(false);
            AWAIT(editor, !game.isPaused() && printed("resumed\n"));
            game.perform(next.kind == Breakpoint::Kind::Event ? Input::send("noise")
                                                              : Input::send("hit", {{"damage", 1}}));
            AWAIT(editor, game.isPaused() && editor.hits.size() == 1);
        }
        game.setStops({});
        game.setPaused(false);
        AWAIT(editor, !game.isPaused() && editor.holds("in(Chase) and hp == 8"));
    }

    void takesEdits(TestEditor& editor) {
        LinkedGame& game = *editor.game();
        game.reload(chartId, "Enemy",
                    enemyExport(withQuotes("{`name`: `despawn`}"),
                                withQuotes("{`name`: `despawn`}, {`name`: `shout`}")));
        game.reload(chartId, "Enemy", "{");
        AWAIT(editor, editor.reloads.size() == 2);
        QVERIFY2(editor.reloads[0].find("lacks 'shout'") != std::string::npos, editor.reloads[0].c_str());
        QVERIFY(!editor.reloads[1].empty());

        // With a longer reach the chase ends in a strike, and the machine is the one that it was.
        (*m_game)->forgetOutput();
        game.reload(chartId, "Enemy", enemyExport("28.0", "128.0"));
        AWAIT(editor, editor.reloads.size() == 3 && editor.holds("reach == 128 and hp == 8 and not ready") &&
                          printed("e2 anim windup\n"));
        QCOMPARE(editor.reloads[2].c_str(), "");
        QVERIFY(!printed("anim walk"));
        AWAIT(editor,
              game.find(editor.numberOf("e1"))->chart->program->constant("reach")->values[0] == Value(128.0));
        QVERIFY(game.find(editor.numberOf("e1"))->age >= 900);

        // The hook is kept, and watching another lifts the override.
        game.watch(editor.numberOf("e3"));
        game.perform(Input::send("noise"));
        AWAIT(editor, printed("e3 is alert\n") && editor.holds("self == 'e3'") &&
                          editor.listedStatesOf("e2") == "Alive/Patrol");

        game.reload(chartId, "Enemy", enemyExport(withQuotes("`5t2858aa`"), withQuotes("`another0`")));
        AWAIT(editor, editor.reloads.size() == 4);
        QVERIFY2(editor.reloads[3].find("the variable 'ready' is gone") != std::string::npos,
                 editor.reloads[3].c_str());
    }

    void tellsOfAFault(TestEditor& editor) {
        LinkedGame& game = *editor.game();
        game.recordAll(true);
        game.perform(Input::send("nonsense"));
        AWAIT(editor, editor.recordingsOfFaults.size() == 1);
        QCOMPARE(game.find(game.watched())->fault.c_str(),
                 "unknown event 'nonsense'; declare it in the chart");
        QVERIFY(editor.recordingsOfFaults[0].find("\nfault \"unknown event 'nonsense'") != std::string::npos);

        // Its past was kept before it was watched.
        AWAIT(editor, runsOn() && runsOn() && runsOn());
        game.watch(editor.numberOf("e1"));
        AWAIT(editor, editor.holds("self == 'e1'"));
        QVERIFY(QString::fromStdString(editor.lines).count("wait 16ms") >= 10);
    }

    /// Leaves the game paused, with an override.
    void takeHold(TestEditor& editor) {
        AWAIT(editor, editor.listedStatesOf("e1") == "Alive/Patrol");
        (*m_game)->forgetOutput();
        editor.game()->watch(editor.numberOf("e1"));
        editor.game()->setOverrides({{"distance", 100.0}});
        editor.game()->setStops({{chartId, 0, {{Breakpoint::Kind::State, chaseId}}}});
        AWAIT(editor, printed("paused\n"));
        (*m_game)->forgetOutput();
    }

    /// It asks for more replies than the sockets can hold, and reads none.
    void outrunsADeafEditor(std::uint16_t port, std::string orders) {
        QTcpServer server;
        QVERIFY(server.listen(QHostAddress::LocalHost, port));
        QVERIFY(pollUntil([&] { server.waitForNewConnection(5); },
                          [&] { return server.hasPendingConnections(); }));
        QTcpSocket& socket = *server.nextPendingConnection();
        socket.setReadBufferSize(1);
        const std::string reload = withQuotes("{`type`:`reload`,`name`:``,`export`:``,`chart`:`" +
                                              std::string(60'000, 'x') + "`}\n");
        for (int count = 0; count < 150; ++count) {
            orders += reload;
        }
        orders += withQuotes("{`type`:`pause`,`paused`:true}\n{`type`:`pause`,`paused`:false}\n");
        (*m_game)->forgetOutput();
        socket.write(orders.data(), std::ssize(orders));
        QVERIFY2(printsSoon("resumed\n") && runsOn(), (*m_game)->output().c_str());
    }

private slots:
    void cleanup() { m_game.reset(); }

    void followsTheEditor_data() { addGames(); }

    void followsTheEditor() {
        QFETCH(QString, name);
        NEEDS(m_game.emplace(name).missingPrograms().isEmpty(), m_game->missingPrograms().join(" and "));
        TestEditor editor({.port = 0, .token = "sesame"});
        QCOMPARE(m_game->start(editor.port(), "sesame").c_str(), "");
        for (const auto part : {&LinkTest::listsAndWatches, &LinkTest::breaksAndOverrides,
                                &LinkTest::takesEdits, &LinkTest::tellsOfAFault}) {
            (this->*part)(editor);
            QVERIFY2(!editor.hasParted, editor.lines.c_str());
            if (QTest::currentTestFailed()) {
                return;
            }
        }
        QVERIFY(editor.troubles.empty());
        (*m_game)->kill();
        AWAIT(editor, !editor.game() && editor.troubles.size() == 1);
    }

    void outlivesAnyEditor_data() { addGames(); }

    void outlivesAnyEditor() {
        QFETCH(QString, name);
        NEEDS(m_game.emplace(name).missingPrograms().isEmpty(), m_game->missingPrograms().join(" and "));
        const auto port = static_cast<std::uint16_t>(TestEditor().port());
        QCOMPARE(m_game->start(port).c_str(), "");
        QVERIFY2(runsOn(), (*m_game)->output().c_str());
        {
            TestEditor wary({.port = port, .token = "sesame"});
            AWAIT(wary, printed("the editor refused the game: the game's token is wrong"));
            QVERIFY(!wary.game());
        }
        {
            TestEditor killed({.port = port});
            takeHold(killed);
        }
        // The override is lifted too, so it gives up the chase.
        QVERIFY2(printsSoon("resumed\n") && printsSoon("e1 anim walk\n"), (*m_game)->output().c_str());
        {
            TestEditor stalled({.port = port});
            takeHold(stalled);
            QVERIFY2(printsSoon("resumed\n") && printsSoon("the editor does not answer"),
                     (*m_game)->output().c_str());
        }
        const std::string welcome = "{\"type\":\"welcome\",\"version\":1}\n";
        const std::pair<std::string, const char*> rudeness[] = {
            {welcome + "[1, 2\n", "the editor sent what is no message"},
            {welcome + std::string(link_protocol::longestMessage + 4096, 'x'), "more than 16 MiB"}};
        for (const auto& each : rudeness) {
            const auto& bytes = each.first;
            const auto& complaint = each.second;
            BadEditor rude(port, bytes);
            AWAIT(rude, printed(complaint));
        }
        {
            // Values of the wrong types, and then a message that is cut short.
            std::string odd = welcome;
            for (const char* type : {"watch", "send", "set", "jump", "finish", "override", "breakpoints",
                                     "reload", "record", "unheard of"}) {
                odd.append(withQuotes("{`type`:`"))
                    .append(type)
                    .append("\"}\n")
                    .append(withQuotes("{`type`:`watch`,`machine`:1}"))
                    .append("\n");
                odd.append(withQuotes("{`machine`:1,`list`:[7,{`states`:3}],`params`:7,`answers`:[],`chart`:{"
                                      "},`state`:[],`type`:`"))
                    .append(type)
                    .append("\"}\n");
            }
            BadEditor cut(port, odd + withQuotes("{`type`:`pause`,`paused`:true}") + "\n" +
                                    withQuotes("{`type`:`pau"));
            (*m_game)->forgetOutput();
            AWAIT(cut, printed("paused\n"));
        }
        QVERIFY2(printsSoon("resumed\n") && runsOn(), (*m_game)->output().c_str());
        if (name != "chromium") {
            outrunsADeafEditor(port, welcome);
        }
        TestEditor last({.port = port});
        AWAIT(last, last.listedStatesOf("e2") == "Alive/Patrol");
    }
};

STATEWICK_SUITE(LinkTest)
#include "link_test.moc"
