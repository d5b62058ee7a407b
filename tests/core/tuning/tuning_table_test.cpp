#include "core/base/text.h"
#include "core/chart/chart_writer.h"
#include "core/chart/edits/tuning_edits.h"
#include "core/compile/compile.h"
#include "core/compile/sharing.h"
#include "core/tuning/copy_constants.h"
#include "core/tuning/sheet_exchange.h"
#include "core/tuning/sheet_text.h"
#include "tests/support/charts.h"
#include "tests/support/scratch_files.h"
#include "tests/support/suite.h"

#include <numeric>
#include <random>

using namespace statewick;
using namespace statewick::test;

class TuningTableTest : public QObject {
    Q_OBJECT

    enum Row { Speed, Reach, Bark, Posts, Brave, Hp, Mood };

    static Chart sample() {
        return readChart(
                   withQuotes(
                       "{`statewick`: 2, `name`: `Orc`, `enums`: [{`name`: `Mood`, `values`: [`calm`, "
                       "`angry`]}],"
                       "`constants`: [{`name`: `speed`, `value`: 3}, {`name`: `reach`, `value`: 1.5},"
                       "{`name`: `bark`, `value`: `Grr`}, {`name`: `posts`, `value`: [`a`, `b`]}, {`name`: "
                       "`brave`, `value`: false}],"
                       "`variables`: [{`name`: `hp`, `type`: `int`, `min`: 1, `max`: 9}, {`name`: `mood`, "
                       "`type`: `Mood`}],"
                       "`variants`: [{`name`: `boss`, `values`: {`speed`: 5}}], `states`: [{`name`: `A`}]}"))
            ->chart;
    }

    static TuningBlock wholeOf(const TuningTable& table) {
        TuningBlock block{std::vector<int>(table.rows().size()), 0, table.columnCount()};
        std::iota(block.rows.begin(), block.rows.end(), 0);
        return block;
    }

    static Result<PastedCells> pasteInto(const Chart& chart, const std::string& text, TuningBlock at = {{0}},
                                         char mark = '.') {
        const TuningTable table(chart, {});
        return pasteCells(table, {withQuotes(text), std::move(at), wholeOf(table).rows, mark});
    }

    /// The variants that a paste leads to, or its refusal.
    static std::string variantsAfter(const std::string& text, TuningBlock at = {{0}}, char mark = '.') {
        const Result<PastedCells> pasted = pasteInto(sample(), text, std::move(at), mark);
        if (!pasted) {
            return pasted.error().message;
        }
        std::vector<std::string> variants;
        for (const Variant& variant : *pasted->chart.variants) {
            variants.push_back(variant.name + toText(variant.values));
        }
        std::string all = join(variants, " ");
        std::ranges::replace(all, '"', '`');
        return all;
    }

private slots:
    void hasTheValuesOfIncludedChartsToo() {
        const Compilation sentry = compileChart(example("sentry"));
        const TuningTable table(sentry.files.front().chart, otherChartsOf(sentry));
        QCOMPARE(
            copiedCells(table, wholeOf(table), SheetNames::With, '.'),
            withQuotes(
                "Name\tSentry\trookie\tcaptain\nfleeBelow\t30\t60\t10\npower\t5\t2\t8\n"
                "posts\t`gate\ntower\nwell`\t`gate\ntower\nwell`\t`keep\nhall\nkeep`\nhealth\t100\t100\t100\n"
                "mood\tcalm\tcalm\tcalm\npost\t0\t0\t0\nwindUp\t500\t500\t500\ndamage\t1\t1\t1\nswings\t0\t0"
                "\t0\n"));
        const int swings = table.rowNamed("swings").value_or(0);
        VERIFY_CONTAINS(table.changeFor({swings, 0}, "1").error().message, "comes from 'strike.fsm.json'");
        const Chart tuned = table.withChanges(table.chart(), {*table.changeFor({swings, 1}, "2s")});
        QCOMPARE(toText(tuned.variants->front().values),
                 withQuotes("{`fleeBelow`:60,`power`:2,`swings`:2000}"));
        QVERIFY(compileChart({tuned, sentry.files.front().path}).canRun());
    }

    void offersTheConstantsOfAnIncludedChart() {
        const Compilation sentry = compileChart(example("sentry"));
        const ChartIndex index(sentry.files.front().chart);
        State jab = *index.findState(idOf(index.chart(), "Jab"));
        jab.with = {{"typo", "1"}};
        QVERIFY(copyConstantsOf(sentry, jab) ==
                (std::vector<CopyConstant>{{"windUp", "500"}, {"damage", "1"}, {"typo"}}));
    }

    void aVariantKeepsOnlyWhatDiffers() {
        const TuningTable table(sample(), {});
        for (const char* text : {"3", "3ms", "", " "}) {
            QVERIFY(table.withChanges(table.chart(), {*table.changeFor({Speed, 1}, text)})
                        .variants->front()
                        .values.empty());
        }
        QVERIFY(table.withChanges(table.chart(), {*table.changeFor({Hp, 0}, "1")}) == table.chart());
        QVERIFY(table.changeFor({Bark, 1}, "")->value == Json(""));
    }

    void refusesWhatDoesNotSuit() {
        const TuningTable table(sample(), {});
        VERIFY_CONTAINS(table.changeFor({Speed, 1}, "2.5").error().message, "is not an int");
        VERIFY_CONTAINS(table.changeFor({Speed, 0}, "").error().message, "is not an int");
        VERIFY_CONTAINS(table.changeFor({Hp, 1}, "10").error().message, "above the max; type 9 or less");
        VERIFY_CONTAINS(table.changeFor({Hp, 0}, "0").error().message, "below the min");
        VERIFY_CONTAINS(table.changeFor({Mood, 1}, "sad").error().message, "choose one of calm, angry");
    }

    void aValueForNothingHasARowToClearItIn() {
        const Chart stray =
            withVariantValue(withVariantValue(sample(), 0, "gone", Json(1)), 0, "hp", Json("x"));
        const TuningTable table(stray, {});
        const int gone = table.rowNamed("gone").value_or(0);
        QVERIFY(table.mistakeAt({gone, 1}) && table.mistakeAt({Hp, 1}) && !table.mistakeAt({gone, 0}));
        QVERIFY(pasteInto(stray, copiedCells(table, wholeOf(table), SheetNames::With, '.'))->chart == stray);
        QCOMPARE(toText(table.withChanges(stray, {{{gone, 1}, {}}, {{Hp, 1}, {}}}).variants->front().values),
                 withQuotes("{`speed`:5}"));
    }

    void pastesByName() {
        QCOMPARE(variantsAfter("\telite\tboss\r\nbrave\tTRUE\tFALSE\r\nspeed\t7\t\r\n\t\t\r\nmood\t angry "
                               "\tcalm\r\n\r\n\t\t\r\n"),
                 "boss{} elite{`brave`:true,`speed`:7,`mood`:`angry`}");
        QCOMPARE(variantsAfter("Stat\telite\nposts\t`x\r\n y`\n"),
                 "boss{`speed`:5} elite{`posts`:[`x`,` y`]}");
        QCOMPARE(variantsAfter("Name\t1\t2\nspeed\t1\t2\n"), "boss{`speed`:5} 1{`speed`:1} 2{`speed`:2}");
        QCOMPARE(variantsAfter("hp\t4\nspeed\t6", {{Bark}, 1}), "boss{`speed`:6,`hp`:4}");
        QCOMPARE(variantsAfter("boss\telite\n6\t7\n"), "boss{`speed`:6} elite{`speed`:7}");
        const Result<PastedCells> pasted = pasteInto(sample(), "DPS\t1\t2\nspeed\t4\t4\n", {{Hp}, 1});
        QCOMPARE(pasted->leftOut, std::vector<std::string>{"DPS"});
        VERIFY_CONTAINS(writeChart(pasted->chart), withQuotes("`speed`, `type`: `int`, `value`: 4"));
        QVERIFY(pasted->chart.variants->front().values.empty());
    }

    void pastesByPlace() {
        QCOMPARE(variantsAfter("2s\n2,25\nspeed\n", {{Speed}, 1}),
                 "boss{`speed`:2000,`reach`:2.25,`bark`:`speed`}");
        QCOMPARE(variantsAfter("8\r\n", {{Speed, Reach}, 1}), "boss{`speed`:8,`reach`:8.0}");
        QCOMPARE(variantsAfter("=1+1", {{Bark}, 1}), "boss{`speed`:5,`bark`:`=1+1`}");
        QCOMPARE(variantsAfter("(empty)\n(empty)", {{Bark}, 1}), "boss{`speed`:5,`bark`:``,`posts`:[]}");
    }

    void oneMistakeRefusesAPaste() {
        VERIFY_CONTAINS(variantsAfter("Name\tnew\nspeed\t1\nhp\t#DIV/0!"),
                        "for 'hp' in 'new', '#DIV/0!' is not an int");
        VERIFY_CONTAINS(variantsAfter("1\t2\t3"), "3 columns, and there is room for 2");
        VERIFY_CONTAINS(variantsAfter("1\n2\n3", {{Hp}}), "3 rows, and there is room for 2");
        VERIFY_CONTAINS(variantsAfter("Name\ta\ta\nhp\t1\t2"), "two columns are called 'a'");
        VERIFY_CONTAINS(variantsAfter("Name\ta\t\nhp\t1\t2"), "column 3 has values but no title");
        VERIFY_CONTAINS(variantsAfter("hp\t1\nhp\t2"), "two rows are called 'hp'");
        VERIFY_CONTAINS(variantsAfter("1\n`open"), "in line 2");
        VERIFY_CONTAINS(variantsAfter("\r\n\t\r\n"), "nothing to paste");
    }

    void readsNumbersAsSpreadsheetsShowThem() {
        const auto read = [](const char* cell, Type type, char mark) {
            const ValueRules rules{type};
            const Result<std::string> text = typedTextOfCell(cell, rules, mark);
            const Result<Json> value = text ? rules.read(*text) : text.error();
            return value ? toText(*value) : "refused";
        };
        for (const char mark : {'.', ','}) {
            for (const char* cell :
                 {"1234,5", "1234.5", "1.234,50", "1,234.5", "1\u202F234,5", "1,2345E+03"}) {
                QCOMPARE(read(cell, Type::Float, mark), "1234.5");
            }
            for (const char* cell : {"1500", "1500,00", "1\u00A0500", "1,5s", "1.500,0"}) {
                QCOMPARE(read(cell, Type::Int, mark), "1500");
            }
            for (const char* cell : {"1,5", "1,2,3", "50%", "12 34", "1.1.2024", "-", "3000000000"}) {
                QCOMPARE(read(cell, Type::Int, mark), "refused");
            }
            QCOMPARE(read("\u22120,125", Type::Float, mark), "-0.125");
            QCOMPARE(read("1.000.000", Type::Int, mark), "1000000");
        }
        QCOMPARE(read("1,250", Type::Int, '.'), "1250");
        QCOMPARE(read("1.250", Type::Int, ','), "1250");
        QCOMPARE(read("1,250", Type::Float, ','), "1.25");
        QCOMPARE(read("1,250", Type::Float, '.'), "refused");
    }

    void textStaysText() {
        for (const std::string text :
             {"=A1", "+1", "-x", "@x", " =A1", "007", "TRUE", "'", "(empty)", "＝1"}) {
            QCOMPARE(sheetCellOf(text, '.'), "'" + text);
        }
        QCOMPARE(sheetCellOf(Json(-2.5), ','), "-2,5");
        QCOMPARE(sheetCellOf(Json::Array{-1, 2}, '.'), "'-1\n2");
        QCOMPARE(unshielded("'Tis"), "'Tis");
    }

    void whatIsCopiedIsPastedAsItWas() {
        std::mt19937 random(19);
        const auto randomText = [&random] {
            const char* pieces[] = {"a", "\t", "\n", "\"", "'",       "=",    " ", "\\",
                                    "n", "1",  ",",  "é",  "(empty)", "true", "hp"};
            std::string text;
            for (auto count = random() % 4; count > 0; --count) {
                text += pieces[random() % std::size(pieces)];
            }
            return text;
        };
        for (int round = 0; round < 500; ++round) {
            Chart chart = *withVariantAdded(sample(), round % 7 == 0 ? "Orc" : "=" + randomText() + "x");
            Json::Array posts(random() % 3);
            std::ranges::generate(posts, randomText);
            chart = withVariantValue(chart, 1, "reach",
                                     Json((static_cast<int>(random() % 40'000) - 20'000) / 8.0 + 2));
            chart = withVariantValue(chart, 1, "bark", Json(randomText()));
            chart = withVariantValue(chart, 1, "posts", Json(posts));
            const TuningTable table(chart, {});
            const char mark = round % 2 == 0 ? '.' : ',';
            Chart emptied = chart;
            emptied.variants.edit().back().values.clear();
            const std::string copied = copiedCells(table, wholeOf(table), SheetNames::With, mark);
            const Result<PastedCells> pasted =
                pasteCells(TuningTable(emptied, {}), {copied, {{Hp}}, wholeOf(table).rows, mark});
            VERIFY_RESULT(pasted);
            QVERIFY2(pasted->chart == chart, copied.c_str());
        }
    }
};

STATEWICK_SUITE(TuningTableTest)
#include "tuning_table_test.moc"
