#include "core/chart/chart_writer.h"
#include "core/drawing/drag_preview.h"
#include "core/drawing/edits/layout_edits.h"
#include "core/layout/auto_layout.h"
#include "tests/core/drawing/drawing_faults.h"
#include "tests/support/charts.h"
#include "tests/support/suite.h"

#include <algorithm>
#include <random>

using namespace statewick;
using namespace statewick::test;

/// The quick stand-ins for a whole drawing, and the lines that a designer has bent.
class DraftsTest : public QObject {
    Q_OBJECT

    using Faults = std::vector<std::string>;

    static Chart pairWith(const std::string& bends) {
        return chartOf(R"(
            `states`: [{`id`: `a`, `name`: `A`}, {`id`: `b`, `name`: `B`}],
            `transitions`: [{`id`: `t`, `from`: `A`, `on`: `go`, `to`: `B`}],
            `layout`: {`a`: {`x`: 0, `y`: 0}, `b`: {`x`: 600, `y`: 0},
                       `t`: {`along`: 0, `across`: 0, `bends`: [)" +
                       bends + "]}}");
    }

    static bool passesThrough(const LineShape& line, Point point) {
        return std::ranges::any_of(segmentsOf(line.points),
                                   [&](const Rect& segment) { return segment.contains(point); });
    }

private slots:
    void aLinePassesThroughItsBends() {
        std::minstd_rand random(3);
        const auto bend = [&](const char* end) {
            return std::string("{") + end +
                   ", `along`: " + std::to_string(static_cast<int>(random() % 900) - 450) +
                   ", `across`: " + std::to_string(50 + random() % 300) + '}';
        };
        for (int round = 0; round < 60; ++round) {
            const Chart chart =
                pairWith(bend("`to`: `b`") + ',' + bend("`to`: `b`") + ',' + bend("`from`: `a`"));
            const ChartIndex index(chart);
            const Drawing drawing = drawChart(index);
            QCOMPARE(faultsOf(index, drawing), Faults());
            QCOMPARE(crossingsOf(index, drawing), Faults());
            QCOMPARE(drawing.transitions[0].lines[0].bends.size(), 2U);
            for (const LineShape& line : drawing.transitions[0].lines) {
                QVERIFY(
                    std::ranges::all_of(line.bends, [&](Point point) { return passesThrough(line, point); }));
            }
            QVERIFY(readChart(writeChart(chart))->chart.layout == chart.layout);
        }
    }

    void everyFrozenLayoutKeyIsUnderstood() {
        const Chart chart = readChartFile(sourcePath("tests/fixtures/frozen/format-1.drawn.fsm.json"))->chart;
        for (const Id& id : chart.layout.ids()) {
            QVERIFY2(chart.layout.find(id)->unknown.empty(), id.c_str());
        }
        const ChartIndex index(chart);
        const Drawing whole = drawChart(index);
        QCOMPARE(whole.states[1].colour, "green");
        QVERIFY(whole.states[1].box == (Rect{0, 0, 120, 60}) && whole.states[2].isCollapsed);
        QCOMPARE(whole.notes.at(0).text.runs.at(1).text, "line");
        const Drawing page = drawChart(index, index.indexOf("p"));
        QCOMPARE(page.notes.at(0).id, "m");
        QVERIFY(page.transitions[0].labelArea().centre() == page.states[3].box.centre() + (Point{-120, 60}));
    }

    void bendsThatAreNotUnderstoodAreKept() {
        const Chart chart = pairWith("{`to`: `b`, `along`: 1, `across`: 2, `curve`: 3}");
        QVERIFY(chart.layout.find("t")->bends.empty());
        QVERIFY(writeChart(chart).find("curve") != std::string::npos);
    }

    void aNoteKeepsItsLinesAndGrowsToHoldThem() {
        const ChartIndex index(chartOf(R"(`states`: [{`id`: `a`, `name`: `A`}],
            `layout`: {`a`: {`x`: 0, `y`: 0}, `n`: {`x`: 5, `y`: 5, `h`: 10, `note`: `one\n\ntwo\nthree\nfour`}})"));
        const Drawing drawing = drawChart(index);
        const NoteShape& note = drawing.notes.at(0);
        QCOMPARE(note.text.runs.size(), 5U);
        QCOMPARE(note.text.runs[2].text, "two");
        QVERIFY(note.box.height() > note.text.size.height);
        QCOMPARE(faultsOf(index, drawing), Faults());
    }

    void aDraftHasTheCardsAndLabelsOfTheDrawingAndKeepsOldRoutes() {
        const ChartIndex before(withFreshLayout(generatedChart(4, 200, 300)));
        const Drawing old = drawChart(before);
        QVERIFY(draftChart(before, rootState, LabelDetail::Full, old).transitions == old.transitions);

        const ChartIndex after(withMoved(before, old, {old.states[9].id}, {11, 5}));
        const Drawing draft = draftChart(after, rootState, LabelDetail::Full, old);
        const Drawing drawing = drawChart(after);
        QVERIFY(draft.states == drawing.states);
        for (std::size_t position = 0; position < draft.transitions.size(); ++position) {
            QVERIFY(draft.transitions[position].labels == drawing.transitions[position].labels);
        }
        QCOMPARE(faultsOf(after, draft), Faults());
        QCOMPARE(faultsOf(after, draftChart(after, rootState, LabelDetail::Full, {})), Faults());
    }

    void aLabelThatLosesItsPlaceDoesNotGoBehindItsSource() {
        const auto offMiddle = [](const std::string& label, const std::string& parentKeys, int along) {
            const ChartIndex index(
                chartOf("`states`: [{`id`: `a`, `name`: `A`}, {`id`: `p`, `name`: `P`, `states`: [{`id`: "
                        "`x`, `name`: `X`, `entry`: `1`}]}],"
                        "`transitions`: [{`id`: `t`, `from`: `A`, `on`: `go`, `if`: `" +
                        label +
                        "`, `to`: `P`}],"
                        "`layout`: {`a`: {`x`: 0, `y`: 0}, `p`: {`x`: 0, `y`: 121, `h`: 500" +
                        parentKeys +
                        "},"
                        "`x`: {`x`: 16, `y`: 52}, `t`: {`across`: 0, `along`: " +
                        std::to_string(along) + "}}"));
            const Drawing drawing = arrangeChart(index);
            const Rect gap = Rect::between({0, drawing.states[1].box.bottom}, drawing.states[2].box.corner());
            return drawing.transitions[0].labelArea().centre().y - gap.centre().y;
        };
        QVERIFY(std::abs(offMiddle("", "", -116)) < 6);
        QCOMPARE(offMiddle("", ", `collapsed`: true", -116), 0);
        QCOMPARE(offMiddle("first and second and third and fourth and fifth and sixth and seventh", "", -160),
                 0);
    }

    void aSearchByAreaFindsWhatLookingAtEverythingDoes() {
        std::minstd_rand random(8);
        const ChartIndex index(withFreshLayout(generatedChart(5, 150, 220)));
        const Drawing before = drawChart(index);
        DragPreview preview(index, before);
        const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
        const auto anywhere = [&] {
            return Point{below(before.bounds.width()), below(before.bounds.height())};
        };
        for (int round = 0; round < 60; ++round) {
            const std::unordered_set<Id> ids{before.states[1 + below(index.tree().size() - 1)].id};
            const Point shift = anywhere() - before.bounds.centre();
            preview.show(withMoved(index, before, ids, shift).layout, ids);
            const Drawing& shown = preview.drawing();
            const Rect area = Rect::between(anywhere(), anywhere());
            std::vector<int> states;
            for (StateIndex state = 1; state < index.tree().size(); ++state) {
                if (shown.states[state].box.overlaps(area)) {
                    states.push_back(state);
                }
            }
            std::vector<int> transitions;
            for (int transition = 0; transition < std::ssize(shown.transitions); ++transition) {
                if (shown.transitions[transition].extent.overlaps(area)) {
                    transitions.push_back(transition);
                }
            }
            QCOMPARE(shown.statesIn(area), states);
            QCOMPARE(shown.transitionsIn(area), transitions);
        }
    }

    void aPreviewMovesOnlyWhatIsDraggedAndLeavesNoTrace() {
        const ChartIndex index(withFreshLayout(example("guard").chart));
        const Drawing before = drawChart(index);
        DragPreview preview(index, before);
        const Point shift{400, 300};
        for (StateIndex dragged = 1; dragged < index.tree().size(); ++dragged) {
            const std::unordered_set<Id> ids{before.states[dragged].id};
            const Rect repainted = preview.show(withMoved(index, before, ids, shift).layout, ids);
            for (StateIndex state = 1; state < index.tree().size(); ++state) {
                const Point moved = index.tree().isAtOrInside(state, dragged) ? shift : Point();
                QVERIFY(preview.drawing().states[state].box == before.states[state].box.moved(moved));
            }
            for (std::size_t position = 0; position < before.transitions.size(); ++position) {
                const TransitionShape& shown = preview.drawing().transitions[position];
                QVERIFY(shown == before.transitions[position] || repainted.contains(shown.extent));
            }
            const auto isLoose = [](const std::string& fault) { return fault.starts_with("a "); };
            QVERIFY(std::ranges::none_of(faultsOf(index, preview.drawing()), isLoose));
        }
        preview.show(index.chart().layout, {});
        QVERIFY(preview.drawing().states == before.states);
        QVERIFY(preview.drawing().transitions == before.transitions);
    }
};

STATEWICK_SUITE(DraftsTest)
#include "drafts_test.moc"
