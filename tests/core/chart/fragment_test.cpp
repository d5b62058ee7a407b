#include "core/base/text.h"
#include "core/chart/chart_writer.h"
#include "core/chart/edits/fragment.h"
#include "core/chart/edits/state_edits.h"
#include "core/compile/compilation.h"
#include "tests/support/charts.h"
#include "tests/support/playing.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

#include <random>

using namespace statewick;
using namespace statewick::test;

class FragmentTest : public QObject {
    Q_OBJECT

    static ChartIndex source(const std::string& keys) {
        return ChartIndex(chartOf(keys + "`events`: [`go`, `die`],"
                                         "`states`: [{`id`: `a`, `name`: `A`}, {`id`: `b`, `name`: `B`}],"
                                         "`transitions`: [{`from`: `*`, `on`: `die`, `to`: `A`},"
                                         "                {`from`: `B`, `on`: `go`, `to`: `A`}]"));
    }

    static Chart pasted(const Chart& into, const ChartIndex& from, const std::unordered_set<Id>& ids) {
        return withFragment(ChartIndex(into), {}, fragmentOf(from, ids))->chart;
    }

    /// Few names and few meanings, so that two charts often share one and not the other. Its state reports
    /// what each name stands for.
    static Chart chartWithClashes(std::mt19937& dice, const std::string& state) {
        std::vector<std::string> names{"a", "b", "c", "a2", "b2"};
        std::swap(names[0], names[dice() % 2]);
        std::map<std::string, std::vector<std::string>> declared;
        std::string number = "1";
        std::string test = "true";
        std::string entry;
        for (const std::string& name : names) {
            const auto value = dice() % 2;
            if (const auto kind = dice() % 5; kind < 2) {
                declared[kind == 0 ? "variables" : "constants"].push_back(
                    fmt::format("{{`name`: `{}`, `type`: `int`, `value`: {}}}", name, value));
                entry += fmt::format("report({}); ", number = name);
            } else if (kind == 2) {
                declared["guards"].push_back(
                    fmt::format("{{`name`: `{}`, `is`: `{} && {} > {}`}}", name, test, number, value));
                entry += fmt::format("if {} {{ report(7) }}; ", test = name);
            } else if (kind == 3) {
                declared["actions"].push_back(
                    fmt::format("{{`name`: `{}`, `do`: `report({} + {})`}}", name, number, value));
                entry += name + "(); ";
            }
        }
        std::string members = "`host`: [{`name`: `report`, `params`: [{`name`: `n`, `type`: `int`}]}], ";
        for (const auto& [key, declarations] : declared) {
            members += fmt::format("`{}`: [{}], ", key, join(declarations, ", "));
        }
        return chartOf(
            fmt::format("{}`states`: [{{`name`: `{}`, `entry`: `{}report(9)`}}]", members, state, entry));
    }

    static std::string callsOnEntering(Chart chart, const std::string& state) {
        chart.root.edit().initial = {state};
        const Compilation compiled = compileChart({chart});
        if (!compiled.canRun()) {
            qFatal("%s", writeChart(chart).c_str());
        }
        const std::string line = play(compiled.definition, "").printed.front();
        return line.substr(line.find("calls"));
    }

private slots:
    void aPasteChangesTheMeaningOfNeitherChart() {
        std::size_t renamings = 0;
        for (unsigned seed = 0; seed < 300; ++seed) {
            std::mt19937 dice(seed);
            const Chart from = chartWithClashes(dice, "Copied");
            const Chart into = chartWithClashes(dice, "Own");
            const Chart fragment = fragmentOf(ChartIndex(from), {idOf(from, "Copied")});
            const Pasted once = *withFragment(ChartIndex(into), {}, fragment);
            const Chart twice = withFragment(ChartIndex(once.chart), {}, fragment)->chart;
            QCOMPARE(callsOnEntering(twice, "Own"), callsOnEntering(into, "Own"));
            QCOMPARE(callsOnEntering(twice, "Copied"), callsOnEntering(from, "Copied"));
            QCOMPARE(callsOnEntering(twice, "Copied 2"), callsOnEntering(from, "Copied"));
            renamings += once.renamed.size();
        }
        QVERIFY(renamings > 300);
    }

    void aRenamedEventIsRenamedWhereItsNameIsCompared() {
        const Chart from =
            chartOf("`events`: [`hit`, `hit.hard`], `states`: [{`id`: `a`, `name`: `A`}], `transitions`: "
                    "[{`from`: `A`, `on`: `hit`, `if`: `event.name == 'hit.hard' || 'hit' == 'x'`}]");
        const Chart chart =
            pasted(chartOf("`events`: [{`name`: `hit`, `private`: true}], `states`: [{`name`: `X`}]"),
                   ChartIndex(from), {"a"});
        QCOMPARE(chart.transitions->front()->guard, withQuotes("event.name == `hit2.hard` || 'hit' == 'x'"));
    }

    void onlyWhatWouldBehaveDifferentlyIsRenamed() {
        const auto declaring = [](const std::string& text, const std::string& more,
                                  const std::string& entry) {
            const std::string params = "`params`: [{`name`: `n`, `type`: `int`}" + more + "]";
            return chartOf("`host`: [{`name`: `say`, `params`: [{`name`: `" + text +
                           "`, `type`: `string`}]}], "
                           "`events`: [{`name`: `ping`, " +
                           params + "}, {`name`: `pong`, " + params +
                           "}], "
                           "`states`: [{`id`: `a`, `name`: `A`, `entry`: `" +
                           entry +
                           "`}], "
                           "`transitions`: [{`from`: `A`, `on`: `pong`}]");
        };
        const Chart chart = pasted(declaring("line", ", {`name`: `m`, `type`: `int`}", ""),
                                   ChartIndex(declaring("text", "", "say('a'); send ping(n: 1)")), {"a"});
        QCOMPARE(chart.root->children.back()->entry, "say('a'); send ping2(n: 1)");
        QCOMPARE(chart.transitions->back()->on, References{"pong"});
    }

    void aWholeChartPastedIntoAnEmptyOneRunsTheSame() {
        const Chart chart = pasted(newChart("Empty"), source("`initial`: `B`,"), {"a", "b"});
        QCOMPARE(chart.root->initial, References{"B"});
        QCOMPARE(chart.transitions->size(), std::size_t{2});
        QCOMPARE(chart.transitions->front()->from, References{"*"});
        QCOMPARE(chart.declared(DeclarationKind::Event).size(), std::size_t{2});
        QCOMPARE(pasted(newChart("Empty"), source("`kind`: `parallel`,"), {"a", "b"}).root->kind,
                 StateKind::Parallel);
    }

    void aChartThatHasStatesTakesNoStartAndNoWildcard() {
        const Chart chart =
            pasted(chartOf("`states`: [{`name`: `X`}]"), source("`initial`: `B`,"), {"a", "b"});
        QCOMPARE(chart.root->initial, References{});
        QCOMPARE(chart.transitions->size(), std::size_t{1});
        QCOMPARE(chart.transitions->front()->from, References{"B"});
        QCOMPARE(chart.declared(DeclarationKind::Event).size(), std::size_t{1});
    }

    void aCopyStillMeansTheStateOutsideItThoughItHoldsANamesake() {
        const ChartIndex index(chartOf("`states`: [{`name`: `Idle`}, {`name`: `Combat`, `leaveIf`: "
                                       "`in(Idle)`, `states`: [{`name`: `Idle`}]}]"));
        const Chart fragment = fragmentOf(index, {idOf(index.chart(), "Combat")});
        const ChartIndex pasted(withFragment(index, {}, fragment)->chart);
        QCOMPARE(pasted.state(pasted.resolve("Combat 2")).leaveIf, "in(Idle)");
        QCOMPARE(pasted.tree().path(pasted.resolve("Idle")), "Idle");
    }

    void aPartOfAChartBringsNoWildcard() {
        QVERIFY(pasted(newChart("Empty"), source(""), {"a"}).transitions->empty());
    }
};

STATEWICK_SUITE(FragmentTest)
#include "fragment_test.moc"
