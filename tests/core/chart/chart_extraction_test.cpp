#include "core/chart/chart_writer.h"
#include "core/chart/edits/inlining.h"
#include "core/compile/chart_extraction.h"
#include "core/compile/compile.h"
#include "core/compile/sharing.h"
#include "tests/core/runtime/random_chart.h"
#include "tests/support/charts.h"
#include "tests/support/playing.h"
#include "tests/support/scratch_files.h"
#include "tests/support/suite.h"

#include <QDir>

#include <random>

using namespace statewick;
using namespace statewick::test;

class ChartExtractionTest : public QObject {
    Q_OBJECT

    using Names = std::vector<std::string>;

    QTemporaryDir m_folder;

    std::string pathOf(const std::string& name) const {
        return m_folder.filePath(QString::fromStdString(name)).toStdString();
    }

    ChartFile written(const std::string& name, const std::string& members) const {
        return *readChartFile(writeScratch(m_folder, name, withQuotes("{`statewick`: 1, " + members + "}")));
    }

    Result<ExtractedChart> extracted(const ChartFile& file, const std::string& state) const {
        return extractChart(file, idOf(file.chart, state), pathOf("inner.fsm.json"));
    }

    /// Through the saved form of both.
    Compilation compiledPair(const ChartFile& file, const ExtractedChart& pair) const {
        return compileChart(*readChart(writeChart(pair.outer), file.path),
                            {*readChart(writeChart(pair.inner), pathOf("inner.fsm.json"))});
    }

    /// The order of the variables may change, so they are left out. The scenarios' own lines judge them.
    static Names runOf(const Compilation& compilation, const std::string& scenario) {
        const Transcript transcript = play(compilation.definition, scenario);
        Names lines = transcript.departures;
        for (std::string line : transcript.printed) {
            const std::size_t variables = line.find("\"vars\":{");
            lines.push_back(line.erase(variables, line.find('}', variables) - variables));
        }
        return lines;
    }

    /// Returns how many states it extracted.
    int compareEachExtraction(const ChartFile& file, const std::string& scenario, Names& failures) const {
        const Names before = runOf(compileChart(file), scenario);
        const ChartIndex index(file.chart);
        int count = 0;
        for (StateIndex state = rootState + 1; state < index.tree().size(); ++state) {
            if (!index.tree().isLeaf(state)) {
                ++count;
                const Result<ExtractedChart> pair = extracted(file, index.tree().path(state));
                if (!pair || runOf(compiledPair(file, *pair), scenario) != before) {
                    failures.push_back(
                        join({file.path, index.tree().path(state), pair ? "" : pair.error().message}, " "));
                }
            }
        }
        return count;
    }

    static Names namesOf(const Chart& chart, DeclarationKind kind) {
        Names names;
        std::ranges::transform(chart.declared(kind), std::back_inserter(names), &Declaration::name);
        return names;
    }

    static Names idsOf(const Definition& definition) {
        Names ids;
        std::ranges::transform(definition.states, std::back_inserter(ids), &Definition::State::id);
        for (const Definition::Transition& transition : definition.transitions) {
            ids.push_back(transition.id + ' ' + definition.describe(transition));
        }
        return ids;
    }

    template <class Value>
    static std::string refusalOf(const Result<Value>& result) {
        return result ? "" : result.error().message;
    }

private slots:
    void randomChartsRunAsBefore() {
        const int seeds = std::max(60, qEnvironmentVariableIntValue("STATEWICK_SEEDS"));
        int count = 0;
        Names failures;
        for (int seed = 0; seed < seeds; ++seed) {
            std::mt19937 random(seed);
            Names lines;
            for (int round = 0; round < 25; ++round) {
                lines.emplace_back("set fuel = 3");
                lines.push_back("send " + RandomChart::events[random() % RandomChart::events.size()]);
            }
            const ChartFile file = *readChart(RandomChart(seed).toFileText(), pathOf(std::to_string(seed)));
            count += compareEachExtraction(file, join(lines, "\n"), failures);
        }
        QCOMPARE(join(failures, "\n"), "");
        QVERIFY(count > 3 * seeds);
    }

    void theExamplesRunAsBefore() {
        int count = 0;
        Names failures;
        for (const char* name :
             {"boss", "creature", "guard", "hero", "mob", "monster", "referee", "robot", "turns"}) {
            const ChartFile file = example(name);
            count +=
                compareEachExtraction(file, bytesOf(replaced(file.path, ".fsm.json", ".scenario")), failures);
        }
        QCOMPARE(join(failures, "\n"), "");
        QCOMPARE(count, 13);
    }

    void timersThatAreDueTogetherKeepTheirOrder() {
        const ChartFile file = written("timers", R"(`events`: [`go`],
            `states`: [{`name`: `P`, `states`: [{`name`: `A`}, {`name`: `B`}]}, {`name`: `Out`}],
            `transitions`: [{`from`: `A`, `after`: `1s`, `to`: `Out`}, {`from`: `A`, `after`: `1s`, `to`: `B`},
                            {`from`: `A`, `on`: `go`, `to`: `B`}])");
        const Result<ExtractedChart> pair = extracted(file, "P");
        VERIFY_RESULT(pair);
        QCOMPARE(pair->transitionsLeft, 2);
        QCOMPARE(pair->inner.transitions->size(), 1U);
        QCOMPARE(play(compiledPair(file, *pair).definition, "wait 1s\nexpect in(Out)").departures, Names());
    }

    void whatTheInsideNeedsGoesWithIt() {
        QVERIFY(QDir(m_folder.path()).mkpath("npc"));
        written("npc/eyes.fsm.json", "`host`: [{`name`: `sees`, `returns`: `bool`}], `states`: []");
        written("npc/ears.fsm.json", "`events`: [`noise`], `states`: []");
        const ChartFile file = written("npc/guard.fsm.json", R"(`uses`: [`ears.fsm.json`, `eyes.fsm.json`],
            `variables`: [{`name`: `hp`, `value`: 3}, {`name`: `gold`, `value`: 0}],
            `guards`: [{`name`: `brave`, `is`: `hp > 1 and not in('Duty/Look')`}],
            `states`: [{`id`: `d`, `name`: `Duty`, `entry`: `gold += 1`, `initial`: `Walk`,
                        `states`: [{`id`: `l`, `name`: `Look`}, {`name`: `Walk`}]}, {`name`: `Rest`}],
            `transitions`: [{`from`: `Duty/*`, `if`: `sees and brave`, `to`: `Look`},
                            {`from`: `Duty`, `on`: `noise`, `if`: `in(Look)`, `to`: `Rest`}],
            `layout`: {`l`: {`x`: 5, `y`: 6}, `n`: {`note`: `Inside`, `in`: `d`}, `m`: {`note`: `Outside`}})");
        const Result<ExtractedChart> pair = extracted(file, "Duty");
        VERIFY_RESULT(pair);
        QVERIFY(pair->standsAlone);
        QCOMPARE(pair->transitionsLeft, 0);
        QCOMPARE(pair->inner.uses, Names{"npc/eyes.fsm.json"});
        QCOMPARE(namesOf(pair->inner, DeclarationKind::Variable), Names{"hp"});
        QCOMPARE(pair->inner.declared(DeclarationKind::Guard).front().code, "hp > 1 and not in(Look)");
        QCOMPARE(pair->inner.root->initial, Names{"Walk"});
        QCOMPARE(pair->inner.transitions->front()->from, Names{"*"});
        QCOMPARE(pair->inner.layout.ids(), (Names{"l", "n"}));
        QCOMPARE(pair->inner.layout.find("n")->noteParent, "");

        QCOMPARE(pair->outer.root->children.front()->includedChart, "../inner.fsm.json");
        QCOMPARE(namesOf(pair->outer, DeclarationKind::Variable), Names{"gold"});
        VERIFY_CONTAINS(pair->outer.transitions->front()->guard, "Duty/Look");
        QCOMPARE(pair->outer.layout.ids(), Names{"m"});
    }

    void aChartThatNamesItsIncluderDoesNotStandAlone() {
        QVERIFY(!extracted(example("guard"), "Sword")->standsAlone);
    }

    void whatWouldChangeTheMachineIsRefused() {
        const std::string states = R"(`states`: [{`name`: `Idle`},
            {`name`: `P`, `states`: [{`name`: `A`, `leaveIf`: `in(Idle)`}, {`name`: `Idle`}]}])";
        VERIFY_CONTAINS(refusalOf(extracted(written("namesake", states), "P")),
                        "'P/A' names a state outside");
        VERIFY_CONTAINS(refusalOf(extracted(written("leaf", states), "Idle")),
                        "only a state that holds others");
        VERIFY_CONTAINS(refusalOf(extracted(written("broken", replaced(states, "in(Idle)", "tired")), "P")),
                        "mend the errors first");
        const ChartFile own = written("own", "`uses`: [`leaf`], " + states);
        for (const char* needed : {"own", "leaf"}) {
            VERIFY_CONTAINS(refusalOf(extractChart(own, idOf(own.chart, "P"), pathOf(needed))),
                            "this machine needs");
        }
    }

    void anIncludedChartIsShownAsItRuns() {
        const ChartFile file = example("robot");
        const Result<ExtractedChart> pair = extracted(file, "ATDESTINATION");
        VERIFY_RESULT(pair);
        const ChartIndex outer(pair->outer);
        Chart shown = withChartInlined(outer, outer.resolve("ATDESTINATION"), pair->inner);
        shown.declarations = file.chart.declarations;
        QCOMPARE(idsOf(compileChart({shown, file.path}).definition),
                 idsOf(compiledPair(file, *pair).definition));
    }

    void aFileThatCannotBeSharedIsRefused() {
        written("module", "`states`: []");
        written("round", "`states`: [{`name`: `R`, `chart`: `main`}]");
        const ChartFile file = written(
            "main",
            "`uses`: [`module`], `states`: [{`id`: `a`, `name`: `A`}, {`name`: `B`, `chart`: `gone`}]");
        VERIFY_CONTAINS(refusalOf(withModuleUsed(file, pathOf("module"))), "uses 'module' already");
        VERIFY_CONTAINS(refusalOf(withModuleUsed(file, pathOf("main"))), "its own declarations");
        VERIFY_CONTAINS(refusalOf(withModuleUsed(file, pathOf("gone"))), "'gone' cannot be read");
        QCOMPARE(withModuleUsed(file, pathOf("round"))->uses, (Names{"module", "round"}));
        VERIFY_CONTAINS(refusalOf(withChartIncluded(file, "a", pathOf("module"))), "has no states");
        VERIFY_CONTAINS(refusalOf(withChartIncluded(file, "a", pathOf("main"))), "would include itself");
        VERIFY_CONTAINS(refusalOf(withChartIncluded(file, "a", pathOf("round"))), "would include itself");
        QCOMPARE(otherFilesOf(compileChart(file)), (Names{pathOf("gone"), pathOf("module")}));
    }
};

STATEWICK_SUITE(ChartExtractionTest)
#include "chart_extraction_test.moc"
