#include "core/chart/chart_writer.h"
#include "core/chart/edits/state_edits.h"
#include "core/drawing/edits/layout_edits.h"
#include "core/layout/auto_layout.h"
#include "tests/core/drawing/drawing_faults.h"
#include "tests/support/charts.h"
#include "tests/support/suite.h"

#include <algorithm>
#include <random>
#include <set>

using namespace statewick;
using namespace statewick::test;

class DrawingTest : public QObject {
    Q_OBJECT

    using Faults = std::vector<std::string>;

    /// A and B far apart in a row, with Wall halfway between them, and C below.
    static ChartIndex rowWith(const std::string& transitions) {
        return ChartIndex(chartOf(R"(
            `states`: [{`id`: `a`, `name`: `A`}, {`id`: `w`, `name`: `Wall`}, {`id`: `b`, `name`: `B`},
                       {`id`: `c`, `name`: `C`, `chart`: `other.fsm.json`}],
            `layout`: {`a`: {`x`: 0, `y`: 0}, `w`: {`x`: 250, `y`: 0}, `b`: {`x`: 500, `y`: 0}, `c`: {`x`: 0, `y`: 200}},
            `transitions`: [)" + transitions +
                                  "]"));
    }

private slots:
    void anEdgeGoesRoundAState() {
        const ChartIndex index = rowWith("{`from`: `A`, `on`: `go`, `to`: `B`}");
        QCOMPARE(faultsOf(index, drawChart(index)), Faults());
        QCOMPARE(crossingsOf(index, drawChart(index)), Faults());
    }

    void edgesOfOnePairFanOut() {
        const ChartIndex index =
            rowWith("{`from`: `A`, `on`: `x`, `to`: `Wall`}, {`from`: `A`, `on`: `y`, `to`: `Wall`},"
                    "{`from`: `Wall`, `on`: `z`, `to`: `A`}");
        const Drawing drawing = drawChart(index);
        std::set<Point> ends;
        for (const TransitionShape& transition : drawing.transitions) {
            for (const LineShape& line : transition.lines) {
                ends.insert({line.points.front(), line.points.back()});
            }
        }
        QCOMPARE(ends.size(), 12U);
        QCOMPARE(faultsOf(index, drawing), Faults());
    }

    void aMultiFromHasOneLabelAndOneArrow() {
        const TransitionShape shape =
            drawChart(rowWith("{`from`: [`A`, `Wall`, `C`], `to`: `B`}")).transitions[0];
        QCOMPARE(shape.labels.size(), 1U);
        QCOMPARE(std::ranges::count(shape.lines, true, &LineShape::isArrow), 1);
        QCOMPARE(std::ranges::count(shape.lines, false, &LineShape::isArrow), 3);
    }

    void aTransitionThatStaysIsARowInEachCard() {
        const TransitionShape shape = drawChart(rowWith("{`from`: [`A`, `B`], `on`: `hit`}")).transitions[0];
        QVERIFY(shape.isRows && shape.lines.empty());
        QCOMPARE(shape.labels.at(0).card, "a");
        QCOMPARE(shape.labels.at(1).card, "b");
    }

    void endsThatAreNoStatesArePills() {
        const Drawing drawing =
            drawChart(rowWith("{`from`: `*`, `except`: [`B`], `to`: `A`}, {`from`: `B`, `pop`: true},"
                              "{`from`: `B`, `to`: `Typo`}, {`from`: `A`, `to`: `C/Inside`}"));
        QCOMPARE(drawing.transitions[0].pills.at(0).text.runs.at(0).text, "Any but B");
        QCOMPARE(drawing.transitions[1].pills.at(0).kind, EndPill::Kind::Pop);
        QCOMPARE(drawing.transitions[2].pills.at(0).kind, EndPill::Kind::Unknown);
        QCOMPARE(drawing.transitions[3].lines.at(0).state, "c");
    }

    void onlyCompetingTransitionsAreNumbered() {
        const Drawing drawing = drawChart(
            rowWith("{`from`: `A`, `on`: `hit.hard`, `to`: `B`}, {`from`: `A`, `on`: `hit`}, {`from`: `A`, "
                    "`on`: `hitch`},"
                    "{`from`: `A`, `on`: `hit`, `first`: true, `to`: `C`}, {`from`: `B`, `on`: `hit`}"));
        std::vector<int> priorities;
        for (const TransitionShape& transition : drawing.transitions) {
            priorities.push_back(transition.labels.front().priority);
        }
        QVERIFY(priorities == (std::vector{2, 3, 0, 1, 0}));
    }

    void aCardThatGrowsPushesItsNeighbourAside() {
        const ChartIndex before = rowWith("");
        State grown = *before.findState("a");
        grown.entry = "say('A line that is far too long for this card')";
        const ChartIndex index(updateState(before, grown));
        const Drawing drawing = drawChart(index);
        QVERIFY(drawing.states[1].box.overlaps(drawChart(before).states[2].box));
        QCOMPARE(faultsOf(index, drawing), Faults());
        const Point pushed = drawing.states[2].origin - drawChart(before).states[2].origin;
        QVERIFY(pushed.x >= 0 && pushed.y >= 0);
        QVERIFY(drawing.states[3].box == drawChart(before).states[3].box);
    }

    void draggingNeverLeavesAnOverlapOrACrossing() {
        std::minstd_rand random(5);
        Chart chart = withFreshLayout(example("guard").chart);
        for (int step = 0; step < 60; ++step) {
            const ChartIndex index(chart);
            const Drawing drawing = drawChart(index);
            QCOMPARE(faultsOf(index, drawing), Faults());
            QCOMPARE(crossingsOf(index, drawing), Faults());
            const Id& id = drawing.states[1 + random() % (drawing.states.size() - 1)].id;
            const Point by{static_cast<int>(random() % 300) - 150, static_cast<int>(random() % 300) - 150};
            chart = *withDropped(index, drawing, {id}, by, std::nullopt);
        }
    }

    void codeIsNotBrokenInsideAStringThatFitsALine() {
        const auto secondLineOf = [](const char* code) {
            return layOutText({{code, TextStyle::Action}}, 170).runs.at(1).text;
        };
        QCOMPARE(secondLineOf("count += 1; say('Halt; who goes')"), "say('Halt; who goes')");
        QCOMPARE(secondLineOf("say('Halt; who goes there, friend or foe?')"), "friend or foe?')");
        QCOMPARE(secondLineOf("theGreeting = greet(hero, 'Well met')"), "'Well met')");
    }

    void codeFillsTheWidthOfAWideCard() {
        const auto cardWith = [](const std::string& stateKeys, const std::string& layoutKeys) {
            return drawChart(
                       ChartIndex(chartOf(
                           "`states`: [{`id`: `a`, `name`: `A`, `entry`: `playTheOpening(); lookAround(); "
                           "countTheCoins(); callForHelp()`" +
                           stateKeys + "}], `layout`: {`a`: {`x`: 0, `y`: 0" + layoutKeys + "}}")))
                .states[1];
        };
        // The name, the keyword and the lines of code.
        QCOMPARE(cardWith("", "").text.runs.size(), 4U);
        QCOMPARE(cardWith("", ", `w`: 500").text.runs.size(), 3U);
        QCOMPARE(cardWith("", ", `w`: 500").leastBox.width(), cardWith("", "").box.width());
        const std::string child = ", `states`: [{`id`: `x`, `name`: `X`}]";
        QCOMPARE(cardWith(child, "").text.runs.size(), 4U);
        QCOMPARE(cardWith(child, "}, `x`: {`x`: 16, `y`: 90, `w`: 500").text.runs.size(), 3U);
    }

    void aCardCanHideItsCode() {
        const Chart chart = chartOf(R"(
            `states`: [{`id`: `a`, `name`: `A`, `entry`: `wave()`}],
            `transitions`: [{`from`: `A`, `on`: `hit`, `do`: `hp -= 1`}],
            `layout`: {`a`: {`x`: 0, `y`: 0, `hideCode`: true}})");
        const Drawing drawing = drawChart(ChartIndex(readChart(writeChart(chart))->chart));
        std::string shown;
        for (const TextBlock* text : {&drawing.states[1].text, &drawing.transitions[0].labels[0].text}) {
            for (const TextRun& run : text->runs) {
                shown += run.text;
            }
        }
        QCOMPARE(shown, "A…hit…");
    }

    void longTextIsWrappedAndThenCut() {
        const TextBlock wrapped = layOutText({{"first(); second(); third()", TextStyle::Action}}, 100);
        QCOMPARE(wrapped.runs.at(0).text, "first(); second();");
        QCOMPARE(wrapped.runs.at(1).text, "third()");
        QCOMPARE(layOutText({{"done.invoke.loading", TextStyle::Action}}, 90).runs.at(1).text, "loading");
        QCOMPARE(layOutText({{"calibrationIsAvailable", TextStyle::Action}}, 90).runs.at(1).text,
                 "Available");
        const TextBlock cut = layOutText({{std::string(5000, 'x'), TextStyle::Action}}, 100);
        QCOMPARE(cut.runs.size(), 4U);
        QVERIFY(cut.runs.back().text.ends_with("…"));
    }
};

STATEWICK_SUITE(DrawingTest)
#include "drawing_test.moc"
