#include "core/chart/fragment.h"
#include "core/chart/state_edits.h"
#include "tests/support/charts.h"
#include "tests/support/suite.h"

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

private slots:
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
