#include "core/chart/chart_writer.h"
#include "core/check/check.h"
#include "core/runtime/definition/engine_json.h"
#include "tests/support/charts.h"
#include "tests/support/comma_locale.h"
#include "tests/support/playing.h"
#include "tests/support/scratch_files.h"
#include "tests/support/suite.h"

#include <QRegularExpression>
#include <clocale>

using namespace statewick;
using namespace statewick::test;

class ChartFileTest : public QObject {
    Q_OBJECT

    static std::string frozen(const std::string& suffix) {
        return sourcePath("tests/fixtures/frozen/format-1" + suffix);
    }
    static std::string saved(const std::string& members) { return writeChart(chartOf(members)); }

    static std::string frozen2(const std::string& suffix) {
        return sourcePath("tests/fixtures/frozen/format-2" + suffix);
    }

    /// Format 1 derived a transition's id from its position.
    static std::string withoutIds(const std::string& text) {
        return QString::fromStdString(text)
            .remove(QRegularExpression(R"rx("(id|formerIds)": ?\[?"[^"]*"\]?,?)rx"))
            .toStdString();
    }

    static void verifyFrozenBytes() {
        const Result<ChartFile> file = readChartFile(frozen(".fsm.json"));
        VERIFY_RESULT(file);
        const std::string savedForm = bytesOf(frozen(".saved.fsm.json"));
        QCOMPARE(writeChart(readChart(savedForm)->chart), savedForm);
        QCOMPARE(withoutIds(writeChart(file->chart)), withoutIds(savedForm));
        // The sample goes without its checksum, so that other tests can edit it.
        const std::string exported =
            replaced(bytesOf(frozen(".export.json")), "\n}", ",\n  \"checksum\": 1649287020\n}");
        QCOMPARE(writeEngineJson(*readEngineJson(exported)), exported);

        const Result<ChartFile> newer = readChartFile(frozen2(".fsm.json"));
        VERIFY_RESULT(newer);
        QCOMPARE(writeChart(newer->chart), bytesOf(frozen2(".fsm.json")));
        QCOMPARE(writeEngineJson(checkChart(*newer).definition), bytesOf(frozen2(".export.json")));
    }

private slots:
    void theFrozenSamplesStillRun() {
        for (const char* suffix : {".fsm.json", ".saved.fsm.json", ".export.json"}) {
            QCOMPARE(join(playChartAndExport(frozen(suffix), bytesOf(frozen(".scenario"))), "\n"), "");
        }
        for (const char* suffix : {".fsm.json", ".export.json"}) {
            QCOMPARE(join(playChartAndExport(frozen2(suffix), bytesOf(frozen2(".scenario"))), "\n"), "");
        }
    }

    void theFrozenExportUsesEveryOperation() {
        const std::string text = bytesOf(frozen(".export.json")) + bytesOf(frozen2(".export.json"));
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

    void aChartIsSavedInTheOldestFormatThatHoldsIt() {
        const std::string states = "`states`: [{`name`: `A`, `entry`: `log event.dt * 0.5`}]";
        VERIFY_CONTAINS(saved(states), "\"statewick\": 1");
        VERIFY_CONTAINS(saved("`variables`: [{`name`: `resumed`, `value`: 1}], `states`: [{`name`: `A`, "
                              "`exit`: `log resumed`}]"),
                        "\"statewick\": 1");
        for (const char* newer :
             {"`enums`: [{`name`: `E`}]", "`variants`: [{`name`: `v`}]",
              "`variables`: [{`name`: `n`, `input`: true}]", "`variables`: [{`name`: `n`, `local`: true}]",
              "`constants`: [{`name`: `n`, `type`: `E`}]", "`events`: [{`name`: `e`, `id`: `f`}]",
              "`events`: [{`name`: `e`, `params`: [{`name`: `p`, `id`: `q`}]}]",
              "`host`: [{`name`: `h`, `task`: true}]",
              "`host`: [{`name`: `h`, `params`: [{`name`: `p`, `translate`: true}]}]",
              "`guards`: [{`name`: `g`, `is`: `elapsed(A) > 1`}]",
              "`guards`: [{`name`: `g`, `is`: `resumed`}]", "`guards`: [{`name`: `g`, `is`: `E.a == E.b`}]",
              "`transitions`: [{`every`: 1}]", "`transitions`: [{`cooldown`: 1}]",
              "`transitions`: [{`once`: true}]", "`transitions`: [{`resume`: true}]",
              "`transitions`: [{`on`: `@failed`}]"}) {
            QVERIFY2(saved(states + ", " + newer).find("\"statewick\": 2") != std::string::npos, newer);
        }
    }

    void aKeyOfFormat2MeansNothingInFormat1AndStaysSo() {
        Chart chart =
            readChart(withQuotes("{`statewick`: 1, `variants`: 3, `variables`: [{`name`: `n`, `value`: 0, "
                                 "`local`: `x`}], `states`: [{`name`: `A`, `task`: `sweep`}],"
                                 "`transitions`: [{`from`: `A`, `after`: 1, `once`: true}]}"))
                ->chart;
        QVERIFY(!chart.transitions->front()->once);
        VERIFY_CONTAINS(writeChart(chart), withQuotes("`statewick`: 1"));
        VERIFY_CONTAINS(writeChart(chart), withQuotes("`task`: `sweep`"));
        chart.transitions.edit().front().edit().cooldown = "1s";
        const Result<ChartFile> upgraded = readChart(writeChart(chart));
        VERIFY_RESULT(upgraded);
        QVERIFY(!upgraded->chart.transitions->front()->once);
        QCOMPARE(upgraded->chart.root->children.front()->unknown.front().key, "task (ignored)");
        QVERIFY(!checkChart(*upgraded).has(Severity::Error));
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
        row("{`statewick`: 3, `states`: 0}", "1:15: error: this chart has format version 3");
        row("{`statewick`: 1, `variables`: [{`name`: `m`, `type`: `Mood`}], `states`: []}",
            "1:54: error: 'type' of a variable");
        row("{`statewick`: 2, `variables`: [{`name`: `m`, `input`: `yes`}], `states`: []}",
            "write true, or \"start\"");
        row("{`statewick`: 2, `variants`: [{`name`: `v`, `values`: [1]}], `states`: []}",
            "'values' of a variant");
        row("{`statewick`: 2, `states`: [{`name`: `A`, `with`: {`a`: [1]}}]}", "'a' of 'with'");
        row("{`statewick`: 2, `states`: [], `transitions`: [{`from`: `A`, `after`: 1, `every`: 1}]}",
            "in place of 'after'");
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
