#include "tests/support/charts.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

#include <QDir>

using namespace statewick;
using namespace statewick::test;

/// No command costs anyone a file.
class ReplacingTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Shell> m_shell;

    Finished run(const QString& command) const { return m_shell->run(command); }
    bool exists(const QString& name) const { return QFileInfo::exists(m_shell->path(name)); }

    /// As written by hand, so that its id comes from its name.
    void writeGuard(const std::string& path, const std::string& state, const std::string& members = {}) {
        m_shell->write(path, withQuotes("{`statewick`: 1, `name`: `Guard`, `events`: [`go`], " + members +
                                        "`states`: [{`name`: `" + state +
                                        "`}, {`name`: `End`, `kind`: `final`}], `transitions`: [{`from`: `" +
                                        state + "`, `on`: `go`, `to`: `End`}]}"));
    }

    static QStringList commands() {
        QStringList all{"test --junit % b.scenario", "import door.mmd -o %"};
        for (const char* format : {"engine", "states-json", "events-json", "events-lua", "bindings-cpp",
                                   "bindings-csharp", "bindings-gdscript", "bindings-lua", "bindings-ts",
                                   "scxml", "xstate", "mermaid", "plantuml", "dot", "csv"}) {
            all.append(QString("export town/guard.fsm.json -o % --format ") + format);
        }
        return all;
    }

private slots:
    void init() {
        m_shell = std::make_unique<Shell>();
        writeGuard("town/guard.fsm.json", "Market");
        writeGuard("cave/guard.fsm.json", "Tunnel");
        m_shell->write("b.scenario", "chart town/guard.fsm.json\nexpect in(Market)\n");
        m_shell->write("door.mmd", "stateDiagram-v2\n[*] --> Shut\nShut --> Open: push\n");
    }

    void onlyForceReplacesAFileOfAnotherKind_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("reason");
        const auto row = [](const char* name, const char* text, const char* reason) {
            QTest::newRow(name) << text << reason;
        };
        row("edited.fsm.json", "{`statewick`: 1, `states`: []}", "a chart");
        row("conflict.fsm.json", "<<<<<<< HEAD\n", "a chart");
        row("depot.world.json", "{`statewickWorld`: 1}", "a world");
        row("depot", "// The depot.\n{ `statewickWorld` : 1 }", "a world");
        row("a.scenario", "send go\n", "a scenario");
        row("main.lua", "function love.draw() end\n", "a file that Statewick did not write");
        row("pom.xml", "<?xml version=`1.0` encoding=`UTF-8`?>\n<testsuites name=`other`/>\n",
            "a file that Statewick did not write");
        row("package.json", "{`name`: `game`, `statewickEngine`: `a dependency`}",
            "a file that Statewick did not write");
    }

    void onlyForceReplacesAFileOfAnotherKind() {
        QFETCH(QString, text);
        QFETCH(QString, reason);
        const std::string name = QTest::currentDataTag();
        const std::string bytes = withQuotes(text.toStdString());
        for (QString command : commands()) {
            command.replace('%', name.c_str());
            m_shell->write(name, bytes);
            const Finished refused = run(command);
            QVERIFY2(refused.status == 2, qPrintable(command));
            VERIFY_CONTAINS(refused.err, name + ":1:1: error: this would replace " + reason.toStdString());
            VERIFY_CONTAINS(refused.err, "--force");
            QCOMPARE(m_shell->read(name.c_str()), bytes);
            QVERIFY2(run(command + " --force").status < 2, qPrintable(command));
            QVERIFY(m_shell->read(name.c_str()) != bytes);
        }
    }

    void aCommandReplacesItsOwnEarlierOutputAndNoOthers() {
        const QStringList all = commands().filter(QRegularExpression("^(?!import)"));
        for (qsizetype index = 0; index < all.size(); ++index) {
            const QString name = "out" + QString::number(index);
            const QString command = QString(all[index]).replace('%', name);
            writeGuard("town/guard.fsm.json", "Market");
            QVERIFY2(run(command).status < 2, qPrintable(command));
            const std::string first = m_shell->read(name);
            QCOMPARE(run("import door.mmd -o " + name).status, 2);
            writeGuard("town/guard.fsm.json", "Square");
            QVERIFY2(run(command).status < 2 || index == 0, qPrintable(command));
            QVERIFY2(m_shell->read(name) != first, qPrintable(command));
        }
        QVERIFY(!exists(".statewick/replaced"));
        QCOMPARE(run("test --junit out1 b.scenario").status, 2);
        QCOMPARE(run("export town/guard.fsm.json -o out0").status, 2);
    }

    void noCommandReplacesItsOwnInput() {
        const std::string door = m_shell->read("door.mmd");
        QCOMPARE(run("export town/guard.fsm.json -o guard.json").status, 0);
        const std::string exported = m_shell->read("guard.json");
        for (const char* command :
             {"import door.mmd -o ./door.mmd", "export door.mmd --format mermaid -o door.mmd",
              "export guard.json --format events-json -o town/../guard.json"}) {
            const Finished refused = run(command);
            QCOMPARE(refused.status, 2);
            VERIFY_CONTAINS(refused.err, "a file that it is made from");
        }
        QCOMPARE(m_shell->read("door.mmd"), door);
        QCOMPARE(m_shell->read("guard.json"), exported);
    }

    void twoChartsOfOneNameDoNotShareAnExport_data() {
        QTest::addColumn<QString>("options");
        QTest::addColumn<QString>("file");
        QTest::newRow("runtime") << "--runtime godot -o game"
                                 << "game/guard.json";
        QTest::newRow("engine JSON") << "-o guard.json"
                                     << "guard.json";
        QTest::newRow("table") << "--format events-lua -o guard.lua"
                               << "guard.lua";
        QTest::newRow("another tool") << "--format mermaid -o guard.mmd"
                                      << "guard.mmd";
    }

    void twoChartsOfOneNameDoNotShareAnExport() {
        QFETCH(QString, options);
        QFETCH(QString, file);
        const auto idOf = [this](const QString& chart) {
            return run("export " + chart + " -o -").json().find("id")->text();
        };
        QCOMPARE(idOf("town/guard.fsm.json"), idOf("cave/guard.fsm.json"));
        QCOMPARE(run("export town/guard.fsm.json " + options).status, 0);
        const Finished refused = run("export cave/guard.fsm.json " + options);
        QCOMPARE(refused.status, 2);
        VERIFY_CONTAINS(refused.err, "town/guard.fsm.json, and that of");
        VERIFY_CONTAINS(refused.err, "cave/guard.fsm.json would replace it");
        VERIFY_CONTAINS(m_shell->read(file), "Market");

        QCOMPARE(run("export cave/guard.fsm.json --force " + options).status, 0);
        VERIFY_CONTAINS(m_shell->read(file), "Tunnel");
        QCOMPARE(run("export town/guard.fsm.json " + options).status, 2);
    }

    void aChartThatMovesKeepsItsExport() {
        QCOMPARE(run("export town/guard.fsm.json --runtime lua -o game").status, 0);
        QVERIFY(QDir().rename(m_shell->path("town"), m_shell->path("city")));
        writeGuard("city/guard.fsm.json", "Square");
        writeGuard("cave/guard.fsm.json", "Tunnel", "`id`: `another`, ");
        QCOMPARE(run("export cave/guard.fsm.json --runtime lua -o game").status, 2);
        QCOMPARE(run("export city/guard.fsm.json --runtime lua -o game").status, 0);
        VERIFY_CONTAINS(m_shell->read("game/guard.json"), "Square");
    }

    void whatMayBeANamesakesExportIsKept_data() {
        QTest::addColumn<QString>("gone");
        QTest::newRow("as version 0.1 left it") << ".statewick";
        QTest::newRow("its chart has moved") << "town";
    }

    void whatMayBeANamesakesExportIsKept() {
        QFETCH(QString, gone);
        QCOMPARE(run("export town/guard.fsm.json -o guard.json").status, 0);
        const std::string town = m_shell->read("guard.json");
        QVERIFY(QDir().rename(m_shell->path(gone), m_shell->path("elsewhere")));
        VERIFY_CONTAINS(run("export cave/guard.fsm.json -o guard.json").err, "replaced/guard.json.orig");
        QCOMPARE(m_shell->read(".statewick/replaced/guard.json.orig"), town);
    }

    void aSecondCheckoutMayWriteTheSameButTakesNothingOver() {
        writeGuard("clone/guard.fsm.json", "Market");
        QCOMPARE(run("export town/guard.fsm.json --runtime lua -o game").status, 0);
        QCOMPARE(run("export clone/guard.fsm.json --runtime lua -o game").status, 0);
        writeGuard("clone/guard.fsm.json", "Square");
        QCOMPARE(run("export clone/guard.fsm.json --runtime lua -o game").status, 2);
    }

    void withoutARecordTheIdTellsChartsApart() {
        writeGuard("cave/guard.fsm.json", "Tunnel", "`id`: `another`, ");
        for (const char* record : {"", "<<<<<<< HEAD\n"}) {
            QCOMPARE(run("export town/guard.fsm.json -o guard.json").status, 0);
            m_shell->write(".statewick/guard.json.record", record);
            QCOMPARE(run("export cave/guard.fsm.json -o guard.json").status, 2);
            VERIFY_CONTAINS(m_shell->read("guard.json"), "Market");
        }
    }

    void theFrozenRecordIsUnderstood() {
        m_shell->copy("tests/fixtures/frozen/format-1.record", ".statewick/guard.csv.record");
        m_shell->write("guard.csv", "from,to\n");
        VERIFY_CONTAINS(run("export cave/guard.fsm.json --format csv -o guard.csv").err,
                        "town/guard.fsm.json, and that of");
        QVERIFY(run("export town/guard.fsm.json --format csv -o guard.csv").status < 2);
        VERIFY_CONTAINS(m_shell->read("guard.csv"), "Market");
    }

    void anEditedFileOfAnExportIsKept() {
        const QString command = "export town/guard.fsm.json --runtime lua -o game";
        QCOMPARE(run(command).status, 0);
        for (const std::string name : {"statewick/json.lua", "guard_bindings.lua"}) {
            const QString path = QString::fromStdString("game/" + name);
            const std::string original = m_shell->read(path);
            m_shell->write(path.toStdString(), original + "-- A fix of our own.\n");
            const Finished finished = run(command);
            QCOMPARE(finished.status, 0);
            const std::string copy = "game/.statewick/replaced/" + name + ".orig";
            VERIFY_CONTAINS(finished.err, copy);
            QCOMPARE(m_shell->read(path), original);
            QCOMPARE(m_shell->read(copy.c_str()), original + "-- A fix of our own.\n");
        }
    }

    void lineEndsThatGitHasChangedAreNoEdit() {
        const QString command = "export town/guard.fsm.json --runtime lua -o game";
        QCOMPARE(run(command).status, 0);
        for (const char* name :
             {"game/statewick.lua", "game/guard.json", "game/.statewick/guard.json.record"}) {
            m_shell->write(
                name, QByteArray::fromStdString(m_shell->read(name)).replace('\n', "\r\n").toStdString());
        }
        QCOMPARE(run("export cave/guard.fsm.json --runtime lua -o game").status, 2);
        QCOMPARE(run(command).err, "");
        QVERIFY(!exists("game/.statewick/replaced"));
        VERIFY_CONTAINS(m_shell->read("game/statewick.lua"), "\r\n");
    }

    void twoChartsOfOneNameDoNotShareTheirCover() {
        QCOMPARE(run("verify town/guard.fsm.json --cover tests").status, 0);
        const std::string town = m_shell->read("tests/guard-cover-1.scenario");
        const Finished refused = run("verify cave/guard.fsm.json --cover tests");
        QCOMPARE(refused.status, 2);
        VERIFY_CONTAINS(refused.err, "town/guard.fsm.json, and one of");
        QCOMPARE(m_shell->read("tests/guard-cover-1.scenario"), town);
        QCOMPARE(run("verify cave/guard.fsm.json --cover tests --force").status, 0);
        VERIFY_CONTAINS(m_shell->read("tests/guard-cover-1.scenario"), "cave/guard.fsm.json");
    }
};

STATEWICK_SUITE(ReplacingTest)
#include "replacing_test.moc"
