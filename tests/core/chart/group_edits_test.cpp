#include "core/base/text.h"
#include "core/chart/edits/group_edits.h"
#include "core/chart/references.h"
#include "tests/support/charts.h"
#include "tests/support/suite.h"

using namespace statewick;
using namespace statewick::test;

class GroupEditsTest : public QObject {
    Q_OBJECT

    static Result<Chart> grouped(const std::string& members, const References& names) {
        const ChartIndex index(chartOf(members));
        std::vector<StateIndex> states;
        for (const std::string& name : names) {
            states.push_back(index.resolve(name));
        }
        State group;
        group.id = group.name = "G";
        return groupStates(index, states, group);
    }

    /// `keys` are those of the group G, which holds X and Y, and comes before A.
    static Result<Chart> ungrouped(const std::string& keys, const std::string& transitions) {
        return ungroupState(
            ChartIndex(chartOf("`states`: [{`id`: `g`, `name`: `G`, " + keys +
                               "`states`: [{`name`: `X`}, {`name`: `Y`}]}, {`name`: `A`}], `transitions`: [" +
                               transitions + "]")),
            "g");
    }

    static std::string startOf(const Chart& chart) {
        const ChartIndex index(chart);
        StateIndex state = rootState;
        while (!index.initialStates(state).empty()) {
            state = index.initialStates(state).front();
        }
        return index.tree().path(state);
    }

    static std::string edgesOf(const Chart& written) {
        const Chart chart = withFullPaths(written);
        std::vector<std::string> edges;
        for (const Shared<Transition>& transition : *chart.transitions) {
            edges.push_back(join(transition->from, "+") + '>' + join(transition->to, "+"));
        }
        return join(edges, " ");
    }

private slots:
    void groupingKeepsTheStart() {
        const std::string states =
            "`states`: [{`name`: `H`, `kind`: `deep-history`}, {`name`: `A`}, {`name`: `B`}, {`name`: `C`}]";
        QCOMPARE(startOf(*grouped(states, {"A", "C"})), "G/A");
        QCOMPARE(startOf(*grouped(states, {"B", "C"})), "A");
        const Chart chart = *grouped("`initial`: `C`, " + states, {"B", "C"});
        QCOMPARE(chart.root->initial, References{"G"});
        QCOMPARE(startOf(chart), "G/C");
    }

    void groupingKeepsWhatReferencesMean() {
        const Chart chart = *grouped("`states`: [{`name`: `A`, `leaveIf`: `in(A)`}, {`name`: `P`, `states`: "
                                     "[{`name`: `A`}]}], `transitions`: [{`from`: `A`, `to`: `P/A`}]",
                                     {"A"});
        QCOMPARE(edgesOf(chart), "G/A>P/A");
        QCOMPARE(chart.root->children[0]->children[0]->leaveIf, "in(G/A)");
    }

    void aGroupOfRegionsIsParallelAndCousinsAreRefused() {
        const std::string states = "`states`: [{`name`: `A`}, {`name`: `P`, `states`: [{`name`: `X`}]}]";
        QCOMPARE(grouped("`kind`: `parallel`, " + states, {"A", "P"})->root->children[0]->kind,
                 StateKind::Parallel);
        QVERIFY(!grouped(states, {"A", "X"}));
    }

    void aFinalOrAHistoryIsNotGrouped() {
        for (const std::string kind : {"final", "history", "deep-history"}) {
            const Result<Chart> chart =
                grouped("`states`: [{`name`: `A`}, {`name`: `Z`, `kind`: `" + kind + "`}]", {"A", "Z"});
            QVERIFY2(!chart && chart.error().message.starts_with("'Z' is"), kind.c_str());
        }
    }

    void aShallowHistoryKeepsTheLevelThatItRemembers() {
        const std::string history = "{`name`: `H`, `kind`: `history`}";
        const std::string flat = "`states`: [{`name`: `A`}, {`name`: `B`}, " + history + "]";
        QVERIFY(!grouped(flat, {"A", "B"}));
        QVERIFY(grouped(flat, {"B"}));
        const std::string nested =
            "`states`: [{`id`: `g`, `name`: `G`, `states`: [{`name`: `A`}, {`name`: `B`}]}, " + history + "]";
        QVERIFY(!ungroupState(ChartIndex(chartOf(nested)), "g"));
    }

    void aRegionThatFinishesItsParentIsNotGrouped() {
        const std::string states =
            "`states`: [{`name`: `P`, `kind`: `parallel`, `states`: [{`name`: `A`}, "
            "{`name`: `B`}, {`name`: `C`, `states`: [{`name`: `Z`, `kind`: `final`}]}]}]";
        QVERIFY(!grouped(states, {"B", "C"}));
        QVERIFY(grouped(states, {"A", "B"}));
    }

    void aFinalOrAHistoryIsNotLiftedOutOfItsParent() {
        for (const std::string kind : {"final", "history", "deep-history"}) {
            const Chart chart = chartOf(
                "`states`: [{`id`: `g`, `name`: `G`, `states`: [{`name`: `A`}, {`name`: `Z`, `kind`: `" +
                kind + "`}]}]");
            QVERIFY2(!ungroupState(ChartIndex(chart), "g"), kind.c_str());
        }
    }

    void aWildcardToAGroupStaysOffInAllItsChildren() {
        const Chart chart = withFullPaths(*ungrouped("", "{`from`: `*`, `on`: `go`, `to`: `G`}"));
        QCOMPARE(edgesOf(chart), "*>X");
        QCOMPARE(chart.transitions->front()->except, References{"Y"});
        const Chart reentering = *ungrouped("", "{`from`: `*`, `on`: `go`, `to`: `G`, `reenter`: true}");
        QCOMPARE(reentering.transitions->front()->except, References{});
    }

    void whatEnteredAGroupEntersItsInitialState() {
        const Chart chart = *ungrouped("`initial`: `Y`,", "{`from`: `A`, `to`: `G`}");
        QCOMPARE(edgesOf(chart), "A>Y");
        QCOMPARE(startOf(chart), "Y");
    }

    void whatLeftAGroupLeavesItsChildrenAtTheSamePriority() {
        QCOMPARE(edgesOf(*ungrouped("", "{`from`: [`G`, `A`], `on`: `go`, `to`: `A`},"
                                        "{`from`: `X`, `on`: `go`, `to`: `Y`},"
                                        "{`from`: `G/*`, `on`: `hit`, `to`: `X`, `first`: true}")),
                 "Y>X A>A X>Y X+Y>A");
    }

    void anExceptionPassesToTheChildren() {
        const Chart chart = *ungrouped("", "{`from`: `*`, `except`: `G`, `on`: `go`}");
        QCOMPARE(withFullPaths(chart).transitions->front()->except, (References{"X", "Y"}));
    }

    void aChildWhoseNameIsTakenGetsAFreeOne() {
        const ChartIndex index(
            chartOf("`states`: [{`name`: `A`}, {`id`: `g`, `name`: `G`, `states`: [{`name`: "
                    "`A`}, {`name`: `A 2`}]}], `transitions`: [{`from`: `A`, `to`: `G/A`}]"));
        QCOMPARE(edgesOf(*ungroupState(index, "g")), "A>A 3");
    }

    void whatChildrenCannotTakeOverIsRefused() {
        QVERIFY(!ungrouped("`entry`: `log 1`,", ""));
        QVERIFY(!ungrouped("`kind`: `parallel`,", ""));
        QVERIFY(!ungrouped("", "{`from`: `G`, `after`: `2s`, `to`: `A`}"));
        QVERIFY(!ungrouped("", "{`from`: `G`, `on`: `@done`, `to`: `A`}"));
        QVERIFY(!ungrouped("", "{`from`: `A`, `on`: `done.state.G`}"));
        QVERIFY(!ungrouped("", "{`from`: `A`, `if`: `in(G)`}"));
        QVERIFY(!ungrouped("", "{`from`: `*`, `on`: `go`, `to`: [`G`, `A`]}"));
    }
};

STATEWICK_SUITE(GroupEditsTest)
#include "group_edits_test.moc"
