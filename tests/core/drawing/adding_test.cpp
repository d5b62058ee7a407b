#include "core/drawing/edits/adding_edits.h"
#include "core/drawing/edits/layout_edits.h"
#include "core/layout/auto_layout.h"
#include "tests/core/drawing/drawing_faults.h"
#include "tests/support/charts.h"
#include "tests/support/suite.h"

using namespace statewick;
using namespace statewick::test;

/// Adding one state does not move the others.
class AddingTest : public QObject {
    Q_OBJECT

    /// As the editor does it: first with a stand-in for its name.
    static Chart withAdded(const ChartIndex& index, StateIndex parent, Point centre,
                           const std::string& name) {
        State state;
        state.id = "new";
        state.name = "State";
        const ChartIndex added(*withStateAdded(index, arrangeChart(index), parent, state, centre));
        return *withNewStateNamed(added, arrangeChart(added), state.id, name);
    }

    /// A container counts by its origin, since its border may grow.
    static std::vector<std::string> movedStates(const ChartIndex& index, const Chart& after) {
        const ChartIndex now(after);
        const Drawing before = arrangeChart(index);
        const Drawing drawing = arrangeChart(now);
        std::vector<std::string> moved;
        for (StateIndex state = 1; state < index.tree().size(); ++state) {
            if (drawing.states[now.indexOf(index.state(state).id)].origin != before.states[state].origin) {
                moved.push_back(index.tree().path(state));
            }
        }
        return moved;
    }

    static Chart parentAmong(const std::vector<Point>& neighbours) {
        Chart chart = chartOf(R"(`states`: [{`id`: `p`, `name`: `P`, `states`: [{`id`: `x`, `name`: `X`}]}],
                                 `layout`: {`p`: {`x`: 0, `y`: 0}, `x`: {`x`: 27, `y`: 57}})");
        for (const Point corner : neighbours) {
            State state;
            state.id = state.name = "N" + std::to_string(chart.root->children.size());
            setOrigin(chart, state.id, corner);
            chart.root.edit().children.emplace_back(state);
        }
        return chart;
    }

    using Names = std::vector<std::string>;

private slots:
    void aParentGrowsWhereThereIsRoom() {
        const ChartIndex index(parentAmong({{150, 50}, {20, -60}, {-110, 50}}));
        const Chart chart = withAdded(index, 1, {120, 75}, "Look around");
        QCOMPARE(movedStates(index, chart), Names());
        const Drawing drawing = arrangeChart(ChartIndex(chart));
        QVERIFY(drawing.states[3].box.top > drawing.states[2].box.bottom);
    }

    void aStateGoesWhereItIsAskedForIfThatMovesNothing() {
        const ChartIndex index(parentAmong({{20, 140}}));
        const Chart chart = withAdded(index, 1, {200, 75}, "Y");
        QVERIFY(arrangeChart(ChartIndex(chart)).states[3].box.centre() == (Point{200, 75}));
        QCOMPARE(movedStates(index, chart), Names());
    }

    void aParentThatIsFullAndHemmedInStaysWhileOneNeighbourMakesWay() {
        const ChartIndex index(parentAmong({{150, 50}, {20, -60}, {-110, 50}, {20, 130}}));
        QCOMPARE(movedStates(index, withAdded(index, 1, {120, 75}, "Y")), Names{"N1"});
    }

    void nothingMovesInTheExamples() {
        int tries = 0;
        Names moves;
        for (const std::string& path : sourceFiles("resources/examples", ".fsm.json")) {
            const ChartIndex index(withMissingPlaced(readChartFile(path)->chart));
            const Drawing drawing = arrangeChart(index);
            for (StateIndex parent = rootState; parent < index.tree().size(); ++parent) {
                const Rect box = drawing.states[parent].box.grown(-4);
                for (int corner = 0; corner < 4 && drawing.states[parent].isContainer; ++corner, ++tries) {
                    const Point at{corner % 2 == 0 ? box.left : box.right,
                                   corner < 2 ? box.centre().y : box.bottom};
                    const Chart chart = withAdded(index, parent, at, "Look around");
                    for (const std::string& moved : movedStates(index, chart)) {
                        moves.push_back(index.chart().name + ": " + moved + " by one in " +
                                        index.tree().path(parent));
                    }
                }
            }
        }
        QVERIFY(tries > 50);
        for (const std::string& move : moves) {
            qWarning("%s", move.c_str());
        }
        QCOMPARE(moves.size(), 0U);
    }
};

STATEWICK_SUITE(AddingTest)
#include "adding_test.moc"
