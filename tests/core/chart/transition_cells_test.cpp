#include "core/chart/edits/transition_cells.h"
#include "tests/support/charts.h"
#include "tests/support/scratch_files.h"
#include "tests/support/suite.h"

using namespace statewick;
using namespace statewick::test;

class TransitionCellsTest : public QObject {
    Q_OBJECT

    using Cell = TransitionCell;

    static Chart sample() {
        return chartOf(
            "`states`: [{`name`: `P`, `states`: [{`name`: `A`}, {`name`: `B`}]}, {`name`: `C`},"
            "{`name`: `Idle (day), warm`}],"
            "`transitions`: [{`id`: `t`, `from`: `P/A`, `on`: `go`, `do`: [`x = 1`, `y = 2`], `to`: `C`}],"
            "`layout`: {`t`: {`along`: 40, `across`: 40}}");
    }
    static Chart typed(const Chart& chart, Cell cell, const std::string& text) {
        return *withCellText(ChartIndex(chart), "t", cell, text);
    }
    static Transition first(const Chart& chart) { return *chart.transitions->front(); }
    static std::string textOf(const Chart& chart, Cell cell) {
        return cellText(ChartIndex(chart), first(chart), cell);
    }

private slots:
    void retypingWhatACellShowsChangesNothing() {
        for (const std::string& path : sourceFiles("resources/examples", ".fsm.json")) {
            const ChartIndex index(readChartFile(path)->chart);
            for (const Shared<Transition>& transition : *index.chart().transitions) {
                for (const Cell cell : {Cell::From, Cell::Event, Cell::Guard, Cell::Action, Cell::To}) {
                    QVERIFY(*withCellText(index, transition->id, cell, cellText(index, *transition, cell)) ==
                            index.chart());
                }
            }
        }
        QCOMPARE(first(typed(sample(), Cell::Action, "x = 1; y = 2")).action, "x = 1\ny = 2");
    }

    void statesAreShownShortAndStoredInFull() {
        const Chart chart = typed(sample(), Cell::From, " B,A , B");
        QCOMPARE(first(chart).from, (References{"P/B", "P/A"}));
        QCOMPARE(textOf(chart, Cell::From), "B, A");
        QCOMPARE(first(typed(chart, Cell::To, "Nowhere")).to, References{"Nowhere"});
    }

    void anOddNameSurvivesAloneAndInAList() {
        const Chart alone = typed(sample(), Cell::From, "Idle (day), warm");
        QCOMPARE(first(alone).from, References{"Idle (day), warm"});
        const Chart listed = typed(alone, Cell::From, textOf(alone, Cell::From) + ", C");
        QCOMPARE(first(listed).from, (References{"Idle (day), warm", "C"}));
    }

    void bracketsInAListAreAPartOfTheName() {
        QCOMPARE(first(typed(sample(), Cell::From, "A, C (heavy)")).from, (References{"P/A", "C (heavy)"}));
    }

    void aWildcardIsAnInterruptWithExceptions() {
        const Chart chart = typed(sample(), Cell::From, "P/* except B");
        QCOMPARE(first(chart).from, References{"P/*"});
        QCOMPARE(first(chart).except, References{"P/B"});
        QVERIFY(first(chart).first);
        QCOMPARE(textOf(chart, Cell::From), "P/* except B");
        const Transition plain = first(typed(chart, Cell::From, "A"));
        QVERIFY(!plain.first && plain.except.empty());
    }

    void onlyAnEmptySourceIsRefused() {
        VERIFY_CONTAINS(withCellText(ChartIndex(sample()), "t", Cell::From, " ").error().message,
                        "needs a state");
        QVERIFY(first(typed(sample(), Cell::To, "")).to.empty());
        const Chart popping = typed(sample(), Cell::To, "pop");
        QVERIFY(first(popping).pop && first(popping).to.empty());
        QVERIFY(!first(typed(popping, Cell::To, "C")).pop);
    }

    void theEventCellTakesADelayOrAWholeLabel() {
        const Transition timed = first(typed(sample(), Cell::Event, "after 2s"));
        QVERIFY(timed.on.empty() && timed.after == "2s" && timed.action == "x = 1\ny = 2");
        const Transition whole = first(typed(sample(), Cell::Event, "hit, burn [hp > 0] / hp -= 1"));
        QCOMPARE(whole.on, (References{"hit", "burn"}));
        QVERIFY(whole.guard == "hp > 0" && whole.action == "hp -= 1");
    }

    void newEndsSetInternalAndDropTheOldRoute() {
        const Chart inward = typed(typed(sample(), Cell::From, "P"), Cell::To, "B");
        QVERIFY(first(inward).internal);
        QVERIFY(!inward.layout.find("t"));
        QVERIFY(!first(typed(inward, Cell::To, "C")).internal);
        QCOMPARE(typed(sample(), Cell::Guard, "true").layout.find("t")->along, 40);
    }

    void movedTransitionsKeepTheirOrder() {
        const Chart chart = chartOf(
            "`states`: [], `transitions`: [{`id`: `a`}, {`id`: `b`}, {`id`: `c`}, {`id`: `d`}, {`id`: `e`}]");
        const auto orderAfter = [&chart](const std::unordered_set<Id>& ids, int position) {
            const Chart moved = withTransitionsMoved(chart, ids, position);
            std::string order;
            for (const Shared<Transition>& transition : *moved.transitions) {
                order += transition->id;
            }
            return order;
        };
        QCOMPARE(orderAfter({"a", "e"}, 2), "baecd");
        QCOMPARE(orderAfter({"d", "b"}, 0), "bdace");
        QCOMPARE(orderAfter({"a"}, 9), "bcdea");
        QCOMPARE(orderAfter({"c"}, 3), "abcde");
    }
};

STATEWICK_SUITE(TransitionCellsTest)
#include "transition_cells_test.moc"
