#include "core/chart/chart_writer.h"
#include "core/chart/edits/state_edits.h"
#include "core/chart/edits/transition_edits.h"
#include "core/drawing/edits/layout_edits.h"
#include "core/layout/auto_layout.h"
#include "core/layout/note_subjects.h"
#include "core/layout/partial_layout.h"
#include "tests/core/drawing/drawing_faults.h"
#include "tests/core/drawing/hand_placed.h"
#include "tests/support/charts.h"
#include "tests/support/suite.h"

#include <QDirIterator>

#include <algorithm>

using namespace statewick;
using namespace statewick::test;

class AutoLayoutTest : public QObject {
    Q_OBJECT

    using Faults = std::vector<std::string>;

    static Faults faultsIn(const Chart& chart) {
        const ChartIndex index(chart);
        return faultsOf(index, drawChart(index));
    }

    static Faults crossingsIn(const Chart& chart) {
        const ChartIndex index(chart);
        return crossingsOf(index, drawChart(index));
    }

private slots:
    void everyShippedChartIsDrawnClearly_data() {
        QTest::addColumn<QString>("path");
        for (const char* folder : {"resources/examples", "tests/fixtures", "tests/bench"}) {
            QDirIterator files(QString::fromStdString(sourcePath(folder)), {"*.fsm.json"}, QDir::Files,
                               QDirIterator::Subdirectories);
            while (files.hasNext()) {
                if (const QString path = files.next(); readChartFile(path.toStdString())) {
                    QTest::newRow(qPrintable(path.section('/', -2))) << path;
                }
            }
        }
    }

    void everyShippedChartIsDrawnClearly() {
        QFETCH(QString, path);
        const Chart chart = readChartFile(path.toStdString())->chart;
        if (!chart.layout.empty()) {
            QCOMPARE(faultsIn(chart), Faults());
            QCOMPARE(crossingsIn(chart), Faults());
        }
        Chart placed = withFreshLayout(chart);
        QCOMPARE(faultsIn(placed), Faults());
        QCOMPARE(crossingsIn(placed), Faults());
        QVERIFY(withMissingPlaced(placed) == placed);
        placed.layout = chart.layout;
        QVERIFY(placed == chart);
    }

    void generatedChartsAreDrawnClearly() {
        unsigned seed = 0;
        for (const int states : {10, 10, 16, 25, 60, 120, 200}) {
            const Chart placed = withFreshLayout(generatedChart(++seed, states, states * 3 / 2));
            QCOMPARE(faultsIn(placed), Faults());
            QCOMPARE(crossingsIn(placed), Faults());
        }
    }

    void longEdgesInAWideLevelGoRoundStates() {
        QCOMPARE(crossingsIn(withFreshLayout(generatedChart(2, 400, 500, true))), Faults());
    }

    void aChartWithNoLayoutIsStillDrawnWithoutOverlap() {
        for (unsigned seed = 1; seed <= 20; ++seed) {
            QCOMPARE(faultsIn(generatedChart(seed, 20, 30)), Faults());
        }
    }

    void theResultIsTheSameEachTimeAndSurvivesSaving() {
        const Chart placed = withFreshLayout(example("guard").chart);
        QVERIFY(withFreshLayout(placed) == placed);
        QVERIFY(readChart(writeChart(placed))->chart.layout == placed.layout);
    }

    void aLongChainIsFoldedToFitAWindow() {
        Chart chain = example("quest-giver").chart;
        // Without its sticky note.
        chain.layout = {};
        const Drawing drawing = drawChart(ChartIndex(withFreshLayout(chain)));
        QVERIFY(drawing.bounds.width() <= 900 && drawing.bounds.height() <= 480);
    }

    void anExampleComesOutAboutAsWellAsByHand() {
        for (const char* name : {"robot", "antenna", "quest-giver"}) {
            const Drawing byHand = drawChart(ChartIndex(withMissingPlaced(example(name).chart)));
            const Drawing fresh = drawChart(ChartIndex(withFreshLayout(example(name).chart)));
            const auto areaOf = [](const Drawing& drawing) {
                return drawing.bounds.width() * drawing.bounds.height();
            };
            const LineTotals before = totalsOf(byHand);
            const LineTotals after = totalsOf(fresh);
            QVERIFY2(after.crossings <= before.crossings, name);
            QVERIFY2(after.bends <= before.bends, name);
            // Quest giver's cards were widened by hand, which shortens every branch of its multi-from.
            QVERIFY2(after.length <= before.length * (name == std::string("quest-giver") ? 1.3 : 1), name);
            QVERIFY2(areaOf(fresh) <= areaOf(byHand) * 1.1, name);
        }
    }

    void twoCardsGrowToMeetThirtyEdgesStraight() {
        const Chart chart = readChartFile(sourcePath("tests/fixtures/drawing/thirty-edges.fsm.json"))->chart;
        const LineTotals totals = totalsOf(drawChart(ChartIndex(withFreshLayout(chart))));
        QCOMPARE(totals.crossings + totals.bends, 0);
    }

    void aNoteStaysBesideWhatItIsAbout() {
        for (unsigned seed = 1; seed <= 4; ++seed) {
            const ChartIndex index(handPlacedChart(seed, 12));
            const Drawing before = drawChart(index);
            Chart chart = index.chart();
            // One lies by a state, and the other names one from afar.
            const Rect& neighbour = before.states[4].box;
            const auto addNote = [&](const Id& id, Point corner, const char* text) {
                Placement note;
                note.width = 70;
                note.noteText = text;
                chart.layout.set(id, note);
                setOrigin(chart, id, corner);
            };
            addNote("near", {neighbour.left, neighbour.bottom + 4}, "Why?");
            addNote("naming", {-900, -900}, "Investigate 9 is slow.");
            const Drawing after = drawChart(ChartIndex(withFreshLayout(chart)));
            QCOMPARE(after.notes.at(0).id, "naming");
            QVERIFY(distanceBetween(after.notes[0].box, after.states[10].box) < 120);
            QVERIFY(distanceBetween(after.notes[1].box, after.states[4].box) < 120);
        }
    }

    void onlySoManyNotesAreMatchedWithTheStatesOfALargeChart() {
        Chart chart = generatedChart(1, 999, 0, true);
        for (int number = 0; number < 100; ++number) {
            Placement note;
            note.noteText = number < 60 ? "About nothing" : "About S7";
            chart.layout.set("note" + std::to_string(100 + number), note);
        }
        QCOMPARE(subjectsOfNotes(ChartIndex(chart)).size(), 0U);
        Placement first;
        first.noteText = "About S7";
        chart.layout.set("note100", first);
        QCOMPARE(subjectsOfNotes(ChartIndex(chart)).at("note100"), 8);
    }

    void whatIsPlacedStays() {
        const Chart placed = withFreshLayout(example("fishing").chart);
        State added;
        added.id = "new";
        added.name = "New";
        const ChartIndex grown(*addState(ChartIndex(placed), {}, added));
        Transition transition = transitionBetween(grown, {idOf(placed, "Hooked")}, "new");
        transition.id = "way";
        const Chart completed = withMissingPlaced(addTransition(grown.chart(), transition));
        std::vector<Id> changed = completed.layout.differences(placed.layout);
        std::ranges::sort(changed);
        QCOMPARE(changed, std::vector<Id>{"new"});
        QCOMPARE(faultsIn(completed), Faults());
    }

    void aFreshLayoutKeepsUnknownKeys() {
        const Chart chart =
            chartOf("`states`: [{`id`: `a`, `name`: `A`}], `layout`: {`a`: {`x`: 900, `y`: 9, `tint`: 3}}");
        const Placement placement = *withFreshLayout(chart).layout.find("a");
        QVERIFY(placement.x != 900);
        QCOMPARE(placement.unknown.size(), 1U);
    }

    void aFreshLayoutKeepsColoursAndNotesAndDropsBends() {
        const Chart chart = withFreshLayout(chartOf(R"(
            `states`: [{`id`: `a`, `name`: `A`}, {`id`: `p`, `name`: `P`, `states`: [{`name`: `X`}]}],
            `transitions`: [{`id`: `t`, `from`: `A`, `on`: `go`, `to`: `P`}],
            `layout`: {`a`: {`colour`: `red`}, `p`: {`collapsed`: true}, `n`: {`note`: `Why`, `x`: 9000, `y`: 0, `w`: 99},
                       `t`: {`bends`: [{`to`: `p`, `along`: 5, `across`: 500}]}})"));
        QCOMPARE(chart.layout.find("a")->colour, "red");
        QVERIFY(chart.layout.find("p")->isCollapsed);
        QVERIFY(!chart.layout.find("t"));
        const Drawing drawing = drawChart(ChartIndex(chart));
        QCOMPARE(drawing.notes.at(0).box.width(), 99);
        QVERIFY(drawing.bounds.width() < 600);
        QCOMPARE(faultsIn(chart), Faults());
    }

    void layingOutAPartLeavesTheRestWhereItIs() {
        const Chart chart = chartOf(R"(
            `states`: [{`id`: `a`, `name`: `A`}, {`id`: `b`, `name`: `B`}, {`id`: `c`, `name`: `C`}, {`id`: `d`, `name`: `D`}],
            `transitions`: [{`id`: `ab`, `from`: `A`, `on`: `go`, `to`: `B`}, {`from`: `B`, `on`: `go`, `to`: `C`},
                            {`id`: `cd`, `from`: `C`, `on`: `go`, `to`: `D`}],
            `layout`: {`a`: {`x`: 0, `y`: 0}, `b`: {`x`: 2000, `y`: 900}, `c`: {`x`: 150, `y`: 0}, `d`: {`x`: 150, `y`: 300},
                       `cd`: {`along`: 3, `across`: 40}})");
        const Chart placed = withFreshLayoutOf(chart, {"a", "b"});
        for (const char* other : {"c", "d", "cd"}) {
            QVERIFY(*placed.layout.find(other) == *chart.layout.find(other));
        }
        const Drawing drawing = drawChart(ChartIndex(placed));
        QVERIFY(manhattanDistance(drawing.states[1].origin, drawing.states[2].origin) < 300);
        QVERIFY(drawing.states[3].origin == (Point{150, 0}));
        QCOMPARE(faultsIn(placed), Faults());
        QCOMPARE(crossingsIn(placed), Faults());
    }

    void layingOutAnyPartChangesNoLogicAndLeavesNoOverlap() {
        for (unsigned seed = 1; seed <= 6; ++seed) {
            const ChartIndex index(generatedChart(seed, 14, 14));
            Chart placed =
                withFreshLayoutOf(index.chart(), {index.state(seed).id, index.state(2 * seed + 1).id});
            QCOMPARE(faultsIn(placed), Faults());
            placed.layout = index.chart().layout;
            QVERIFY(placed == index.chart());
        }
    }

    void aCancelledLayoutStops() {
        WorkProgress progress;
        const Chart chart = generatedChart(1, 300, 300);
        withFreshLayout(chart, &progress);
        QCOMPARE(progress.percent(), 100);
        progress.cancel();
        QVERIFY(withFreshLayout(chart, &progress).layout.empty());
        QCOMPARE(progress.percent(), 0);
    }

    void wideLevelsAreLaidOutInRows() {
        for (const int states : {1000, 50'000}) {
            const ChartIndex index(withFreshLayout(generatedChart(1, states, states, true)));
            const Drawing drawing = drawChart(index);
            QCOMPARE(faultsOf(index, drawing), Faults());
            QVERIFY(drawing.bounds.width() < 4 * drawing.bounds.height());
            QVERIFY(drawing.bounds.height() < drawing.bounds.width());
        }
    }

    void wrongChartsAreDrawnToo() {
        const std::string huge(200'000, 'w');
        const Chart chart = chartOf(R"(
            `states`: [{`name`: `A`, `initial`: `Nobody`}, {`name`: `A`}, {`name`: `)" +
                                    huge + R"(`},
                       {`name`: `End`, `kind`: `final`, `states`: [{`name`: `B`}]}, {`name`: ``}],
            `transitions`: [{`from`: `A`, `to`: `Nowhere`}, {`from`: [], `to`: `B`}, {`from`: []},
                            {`from`: [`*`, `B`, `B`], `to`: `*`}, {`from`: `B/*`}, {`from`: `Gone/*`, `pop`: true},
                            {`from`: `End`, `to`: [`End`, `B`], `if`: `)" +
                                    huge + "`}]");
        const Chart placed = withFreshLayout(chart);
        QCOMPARE(faultsIn(placed), Faults());
        QVERIFY(drawChart(ChartIndex(placed)).bounds.width() < 2000);
    }

    void theDeepestAndFarthestChartIsDrawn() {
        std::string states = "{`name`: `Leaf`}";
        std::string layout;
        for (int level = 1; level < 64; ++level) {
            const std::string name = "`L" + std::to_string(level) + '`';
            states = std::string("{`id`: ")
                         .append(name)
                         .append(", `name`: ")
                         .append(name)
                         .append(", `states`: [")
                         .append(states)
                         .append("]}");
            layout.append(level > 1 ? ", " : "")
                .append(name)
                .append(": {`x`: 16000000, `y`: -16000000, `w`: 16000000}");
        }
        const Chart chart = chartOf("`states`: [" + states + ", {`name`: `Near`}], `layout`: {" + layout +
                                    "}, `transitions`: [{`from`: `Leaf`, `to`: `Near`}]");
        QCOMPARE(faultsIn(withMissingPlaced(chart)), Faults());
        QCOMPARE(faultsIn(withFreshLayout(chart)), Faults());
    }
};

STATEWICK_SUITE(AutoLayoutTest)
#include "auto_layout_test.moc"
