#include "core/chart/chart_writer.h"
#include "core/check/check.h"
#include "core/runtime/definition/engine_json.h"
#include "tests/support/charts.h"
#include "tests/support/comma_locale.h"
#include "tests/support/playing.h"
#include "tests/support/scratch_files.h"
#include "tests/support/suite.h"

#include <clocale>

using namespace statewick;
using namespace statewick::test;

class ChartFileTest : public QObject {
    Q_OBJECT

    static std::string frozen(const std::string& suffix) {
        return sourcePath("tests/fixtures/frozen/format-1" + suffix);
    }
    static std::string saved(const std::string& members) { return writeChart(chartOf(members)); }

    static void verifyFrozenBytes() {
        const Result<ChartFile> file = readChartFile(frozen(".fsm.json"));
        VERIFY_RESULT(file);
        QCOMPARE(writeChart(file->chart), bytesOf(frozen(".saved.fsm.json")));
        // The sample goes without its checksum, so that other tests can edit it.
        QCOMPARE(writeEngineJson(checkChart(*file).definition),
                 replaced(bytesOf(frozen(".export.json")), "\n}", ",\n  \"checksum\": 1649287020\n}"));
    }

private slots:
    void theFrozenSamplesStillRun() {
        for (const char* suffix : {".fsm.json", ".saved.fsm.json", ".export.json"}) {
            QCOMPARE(join(playChartAndExport(frozen(suffix), bytesOf(frozen(".scenario"))), "\n"), "");
        }
    }

    void theFrozenExportUsesEveryOperation() {
        const std::string text = bytesOf(frozen(".export.json"));
        for (const std::string word : Spelling<Op>::words) {
            QVERIFY2(word == "absent" || text.find("[\"" + word + '"') != std::string::npos, word.c_str());
        }
    }

    void savingAndExportingGiveTheFrozenBytes() { verifyFrozenBytes(); }

    void aCommaDecimalLocaleChangesNoByte() {
        const CommaLocale german;
        if (!german.isInForce()) {
            QSKIP("This system has no German locale, and cannot make one");
        }
        QCOMPARE(std::localeconv()->decimal_point, ",");
        verifyFrozenBytes();
        theFrozenSamplesStillRun();
    }

    void savingTwiceGivesTheSameBytes() {
        for (const char* folder :
             {"resources/examples", "tests/fixtures/broken", "tests/fixtures/pitfalls"}) {
            for (const std::string& path : sourceFiles(folder, ".fsm.json")) {
                const std::string once = writeChart(readChartFile(path)->chart);
                QCOMPARE(writeChart(readChart(once)->chart), once);
            }
        }
    }

    void unknownKeysAreKeptEverywhere() {
        const std::string text = saved("`k1`: {`z`: 1.50, `a`: [null]}, `events`: [{`name`: `e`, `k2`: 2, "
                                       "`params`: [{`name`: `p`, `k3`: 3}]}],"
                                       "`states`: [{`name`: `A`, `k4`: 4}], `transitions`: [{`from`: `A`, "
                                       "`k5`: 5}], `rules`: [{`k6`: 6}],"
                                       "`layout`: {`gone`: {`x`: 1, `k7`: 7}, `k8`: 8}");
        VERIFY_CONTAINS(text, withQuotes("`k1`: {`z`: 1.50, `a`: [null]}"));
        for (const std::string digit : {"2", "3", "4", "5", "6", "7", "8"}) {
            VERIFY_CONTAINS(text, withQuotes("`k" + digit + "`: ").append(digit));
        }
    }

    void twoEdgesBetweenOnePairBothSurvive() {
        const Chart chart = readChart(saved("`states`: [{`name`: `A`}], `transitions`: [{`pairs`: [[`A`, "
                                            "`A`], [`A`, `A`]], `id`: `x`}]"))
                                ->chart;
        QCOMPARE(chart.transitions->size(), 2U);
        QCOMPARE(chart.transitions->front()->id, "x");
        QVERIFY(chart.transitions->back()->id != "x");
    }

    void savingWritesFullPathsAndTheTypesOfConstants() {
        const std::string text =
            saved("`constants`: [{`name`: `c`, `value`: 1e2}], `states`: [{`name`: `B`}, {`name`: `P`, "
                  "`initial`: `B`, `states`: ["
                  "  {`name`: `A`}, {`name`: `B`}, {`name`: `H`, `kind`: `history`, `default`: `B`}]}],"
                  "`transitions`: [{`from`: `A`, `on`: `done.state.A`, `to`: `B`}]");
        for (const char* part : {"`type`: `float`", "`initial`: `P/B`", "`default`: `P/B`",
                                 "\n    {`from`: `P/A`, `on`: `done.state.P/A`, `to`: `B`, `id`: "}) {
            VERIFY_CONTAINS(text, withQuotes(part));
        }
    }

    void aRepeatedIdGoesToItsFirstHolder() {
        const Chart chart = chartOf("`states`: [{`name`: `A`, `id`: `x`}, {`name`: `B`, `id`: `x`}]");
        QCOMPARE(idOf(chart, "A"), "x");
        QCOMPARE(idOf(chart, "B"), idOf(chartOf("`states`: [{`name`: `B`}]"), "B"));
    }

    void aMarkdownFenceIsNamed() {
        VERIFY_CONTAINS(readChart("```json\n{}\n```").error().message, "code fence");
    }

    void refuses_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* text, const char* message) {
            QTest::newRow(message) << text << message;
        };
        row("[]", "1:1: error: the chart cannot be a list");
        row("{`states`: []}", "not a Statewick chart");
        row("{`statewick`: 1}", "has no 'states'");
        row("{`statewick`: 2, `states`: 0}", "1:15: error: this chart has format version 2");
        row("{`statewick`: 1,\n`states`: [{`name`: 5}]}",
            "2:21: error: 'name' of a state cannot be the number");
        row("{`statewick`: 1, /* ö */ `kind`: `fast`, `states`: []}", "1:34: error: 'kind' of the chart");
        row("{`statewick`: 1,\n`states`: [],\n `states`: []}",
            "3:2: error: duplicate key 'states', first written on line 2");
        row("{`statewick`: 1\n`states`: []}", "2:1: error: a comma or a closing } is missing");
        row("{`statewick`: 1,\n<<<<<<< HEAD\n", "2:1: error: this is a merge conflict marker");
        row("{`statewick`: 1, `name`: `\\udc00`}", "half of a character");
        row("{`statewick`: 1, `states`: [], `transitions`: [{`pairs`: [[`A`]]}]}", "1:59: error: 'pairs'");
    }

    void refuses() {
        QFETCH(QString, text);
        QFETCH(QString, message);
        const Result<ChartFile> file = readChart(withQuotes(text.toStdString()));
        QVERIFY(!file);
        VERIFY_CONTAINS(file.error().toString(), message.toStdString());
    }
};

STATEWICK_SUITE(ChartFileTest)
#include "chart_file_test.moc"
