#include "core/base/text.h"
#include "tests/support/charts.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

#include <QFileInfo>

using namespace statewick;
using namespace statewick::test;

/// `export --runtime`, and the target that a chart remembers.
class GameFolderTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Shell> m_shell;

    void writeLamp(const std::string& members = {}) {
        m_shell->write("charts/my-lamp.fsm.json", withQuotes("{`statewick`: 1, " + members +
                                                             "`states`: [{`name`: `On`, `kind`: `final`}]}"));
    }
    Finished exportLamp(const QString& options = {}) {
        return m_shell->run("export charts/my-lamp.fsm.json " + options);
    }
    bool exists(const QString& name) const { return QFileInfo::exists(m_shell->path(name)); }

private slots:
    void init() {
        m_shell = std::make_unique<Shell>();
        writeLamp();
    }

    void holdsTheJsonTheBindingsAndTheRuntime_data() {
        QTest::addColumn<QString>("bindings");
        QTest::addColumn<QString>("runtimeFile");
        QTest::newRow("godot") << "my_lamp_bindings.gd"
                               << "addons/statewick/runtime/machine.gd";
        QTest::newRow("lua") << "my_lamp_bindings.lua"
                             << "statewick.lua";
        QTest::newRow("js") << "my_lamp_bindings.d.mts"
                            << "statewick/index.js";
        QTest::newRow("csharp") << "my_lamp_bindings.cs"
                                << "Statewick/Machine.cs";
        QTest::newRow("cpp") << "my_lamp_bindings.h"
                             << "statewick/search/planner.h";
    }

    void holdsTheJsonTheBindingsAndTheRuntime() {
        QFETCH(QString, bindings);
        QFETCH(QString, runtimeFile);
        QCOMPARE(exportLamp(QString("-o new/game --runtime ") + QTest::currentDataTag()).status, 0);
        QCOMPARE(m_shell->read("new/game/my-lamp.json"), exportLamp("-o -").out);
        VERIFY_CONTAINS(m_shell->read("new/game/" + bindings), withQuotes("`On`"));
        QVERIFY(exists("new/game/" + runtimeFile));
        QVERIFY(!exists("new/game/sample"));
    }

    void aSecondExportWritesOnlyWhatHasChanged() {
        QCOMPARE(exportLamp("-o game --runtime lua").status, 0);
        const std::string runtime = m_shell->read("game/statewick.lua");
        m_shell->write("game/statewick.lua", "-- of an older version");
        const std::filesystem::path untouched = m_shell->path("game/statewick/json.lua").toStdString();
        const auto longAgo = last_write_time(untouched) - std::chrono::hours(1);
        last_write_time(untouched, longAgo);

        writeLamp("`events`: [`flip`], ");
        QCOMPARE(exportLamp("-o game --runtime lua").status, 0);
        VERIFY_CONTAINS(m_shell->read("game/my_lamp_bindings.lua"), "FLIP");
        QCOMPARE(m_shell->read("game/statewick.lua"), runtime);
        QVERIFY(last_write_time(untouched) == longAgo);
    }

    void nothingOfAReleasedRuntimeIsLeftBehind() {
        const std::vector<std::string> released =
            split(trimmed(bytesOf(sourcePath("tests/fixtures/frozen/runtime-files.txt"))), '\n');
        for (const char* runtime : {"cpp", "csharp", "godot", "js", "lua"}) {
            const QString options = QString("-o %1 --runtime %1").arg(runtime);
            QCOMPARE(exportLamp(options).status, 0);
            for (const std::string& file : released) {
                if (file.starts_with(runtime)) {
                    m_shell->write(file, "as released");
                }
            }
            QCOMPARE(exportLamp(options).status, 0);
        }
        for (const std::string& file : released) {
            const QString path = QString::fromStdString(file);
            QVERIFY2(!exists(path) || m_shell->read(path) != "as released",
                     "add it to core/ports/retired.txt: " + path.toUtf8());
            QCOMPARE(m_shell->read(path.section('/', 0, 0) + "/.statewick/replaced/" + path.section('/', 1) +
                                   ".orig"),
                     "as released");
        }
    }

    void aFileOfTheGameStopsTheWholeExport_data() {
        QTest::addColumn<QString>("file");
        for (const char* file : {"my-lamp.json", "my_lamp_bindings.lua", "statewick.lua"}) {
            QTest::newRow(file) << file;
        }
    }

    void aFileOfTheGameStopsTheWholeExport() {
        QFETCH(QString, file);
        m_shell->write("game/" + file.toStdString(), "the game's own");
        const Finished refused = exportLamp("-o game --runtime lua");
        QCOMPARE(refused.status, 2);
        VERIFY_CONTAINS(refused.err,
                        file.toStdString() +
                            ":1:1: error: this would replace a file that Statewick did not write");
        QCOMPARE(m_shell->read("game/" + file), "the game's own");
        QVERIFY(!exists("game/statewick"));
    }

    void wrongCallsAreRefused() {
        for (const char* options :
             {"", "--runtime lua", "--runtime lua -o -", "--runtime cobol -o game",
              "--runtime lua --format engine -o game", "--runtime lua -o charts/my-lamp.fsm.json"}) {
            const Finished refused = exportLamp(options);
            QCOMPARE(refused.status, 2);
            VERIFY_CONTAINS(refused.err, "error: ");
        }
        QVERIFY(!exists("game"));
    }

    void withoutAnOutputItGoesWhereTheChartSays() {
        writeLamp("`export`: {`runtime`: `js`, `to`: `../game`, `onSave`: true, `later`: 1}, ");
        QCOMPARE(m_shell->run("format charts/my-lamp.fsm.json").status, 0);
        VERIFY_CONTAINS(
            m_shell->read("charts/my-lamp.fsm.json"),
            withQuotes("`export`: {`runtime`: `js`, `to`: `../game`, `onSave`: true, `later`: 1}"));
        const Finished exported = exportLamp();
        QCOMPARE(exported.status, 0);
        VERIFY_CONTAINS(exported.err, "the key 'later' means nothing here");
        QVERIFY(exists("game/my_lamp_bindings.mjs"));

        writeLamp("`export`: {`format`: `events-lua`, `to`: `lamp.lua`}, ");
        QCOMPARE(exportLamp().status, 0);
        QCOMPARE(exportLamp().status, 0);
        QCOMPARE(m_shell->read("charts/lamp.lua"), exportLamp("-o - --format events-lua").out);
    }

    void aWrongTargetIsExplained_data() {
        QTest::addColumn<QString>("target");
        QTest::newRow("make it one of godot") << "{`runtime`: `unreal`, `to`: `game`}";
        QTest::newRow("make it one of engine") << "{`format`: `xml`, `to`: `a.xml`}";
        QTest::newRow("needs 'to'") << "{`runtime`: `lua`}";
        QTest::newRow("a file that ends in .json") << "{`to`: `../notes.txt`}";
        QTest::newRow("Statewick did not write") << "{`to`: `../settings.json`}";
        QTest::newRow("write an object") << "`game`";
    }

    void aWrongTargetIsExplained() {
        QFETCH(QString, target);
        m_shell->write("settings.json", "{}");
        writeLamp("`export`: " + target.toStdString() + ", ");
        const Finished refused = exportLamp();
        QCOMPARE(refused.status, 2);
        VERIFY_CONTAINS(refused.err, QTest::currentDataTag());
        QCOMPARE(m_shell->read("settings.json"), "{}");
    }
};

STATEWICK_SUITE(GameFolderTest)
#include "game_folder_test.moc"
