#include "core/chart/edits/placement_edits.h"
#include "core/chart/edits/state_edits.h"
#include "core/drawing/crossings.h"
#include "core/drawing/drag_preview.h"
#include "core/drawing/edits/layout_edits.h"
#include "core/drawing/edits/route_edits.h"
#include "core/layout/auto_layout.h"
#include "tests/core/drawing/drawing_faults.h"
#include "tests/core/drawing/hand_placed.h"
#include "tests/support/charts.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

#include <random>

using namespace statewick;
using namespace statewick::test;

/// Lines and labels on charts whose states were placed by hand.
class RoutingTest : public QObject {
    Q_OBJECT

    using Faults = std::vector<std::string>;

    /// A at the origin, and B and C where given.
    static ChartIndex placed(Point b, Point c, const std::string& transitions) {
        return ChartIndex(chartOf(fmt::format(
            "`states`: [{{`id`: `a`, `name`: `A`}}, {{`id`: `b`, `name`: `B`}}, {{`id`: `c`, `name`: `C`}}],"
            "`layout`: {{`a`: {{`x`: 0, `y`: 0}}, `b`: {{`x`: {}, `y`: {}}}, `c`: {{`x`: {}, `y`: {}}}}},"
            "`transitions`: [{}]",
            b.x, b.y, c.x, c.y, transitions)));
    }

    static Faults allFaultsOf(const ChartIndex& index, const Drawing& drawing) {
        Faults faults = faultsOf(index, drawing);
        std::ranges::copy(crossingsOf(index, drawing), std::back_inserter(faults));
        std::ranges::copy(sharedStretchesOf(drawing), std::back_inserter(faults));
        return faults;
    }

    /// Of a transition between two states, with the part under its label.
    static int lengthOfEdge(const TransitionShape& shape) {
        return lengthOf(shape.lines[0].points) + lengthOf(shape.lines[1].points) +
               manhattanDistance(shape.lines[1].points.back(), shape.lines[0].points.front());
    }

    static constexpr const char* guardedEdge =
        "{`id`: `t`, `from`: `A`, `on`: `noise`, `if`: `suspicion > 40`, `to`: `B`}";

private slots:
    void fourCornersHasShortEdgesAndFewCrossings() {
        const ChartIndex index(withMissingPlaced(
            readChartFile(sourcePath("tests/fixtures/drawing/four-corners.fsm.json"))->chart));
        const Drawing drawing = drawChart(index);
        QCOMPARE(allFaultsOf(index, drawing), Faults());
        QVERIFY(totalsOf(drawing).crossings <= 2);
        for (std::size_t number = 0; number < drawing.transitions.size(); ++number) {
            const Connection& connection = drawing.connections[number];
            const int shortest = distanceBetween(drawing.states[connection.sources[0]].box,
                                                 drawing.states[connection.targets[0]].box);
            QVERIFY2(2 * lengthOfEdge(drawing.transitions[number]) <= 3 * shortest,
                     std::to_string(number).c_str());
        }
    }

    void handPlacedChartsAreDrawnClearly() {
        for (int states = 3; states <= 40; ++states) {
            const ChartIndex index(handPlacedChart(500 + states, states, states % 2 == 0));
            QCOMPARE(allFaultsOf(index, drawChart(index)), Faults());
        }
    }

    void anEdgeLeavesByTheSideThatFacesItsTarget() {
        for (const Point b : {Point{300, 8}, Point{-300, 0}, Point{20, 200}, Point{0, -200}}) {
            const Drawing drawing = drawChart(placed(b, {900, 900}, guardedEdge));
            QCOMPARE(totalsOf(drawing).bends, 0);
            QCOMPARE(lengthOfEdge(drawing.transitions[0]),
                     distanceBetween(drawing.states[1].box, drawing.states[2].box));
        }
        QCOMPARE(totalsOf(drawChart(placed({300, 200}, {900, 900}, guardedEdge))).bends, 1);
    }

    void aLabelWrapsBeforeItsLineDetours() {
        const TransitionShape roomy = drawChart(placed({400, 0}, {900, 900}, guardedEdge)).transitions[0];
        const Drawing tight = drawChart(placed({84 + 140, 0}, {900, 900}, guardedEdge));
        QVERIFY(roomy.labelArea().width() > 140);
        QVERIFY(tight.transitions[0].labelArea().height() > roomy.labelArea().height());
        QCOMPARE(lengthOfEdge(tight.transitions[0]), 140);
    }

    void aLabelSlidesAsideForAnotherLine() {
        const ChartIndex index =
            placed({0, 110}, {900, 900},
                   std::string(guardedEdge) + ", {`from`: `B`, `on`: `allIsQuietAgain`, `to`: `A`}");
        const Drawing drawing = drawChart(index);
        QCOMPARE(allFaultsOf(index, drawing), Faults());
        QCOMPARE(totalsOf(drawing).bends, 0);
    }

    void aStateThatGrowsSendsNoEdgeRoundTheChart() {
        const ChartIndex before =
            placed({330, 0}, {330, 150},
                   std::string(guardedEdge) +
                       ", {`from`: `B`, `on`: `lost`, `to`: `C`}, {`from`: `C`, `after`: `2s`, `to`: `A`}");
        State grown = *before.findState("a");
        for (grown.entry = "say('a')"; grown.entry.size() < 50; grown.entry.insert(5, "ab")) {
            const ChartIndex index(updateState(before, grown));
            const Drawing drawing = drawChart(index);
            QCOMPARE(allFaultsOf(index, drawing), Faults());
            const Rect states = drawing.states[1].box.united(drawing.states[2].box);
            QVERIFY2(states.grown(90).contains(drawing.transitions[0].extent), grown.entry.c_str());
            QVERIFY2(lengthOfEdge(drawing.transitions[0]) <= 250, grown.entry.c_str());
        }
    }

    void aLabelThatIsMovedStaysThereAsItWasWrapped() {
        const ChartIndex before = placed({84 + 140, 0}, {0, 300}, guardedEdge);
        const Drawing free = drawChart(before);
        const ChartIndex moved(withMoved(before, free, {"t"}, {0, 60}));
        const Rect wanted = free.transitions[0].labelArea().moved({0, 60});
        QVERIFY(drawChart(moved).transitions[0].labelArea() == wanted);

        const ChartIndex crowded(withMoved(moved, drawChart(moved), {"c"}, {110, -170}));
        QVERIFY(drawChart(crowded).transitions[0].labelArea() == wanted);
        Chart reset = moved.chart();
        forgetRoute(reset.layout, "t");
        QVERIFY(reset.layout == before.chart().layout);
    }

    void pinningALabelNeverMovesIt() {
        for (unsigned seed = 1; seed <= 6; ++seed) {
            const ChartIndex index(handPlacedChart(seed, 8, true));
            for (const LabelDetail detail : {LabelDetail::Full, LabelDetail::Events}) {
                const Drawing free = drawChart(index, rootState, detail);
                for (std::size_t number = 0; number < free.transitions.size(); ++number) {
                    const TransitionShape& shape = free.transitions[number];
                    const Drawing pinned =
                        drawChart(ChartIndex(withMoved(index, free, {shape.id}, {})), rootState, detail);
                    QVERIFY2(manhattanDistance(pinned.transitions[number].labelArea().centre(),
                                               shape.labelArea().centre()) <= 2,
                             fmt::format("chart {}, label {}, short {}", seed, number,
                                         detail == LabelDetail::Events)
                                 .c_str());
                }
            }
        }
    }

    void aPinnedLoopIsTwoStraightLinesOnAnySide() {
        for (const Point place : {Point{110, 0}, Point{-110, 0}, Point{0, 70}, Point{0, -70}}) {
            const Drawing drawing = drawChart(ChartIndex(
                chartOf(fmt::format("`states`: [{{`id`: `a`, `name`: `A`}}, {{`id`: `b`, `name`: `B`}}],"
                                    "`transitions`: [{{`id`: `t`, `from`: `B`, `on`: `again`, `to`: `B`}}],"
                                    "`layout`: {{`a`: {{`x`: 0, `y`: 0}}, `b`: {{`x`: 400, `y`: 0}}, `t`: "
                                    "{{`along`: {}, `across`: {}}}}}",
                                    place.x, place.y))));
            QCOMPARE(totalsOf(drawing).bends, 0);
        }
    }

    void theOtherSourcesJoinATrunkThatIsBent() {
        const ChartIndex index(withMissingPlaced(example("boss").chart));
        const Drawing before = drawChart(index);
        const auto isMultiFrom = [](const TransitionShape& shape) { return shape.lines.size() == 4; };
        const TransitionShape& trunk = *std::ranges::find_if(before.transitions, isMultiFrom);
        const Point bend = trunk.labelArea().centre() + Point{120, 60};
        Chart bent = index.chart();
        setBends(bent.layout, index, before, {trunk.id, trunk.lines[1].state, false}, {bend});
        const Drawing after = drawChart(ChartIndex(bent));
        const std::vector<LineShape>& lines = std::ranges::find_if(after.transitions, isMultiFrom)->lines;
        const auto passesBend = [&](const LineShape& line) {
            return std::ranges::any_of(segmentsOf(line.points),
                                       [&](const Rect& piece) { return piece.grown(1).contains(bend); });
        };
        QCOMPARE(std::ranges::count_if(lines, passesBend), 3);
    }

    void aHopRarelyComesNearAJunction() {
        int junctions = 0;
        int crowded = 0;
        for (unsigned seed = 1; seed <= 12; ++seed) {
            const Drawing drawing = drawChart(ChartIndex(handPlacedChart(seed, 24, true)));
            for (const TransitionShape& shape : drawing.transitions) {
                for (const LineShape& line : shape.lines) {
                    for (const Point junction : line.junctions) {
                        ++junctions;
                        crowded += crossingsIn(drawing, Rect::at(junction, {}).grown(12)).empty() ? 0 : 1;
                    }
                }
            }
        }
        QVERIFY(junctions > 100 && crowded * 50 < junctions);
    }

    void aBendPinsTheLabelButMovingItsStatesDoesNot() {
        const ChartIndex index = placed({400, 200}, {900, 900}, guardedEdge);
        const Drawing free = drawChart(index);
        QVERIFY(!withMoved(index, free, {"a", "t"}, {5, 5}).layout.find("t"));
        Chart bent = index.chart();
        setBends(bent.layout, index, free, {"t", "b", true}, {{600, -80}});
        QVERIFY(manhattanDistance(drawChart(ChartIndex(bent)).transitions[0].labelArea().corner(),
                                  free.transitions[0].labelArea().corner()) <= 2);
    }

    void movingAStateLeavesFarEdgesAlone() {
        constexpr int far = 100;
        std::minstd_rand random(2);
        WorkProgress progress;
        int compared = 0;
        for (unsigned seed = 1; seed <= 4; ++seed) {
            Chart chart = handPlacedChart(seed, 40, true);
            Drawing before = drawChart(ChartIndex(chart));
            for (int move = 0; move < 25; ++move) {
                const StateIndex state = 1 + static_cast<int>(random() % 40);
                const Point by{static_cast<int>(random() % 60) - 30, static_cast<int>(random() % 40) - 20};
                chart = *withDropped(ChartIndex(chart), before, {before.states[state].id}, by, std::nullopt);
                const ChartIndex index(chart);
                Drawing after = redrawChart(index, rootState, LabelDetail::Full, before, progress);
                QCOMPARE(allFaultsOf(index, after), Faults());
                const Rect near = before.states[state].box.united(after.states[state].box).grown(far);
                for (std::size_t number = 0; number < before.transitions.size(); ++number) {
                    if (!before.transitions[number].extent.overlaps(near)) {
                        ++compared;
                        QVERIFY2(after.transitions[number].lines == before.transitions[number].lines,
                                 fmt::format("chart {}, move {}, edge {}", seed, move, number).c_str());
                    }
                }
                before = std::move(after);
            }
        }
        QVERIFY(compared > 5000);
    }

    void aChartThatIsDrawnEdgeByEdgeEndsAboutAsWellAsAFreshOne() {
        WorkProgress progress;
        LineTotals stepwise;
        LineTotals fresh;
        const auto add = [](LineTotals& sum, const Drawing& drawing) {
            const LineTotals more = totalsOf(drawing);
            sum = {sum.crossings + more.crossings, sum.bends + more.bends, sum.length + more.length};
        };
        for (unsigned seed = 1; seed <= 6; ++seed) {
            const Chart whole = handPlacedChart(seed, 16, true);
            Chart chart = whole;
            Drawing drawing;
            for (auto end = whole.transitions->begin(); end != whole.transitions->end();) {
                chart.transitions = std::vector(whole.transitions->begin(), ++end);
                const ChartIndex index(chart);
                drawing = redrawChart(index, rootState, LabelDetail::Full, drawing, progress);
                QCOMPARE(allFaultsOf(index, drawing), Faults());
            }
            add(stepwise, drawing);
            add(fresh, drawChart(ChartIndex(whole)));
        }
        QVERIFY(stepwise.crossings <= fresh.crossings * 1.2 && stepwise.bends <= fresh.bends * 1.2);
        QVERIFY(stepwise.length <= fresh.length * 1.05);
    }

    void keptRoutesStaySoundInNestedCharts() {
        std::minstd_rand random(6);
        WorkProgress progress;
        for (unsigned seed = 1; seed <= 6; ++seed) {
            Chart chart = withFreshLayout(generatedChart(seed, 16, 20));
            Drawing drawing = drawChart(ChartIndex(chart));
            for (int step = 0; step < 20; ++step) {
                const Id id = step % 3 == 2 ? drawing.transitions[random() % 20].id
                                            : drawing.states[1 + random() % 16].id;
                const Point by{static_cast<int>(random() % 300) - 150,
                               static_cast<int>(random() % 300) - 150};
                chart = *withDropped(ChartIndex(chart), drawing, {id}, by, std::nullopt);
                const ChartIndex index(chart);
                drawing = redrawChart(index, rootState, LabelDetail::Full, drawing, progress);
                QCOMPARE(faultsOf(index, drawing), Faults());
                QCOMPARE(crossingsOf(index, drawing), Faults());
            }
        }
    }

    void theSourcesOfAMultiFromJoinBeforeItsLabel() {
        for (const char* name : {"boss", "chop-wood", "guard", "robot", "turns"}) {
            const Drawing drawing = drawChart(ChartIndex(withMissingPlaced(example(name).chart)));
            int multiFroms = 0;
            for (const TransitionShape& shape : drawing.transitions) {
                if (shape.lines.size() < 3 || !shape.pills.empty()) {
                    continue;
                }
                ++multiFroms;
                for (std::size_t source = 1; source < shape.lines.size(); ++source) {
                    QVERIFY2(shape.lines[source].points.back() == shape.lines[1].points.back(), name);
                    QVERIFY2(!shape.lines[source].junctions.empty(), name);
                }
            }
            QVERIFY2(multiFroms > 0, name);
        }
    }

    void aMultiFromDoesNotGoPastItsTargetToHandACrossingToABranch() {
        const Drawing drawing = drawChart(ChartIndex(chartOf(R"(
            `states`: [{`id`: `w`, `name`: `W`}, {`id`: `n`, `name`: `N`}, {`id`: `e`, `name`: `E`}, {`id`: `s`, `name`: `S`},
                       {`id`: `f`, `name`: `F`}],
            `transitions`: [{`from`: [`N`, `E`], `on`: `die`, `to`: `S`}, {`from`: `F`, `on`: `back`, `to`: `W`}],
            `layout`: {`n`: {`x`: 400, `y`: 0}, `w`: {`x`: 0, `y`: 100}, `f`: {`x`: 900, `y`: 100},
                       `e`: {`x`: 600, `y`: 170}, `s`: {`x`: 400, `y`: 330}})")));
        const std::vector<LineShape>& lines = drawing.transitions[0].lines;
        QCOMPARE(lines[0].points.size(), 2U);
        QCOMPARE(lines[1].points.size(), 2U);
    }

    void aLevelLineHopsOverAnUprightOne() {
        const ChartIndex index(chartOf(R"(
            `states`: [{`id`: `w`, `name`: `W`}, {`id`: `e`, `name`: `E`}, {`id`: `n`, `name`: `N`}, {`id`: `s`, `name`: `S`}],
            `transitions`: [{`from`: `W`, `on`: `a`, `to`: `E`}, {`from`: `N`, `on`: `b`, `to`: `S`}],
            `layout`: {`w`: {`x`: 0, `y`: 300}, `e`: {`x`: 600, `y`: 300}, `n`: {`x`: 300, `y`: 0}, `s`: {`x`: 300, `y`: 600}})"));
        const Drawing drawing = drawChart(index);
        QCOMPARE(allFaultsOf(index, drawing), Faults());
        const std::vector<Point> crossings = crossingsIn(drawing, everywhere);
        QVERIFY(crossings == (std::vector<Point>{{342, 318}}));
        QVERIFY(hopsOn({500, 318}, {90, 318}, crossings) == crossings);
        QVERIFY(hopsOn({342, 36}, {342, 600}, crossings).empty());
        QVERIFY(hopsOn({350, 318}, {600, 318}, crossings).empty());
    }

    void aDraftOfLooseLabelsIsSoundAndKeepsFarRoutes() {
        std::minstd_rand random(4);
        for (unsigned seed = 1; seed <= 8; ++seed) {
            const ChartIndex before(seed % 2 == 0 ? handPlacedChart(seed, 60, true)
                                                  : generatedChart(seed, 40, 70));
            const Drawing old = drawChart(before);
            QCOMPARE(faultsOf(before, draftChart(before, rootState, LabelDetail::Full, {})), Faults());
            QVERIFY(draftChart(before, rootState, LabelDetail::Full, old).transitions == old.transitions);
            const Point by{static_cast<int>(random() % 400) - 200, static_cast<int>(random() % 300) - 150};
            const ChartIndex after(
                *withDropped(before, old, {old.states[1 + random() % 40].id}, by, std::nullopt));
            QCOMPARE(faultsOf(after, draftChart(after, rootState, LabelDetail::Full, old)), Faults());
        }
    }

    void aDraggedStatePushesAsideTheEdgeThatItCovers() {
        const ChartIndex index = placed({600, 0}, {300, 200}, guardedEdge);
        const Drawing before = drawChart(index);
        DragPreview preview(index, before);
        preview.show(withMoved(index, before, {"c"}, {0, -200}).layout, {"c"});
        QCOMPARE(crossingsOf(index, preview.drawing()), Faults());
        QVERIFY(!preview.drawing().transitions[0].labelArea().overlaps(preview.drawing().states[3].box));
        preview.show(index.chart().layout, {});
        QVERIFY(preview.drawing().transitions == before.transitions);
    }

    void shortLabelsShowTheirEventsAndMoveNoCard() {
        const ChartIndex pair = placed({400, 0}, {900, 900}, guardedEdge);
        const TextBlock text = drawChart(pair, rootState, LabelDetail::Events).transitions[0].labels[0].text;
        QCOMPARE(text.runs.size(), 2U);
        QCOMPARE(text.runs[0].text + text.runs[1].text, "noise…");
        for (const char* name : {"mob", "robot", "antenna"}) {
            const ChartIndex index(withMissingPlaced(example(name).chart));
            const Drawing drawing = drawChart(index, rootState, LabelDetail::Events);
            QVERIFY(drawing.states == drawChart(index).states);
            QCOMPARE(allFaultsOf(index, drawing), Faults());
        }
    }
};

STATEWICK_SUITE(RoutingTest)
#include "routing_test.moc"
