#include "core/layout/auto_layout.h"
#include "tests/core/drawing/drawing_faults.h"
#include "tests/support/charts.h"
#include "tests/support/suite.h"

#include <random>

using namespace statewick;
using namespace statewick::test;

class FoldingTest : public QObject {
    Q_OBJECT

    using Faults = std::vector<std::string>;

    static Chart nested() {
        return withFreshLayout(chartOf(R"(
            `states`: [{`id`: `a`, `name`: `A`},
                       {`id`: `p`, `name`: `P`, `states`: [{`id`: `x`, `name`: `X`}, {`id`: `y`, `name`: `Y`}]}],
            `transitions`: [{`from`: `X`, `on`: `inner`, `to`: `Y`}, {`from`: [`X`, `Y`], `on`: `out`, `to`: `A`},
                            {`from`: [`A`, `X`], `on`: `stay`}, {`from`: `*`, `on`: `alarm`, `to`: `Y`},
                            {`from`: `P`, `on`: `leave`, `to`: `A`}],
            `layout`: {`inside`: {`note`: `In P`, `in`: `p`}, `outside`: {`note`: `On top`}})"));
    }

    static Chart withCollapsed(Chart chart, const Id& state) {
        Placement placement = chart.layout.find(state) ? *chart.layout.find(state) : Placement();
        placement.isCollapsed = true;
        chart.layout.set(state, placement);
        return chart;
    }

private slots:
    void aCollapsedStateTakesOverTheEdgesOfItsChildren() {
        const ChartIndex index(withCollapsed(nested(), "p"));
        const Drawing drawing = drawChart(index);
        QVERIFY(drawing.states[2].isCollapsed && !drawing.states[2].isContainer);
        QVERIFY(drawing.states[2].box.height() < 60);
        QVERIFY(drawing.states[3].isHidden && drawing.states[4].isHidden);
        QVERIFY(drawing.transitions[0].isHidden);
        QCOMPARE(drawing.transitions[1].lines.size(), 2U);
        QCOMPARE(drawing.transitions[1].lines[1].state, "p");
        QCOMPARE(drawing.transitions[2].labels.size(), 1U);
        QCOMPARE(drawing.transitions[3].lines.back().state, "p");
        QCOMPARE(drawing.notes.size(), 1U);
        QCOMPARE(drawing.notes[0].id, "outside");
        QCOMPARE(faultsOf(index, drawing), Faults());
    }

    void collapsingMovesNoCorner() {
        const Drawing open = drawChart(ChartIndex(nested()));
        const Drawing shut = drawChart(ChartIndex(withCollapsed(nested(), "p")));
        QVERIFY(shut.states[1].box == open.states[1].box);
        QVERIFY(shut.states[2].box.corner() == open.states[2].box.corner());
    }

    void aPageNamesTheEndsThatAreNotOnIt() {
        const ChartIndex index(withCollapsed(nested(), "p"));
        const Drawing drawing = drawChart(index, index.indexOf("p"));
        QVERIFY(drawing.states[1].isHidden && !drawing.states[3].isHidden);
        QVERIFY(!drawing.transitions[0].isHidden && drawing.transitions[4].isHidden);
        QCOMPARE(drawing.transitions[1].pills.at(0).kind, EndPill::Kind::OffPage);
        QCOMPARE(drawing.transitions[1].pills.at(0).text.runs.at(0).text, "A");
        QCOMPARE(drawing.transitions[2].labels.at(0).card, "x");
        QCOMPARE(drawing.transitions[3].pills.at(0).kind, EndPill::Kind::Any);
        QCOMPARE(drawing.notes.at(0).id, "inside");
        QCOMPARE(faultsOf(index, drawing), Faults());
        QCOMPARE(crossingsOf(index, drawing), Faults());
    }

    void anyPageOfAnyFoldedChartIsSound() {
        for (unsigned seed = 1; seed <= 12; ++seed) {
            std::minstd_rand random(seed);
            Chart chart = generatedChart(seed, 30, 45);
            const ChartIndex plain(chart);
            for (int count = 0; count < 6; ++count) {
                chart = withCollapsed(chart, plain.state(1 + random() % 30).id);
            }
            const ChartIndex index(chart);
            for (StateIndex page = rootState; page < index.tree().size(); ++page) {
                QCOMPARE(faultsOf(index, drawChart(index, page)), Faults());
            }
        }
    }
};

STATEWICK_SUITE(FoldingTest)
#include "folding_test.moc"
