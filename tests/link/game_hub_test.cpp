// The editor's end of the link, dialled by what is no well-behaved game.
#include "tests/link/both_ends.h"
#include "tests/link/test_editor.h"
#include "tests/link/test_game.h"
#include "tests/support/charts.h"
#include "tests/support/suite.h"

#include <QTcpSocket>

#include <random>

using namespace statewick;
using namespace statewick::test;

class GameHubTest : public QObject {
    Q_OBJECT

    const std::string m_hello = withQuotes("{`type`:`hello`,`version`:1,`game`:`Dungeon`}\n");

    static std::unique_ptr<QTcpSocket> dial(const TestEditor& editor, const std::string& bytes) {
        auto socket = std::make_unique<QTcpSocket>();
        socket->connectToHost(QHostAddress::LocalHost, static_cast<quint16>(editor.port()));
        socket->write(bytes.data(), std::ssize(bytes));
        return socket;
    }

    /// Why the editor turns these bytes away. It must take a game afterwards.
    std::string troubleWith(const std::string& bytes, bool hangsUp = false) const {
        TestEditor editor;
        const auto socket = dial(editor, bytes);
        if (hangsUp && editor.waitFor([&] { return editor.game() != nullptr; })) {
            socket->disconnectFromHost();
        }
        editor.waitFor([&] { return !editor.troubles.empty(); });
        const auto next = dial(editor, m_hello);
        return !editor.game() && editor.waitFor([&] { return editor.game() != nullptr; })
                   ? editor.troubles.at(0)
                   : "it does not go on";
    }

    static std::string pageFrom(const std::string& origin) {
        return "GET / HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: Upgrade\r\nUpgrade: "
               "websocket\r\nSec-WebSocket-Version: 13\r\n"
               "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nOrigin: " +
               origin + "\r\n\r\n";
    }

    static std::string mutated(std::string text, std::mt19937& random) {
        const char* pieces[] = {"0",  "-1", "1",    "2", "99", "1e9", "null",
                                "[]", "{}", "true", ",", "x",  "\\n", "\xFF"};
        for (int left = 1 + static_cast<int>(random() % 3); left > 0; --left) {
            // Mostly where a value is, so that the line stays JSON.
            const std::size_t at =
                std::min(text.find_first_of("0123456789", random() % text.size()), text.size() - 1);
            text.replace(at, 1, pieces[random() % std::size(pieces)]);
        }
        return text;
    }

private slots:
    void turnsAwayWithAReason() {
        const std::string chart =
            toText(Json::Object{{"type", "chart"}, {"chart", 1}, {"export", enemyExport()}}) + '\n';
        const std::string machine = chart + withQuotes("{`type`:`machines`,`list`:[[1,1,``,`wolf`]]}\n");
        const std::pair<std::string, const char*> cases[] = {
            {withQuotes("{`type`:`hello`,`version`:2}\n"),
             "version 2, and Statewick's has 1; get a newer Statewick"},
            {withQuotes("{`type`:`hello`}\n"), "export the runtime into the game again"},
            {"POST / HTTP/1.1\r\nOrigin: https://example.com\r\n\r\n" + m_hello, "it is not a game"},
            {std::string(5000, '{'), "it is not a game"},
            {pageFrom("https://example.com"), "a web page from 'https://example.com'"},
            {pageFrom("null"), "only pages from localhost"},
            {m_hello + "{]\n", "it sent what is no message"},
            {m_hello + std::string(link_protocol::longestMessage + 1, ' '), "more than 16 MiB"},
            {m_hello + withQuotes("{`type`:`chart`,`chart`:1,`export`:`{`}\n"),
             "one of its charts cannot be read"},
            {m_hello + withQuotes("{`type`:`machines`,`list`:[[1,7,``,`wolf`]]}\n"), "without a chart"},
            {m_hello + machine + withQuotes("{`type`:`states`,`list`:[1,0,1,400]}\n"),
             "its list of states is damaged"},
            {m_hello + machine + withQuotes("{`type`:`states`,`list`:[1,0,2,2]}\n"),
             "its list of states is damaged"}};
        for (const auto& [bytes, trouble] : cases) {
            VERIFY_CONTAINS(troubleWith(bytes), trouble);
        }
        VERIFY_CONTAINS(troubleWith(m_hello + withQuotes("{`type`:`sta"), true),
                        "its last message was cut short");
        QCOMPARE(troubleWith(m_hello, true).c_str(), "");
    }

    void tellsAGameWhyAndAsksForTheToken() {
        TestEditor editor({.port = 0, .token = "sesame"});
        for (const char* token : {"", "sesam", "sesame!", "Sesame"}) {
            const auto socket =
                dial(editor, toText(Json::Object{{"type", "hello"}, {"version", 1}, {"token", token}}) +
                                 '\n' + m_hello);
            QVERIFY(editor.waitFor([&] { return socket->canReadLine(); }));
            VERIFY_CONTAINS(socket->readAll().toStdString(), "the game's token is wrong");
            QVERIFY(!editor.game());
        }
        GameHub::Listener nobody;
        QVERIFY(!GameHub::listen({.port = 0, .isOpenToNetwork = true}, nobody));
        VERIFY_CONTAINS(
            GameHub::listen({.port = static_cast<std::uint16_t>(editor.port())}, nobody).error().message,
            "is in use");
        QVERIFY(makeToken() != makeToken() && makeToken().size() == 23);
    }

    void listensOnLoopbackAlone() {
        const TestEditor editor;
        // Where the system lists its listening sockets, the address is that of loopback.
        QFile sockets("/proc/net/tcp");
        NEEDS(sockets.open(QIODevice::ReadOnly), "Linux");
        const QString port = QString::number(editor.port(), 16).toUpper().rightJustified(4, '0');
        QVERIFY(QString(sockets.readAll()).contains("0100007F:" + port + " 00000000:0000 0A"));
    }

    void knowsALocalOrigin() {
        for (const char* origin :
             {"http://localhost", "http://localhost:5173", "https://127.0.0.1:1", "http://[::1]:80"}) {
            QVERIFY2(isLocalOrigin(origin), origin);
        }
        for (const char* origin : {"null", "file://", "http://localhost.example.com",
                                   "http://localhost:80@example.com", "http://127.0.0.10", "localhost"}) {
            QVERIFY2(!isLocalOrigin(origin), origin);
        }
    }

    void givesUpAGameThatDoesNotRead() {
        TestEditor editor;
        const auto socket = dial(editor, m_hello);
        socket->setReadBufferSize(1);
        QVERIFY(editor.waitFor([&] { return editor.game() != nullptr; }));
        QVERIFY(editor.waitFor([&] {
            if (editor.game()) {
                editor.game()->reload("id", "name", std::string(std::size_t{4} << 20, 'x'));
            }
            return !editor.game();
        }));
        VERIFY_CONTAINS(editor.troubles.at(0), "does not take what is sent");
    }

    void noticesWhereTheReplayParts() {
        const std::string lines = bytesOf(sourcePath("tests/link/from_a_game.txt"));
        QCOMPARE(feedTheEditor(enemyExport(), lines).c_str(), "");
        QCOMPARE(feedTheEditor(enemyExport(), replaced(lines, "hp == 3", "hp == 2")).c_str(),
                 "it has parted");
        QCOMPARE(feedTheEditor(enemyExport(), replaced(lines, "roll 2", "rolls")).c_str(), "it has parted");
        const std::string ticking =
            enemyExport(withQuotes("`variables`"), withQuotes("`tickEvery`: 1, `variables`"));
        QCOMPARE(feedTheEditor(ticking, replaced(lines, "wait 400ms", "wait 2000000000ms")).c_str(),
                 "it has parted");
    }

    void eitherEndTakesDamagedMessages() {
        const std::string chart = enemyExport();
        const std::string fromAGame = bytesOf(sourcePath("tests/link/from_a_game.txt"));
        const std::string fromTheEditor = bytesOf(sourcePath("tests/link/from_the_editor.txt"));
        QCOMPARE(feedAGame(chart, fromTheEditor).c_str(), "");
        int turnedAway = 0;
        for (unsigned seed = 0; seed < 300; ++seed) {
            std::mt19937 random(seed);
            turnedAway += feedTheEditor(chart, mutated(fromAGame, random)).empty() ? 0 : 1;
            const std::string orders = mutated(fromTheEditor, random);
            QVERIFY2(feedAGame(chart, orders).empty(), orders.c_str());
        }
        QVERIFY(turnedAway > 30 && turnedAway < 290);
    }
};

STATEWICK_SUITE(GameHubTest)
#include "game_hub_test.moc"
