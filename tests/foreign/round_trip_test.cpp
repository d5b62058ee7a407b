#include "core/base/text.h"
#include "core/chart/chart_writer.h"
#include "core/files/read_file.h"
#include "core/import/any_file.h"
#include "tests/conformance/random_code.h"
#include "tests/foreign/bout.h"
#include "tests/support/charts.h"
#include "tests/support/damage.h"
#include "tests/support/playing.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

using namespace statewick;
using namespace statewick::test;

class RoundTripTest : public QObject {
    Q_OBJECT

    /// The lines of the chart that the text gives, or one line on why there is none.
    static Json::Array linesAfterImport(const std::string& text, const Bout& bout) {
        const Result<ImportedChart> imported = importChart(text);
        if (!imported || !imported->losses.empty()) {
            return {imported ? imported->losses.front().message : imported.error().toString()};
        }
        const MachineFile file = machineFileOf(*imported, "file");
        if (!file.definition) {
            return {describe(file.problems.front())};
        }
        return playOwn(*file.definition, bout.steps);
    }

    static std::string departuresAfterImport(const std::vector<Bout>& bouts, ForeignFormat format) {
        std::string departures;
        for (const Bout& bout : bouts) {
            const std::string text = exportOf(bout.definition, format).text;
            departures += report(bout, linesAfterImport(*decodeText(text), bout), text);
        }
        return departures;
    }

    static const Definition& guardExample() {
        static const std::vector<SampleChart> examples = exampleSamples();
        return std::ranges::find(examples, "guard", &SampleChart::name)->definition;
    }

    /// Nested ordinary states, and calls of the game: what a table of transitions can hold.
    static SampleChart tableSample(unsigned seed) {
        Draws draws(seed);
        const std::vector<std::string> names{"A", "B", "B1", "B2", "B2a", "B2b", "C d"};
        const auto state = [&](const std::string& name, const std::string& more) {
            const std::string block =
                fmt::format(", `{}`: `note('{}; -1,')`", draws.oneOf({"entry", "exit"}), name);
            return fmt::format("{{`name`: `{}`{}{}}}", name, draws.oneIn(2) ? block : "", more);
        };
        const auto parent = [&](const std::string& name, const std::string& first, const std::string& second,
                                const std::vector<std::string>& starts) {
            return state(name, fmt::format(", `initial`: `{}`, `states`: [{}, {}]", draws.oneOf(starts),
                                           first, second));
        };
        const std::string inner = parent("B2", state("B2a", ""), state("B2b", ""), {"B2a", "B2b"});
        const std::string outer = parent("B", state("B1", ""), inner, {"B1", "B2"});
        std::vector<std::string> transitions;
        for (std::size_t count = 0; count < 2 * names.size(); ++count) {
            const std::string trigger = draws.oneOf(
                {"`on`: `go`", "`on`: `exit`", "`on`: [`go`, `= stop`]", "`on`: `= stop`", "`after`: 170"});
            const std::string guard = draws.oneOf({"", "", ", `if`: `sees`", ", `if`: `not sees or in(B1)`"});
            const std::string target = draws.oneIn(5) ? "" : fmt::format(", `to`: `{}`", draws.oneOf(names));
            transitions.push_back(fmt::format("{{`from`: `{}`, {}{}{}, `internal`: {}, `do`: `note('{}')`}}",
                                              names[count % names.size()], trigger, guard, target,
                                              draws.oneIn(2), count));
        }
        return {fmt::format("table{}", seed),
                definitionOf(fmt::format(
                    "`events`: [`go`, `exit`, `= stop`], `host`: [{{`name`: `sees`, `returns`: "
                    "`bool`}}, {{`name`: `note`, `params`: [{{`name`: `text`, `type`: `string`}}]}}], "
                    "`states`: [{}, {}, {}], `transitions`: [{}]",
                    state("A", ""), outer, state("C d", ""), join(transitions, ", ")))};
    }

private slots:
    void keepsBehaviour_data() {
        QTest::addColumn<QString>("word");
        for (const char* word : {"scxml", "xstate", "mermaid", "plantuml"}) {
            QTest::newRow(word) << word;
        }
    }

    void keepsBehaviour() {
        QFETCH(QString, word);
        const ForeignFormat format = fromWord<ForeignFormat>(word.toStdString()).value_or(ForeignFormat::Dot);
        // XState's JSON has only the text of the code, which is all that an import needs.
        const ForeignFormat asAble = format == ForeignFormat::Xstate ? ForeignFormat::XstateJs : format;
        const Tournament examples(exampleSamples(), asAble, false);
        const Tournament random(randomSamples(seedCount(60)), asAble, false);
        qInfo("examples: %s; random: %s", examples.summary().c_str(), random.summary().c_str());
        QVERIFY(examples.whole.size() >= 8);
        QVERIFY(random.transitionsKept > random.transitionsOffered * 2 / 3);
        QCOMPARE(departuresAfterImport(examples.bouts, format), "");
        QCOMPARE(departuresAfterImport(random.bouts, format), "");
    }

    void keepsTheWordsOfFormat2_data() { keepsBehaviour_data(); }

    void keepsTheWordsOfFormat2() {
        QFETCH(QString, word);
        const ForeignFormat format = fromWord<ForeignFormat>(word.toStdString()).value_or(ForeignFormat::Dot);
        const Tournament random(format2Samples(seedCount(40)),
                                format == ForeignFormat::Xstate ? ForeignFormat::XstateJs : format, false);
        qInfo("%s", random.summary().c_str());
        QVERIFY(random.transitionsKept > random.transitionsOffered * 2 / 3);
        QCOMPARE(departuresAfterImport(random.bouts, format), "");
    }

    void keepsTheOrderOfTimersThatAreDueTogether() {
        const Definition timers = definitionOf("`events`: [`go`], `host`: [{`name`: `note`, `params`: "
                                               "[{`name`: `n`, `type`: `int`}]}], `states`: [{`name`: `A`}], "
                                               "`transitions`: [{`from`: `A`, `after`: 10, `do`: `note(1)`}, "
                                               "{`from`: `A`, `after`: 10, `do`: `note(2)`, `first`: true}, "
                                               "{`from`: `*`, `after`: 20, `do`: `note(3)`}, {`from`: `*`, "
                                               "`after`: 20, `do`: `note(4)`, `first`: true}]");
        for (const ForeignFormat format : {ForeignFormat::Scxml, ForeignFormat::Mermaid}) {
            QCOMPARE(departuresAfterImport({boutOf({"timers", timers})}, format), "");
        }
    }

    void aTableKeepsBehaviour() {
        std::vector<SampleChart> samples;
        samples.reserve(seedCount(60));
        for (unsigned seed = 0; seed < seedCount(60); ++seed) {
            samples.push_back(tableSample(seed));
        }
        const Tournament tables(samples, ForeignFormat::Csv);
        QCOMPARE(tables.whole.size(), samples.size());
        QCOMPARE(departuresAfterImport(tables.bouts, ForeignFormat::Csv), "");
    }

    void keepsHostileText() {
        Bout bout{"hostile", hostileSample().definition, {Json::Object{{"answers", Json::Object()}}}};
        for (const Definition::Event& event : bout.definition.events) {
            bout.steps.push_back(
                Json::Object{{"answers", Json::Object()}, {"send", event.name}, {"params", Json::Object()}});
        }
        bout.lines = playOwn(bout.definition, bout.steps);
        QCOMPARE(bout.lines.size(), hostileTexts().size() + 1);
        for (const ForeignFormat format :
             {ForeignFormat::Xstate, ForeignFormat::Mermaid, ForeignFormat::Plantuml}) {
            QCOMPARE(departuresAfterImport({bout}, format), "");
        }
    }

    void whatIsEditedElsewhereComesBack() {
        const Definition door = definitionOf(
            "`name`: `Door`, `variables`: [{`name`: `knocks`, `value`: 1, `max`: 3}], `events`: [`knock`], "
            "`states`: [{`name`: `Shut`}, {`name`: `Open`}], `transitions`: ["
            "{`from`: `Shut`, `on`: `knock`, `if`: `knocks < 3`, `do`: `knocks += 1`}, "
            "{`from`: `Shut`, `on`: `knock`, `to`: `Open`}, {`from`: `Open`, `after`: `2s`, `to`: `Shut`}]");
        const auto after = [&](ForeignFormat format, const char* from, const char* to) {
            const Result<ImportedChart> chart = importChart(replaced(exportOf(door, format).text, from, to));
            return chart && chart->losses.empty() ? writeChart(chart->chart) : "lost";
        };
        const std::string scxml =
            after(ForeignFormat::Scxml, "id=\"knocks\" expr=\"1\"", "id=\"knocks\" expr=\"2\"");
        VERIFY_CONTAINS(scxml, withQuotes("`value`: 2, `max`: 3"));
        VERIFY_CONTAINS(scxml, withQuotes("`do`: `knocks = knocks + 1`"));
        VERIFY_CONTAINS(scxml, withQuotes("`after`: `2s`"));
        const std::string mermaid = after(ForeignFormat::Mermaid, "Shut --> Open : knock",
                                          "Shut --> Open : kick [is weak] / creak(knocks)");
        VERIFY_CONTAINS(mermaid, withQuotes("`knock`,\n    `kick`\n"));
        VERIFY_CONTAINS(mermaid, withQuotes("{`name`: `isWeak`, `returns`: `bool`"));
        VERIFY_CONTAINS(mermaid, withQuotes("`do`: `knocks += 1`"));
        QCOMPARE(after(ForeignFormat::Plantuml, "\"max\": 3", "\"max\": "), "lost");
    }

    void theFrozenExportsStillComeBack() {
        const std::string folder = sourcePath("tests/fixtures/frozen/exported/");
        const Bout bout = boutOf(
            {"porter", loadMachineFile(folder + "porter.fsm.json")->definition.value_or(Definition())}, 200);
        QCOMPARE(bout.lines.size(), 201U);
        for (const char* format : {"scxml", "xstate", "mermaid", "plantuml"}) {
            QCOMPARE(departureFrom(
                         bout, linesAfterImport(bytesOf(fmt::format("{}porter.{}", folder, format)), bout)),
                     "");
        }
    }

    void damagedExportsAreRefusedOrOpen() {
        int opened = 0;
        for (const ForeignFormat format :
             {ForeignFormat::Scxml, ForeignFormat::Xstate, ForeignFormat::Mermaid, ForeignFormat::Plantuml}) {
            forEachDamaged(exportOf(guardExample(), format).text, 100, [&](const std::string& text) {
                if (const Result<ImportedChart> imported = importChart(text)) {
                    QVERIFY2(readChart(writeChart(imported->chart)), text.c_str());
                    ++opened;
                }
            });
        }
        QVERIFY(opened > 100);
    }
};

STATEWICK_SUITE(RoundTripTest)
#include "round_trip_test.moc"
