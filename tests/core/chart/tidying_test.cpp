#include "core/base/text.h"
#include "core/chart/edits/precedence.h"
#include "core/chart/edits/tidying.h"
#include "core/chart/edits/transition_cells.h"
#include "core/chart/edits/transition_edits.h"
#include "core/chart/label.h"
#include "core/compile/compile.h"
#include "core/import/any_file.h"
#include "tests/core/chart/run_record.h"
#include "tests/core/chart/tangled_chart.h"
#include "tests/support/charts.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

using namespace statewick;
using namespace statewick::test;

class TidyingTest : public QObject {
    Q_OBJECT

    static constexpr const char* flat = "{`name`: `A`}, {`name`: `B`}, {`name`: `C`}, {`name`: `Z`}";

    static Chart tidied(const Chart& chart) {
        const ChartIndex index(chart);
        return withMerges(index, tidyingMerges(index));
    }

    /// Each row is `sources: label > target`. Sources that a space separates get a transition each.
    static Chart drawn(const std::string& states, const std::string& rows) {
        Chart chart = chartOf("`states`: [" + states + "]");
        for (const std::string& row : split(rows, ';')) {
            const std::size_t colon = row.find(':');
            const std::size_t arrow = std::min(row.find('>'), row.size());
            for (const std::string& source : split(trimmed(row.substr(0, colon)), ' ')) {
                Transition transition = withLabel({}, row.substr(colon + 1, arrow - colon - 1));
                transition.id = fmt::format("t{}", chart.transitions->size());
                transition.from = split(source, '+');
                transition.to = arrow < row.size() ? References{row.substr(arrow + 2)} : References();
                chart = addTransition(chart, transition);
            }
        }
        return chart;
    }

    static QString rowsOf(const Chart& chart) {
        const ChartIndex index(chart);
        std::vector<std::string> rows;
        for (const Shared<Transition>& each : *chart.transitions) {
            rows.push_back(fmt::format("{}: {}{}{}{}", cellText(index, *each, TransitionCell::From),
                                       labelText(*each), each->to.empty() ? "" : " > ",
                                       cellText(index, *each, TransitionCell::To),
                                       each->reenter ? " again" : ""));
        }
        return QString::fromStdString(join(rows, "; "));
    }

private slots:
    void merges_data() {
        QTest::addColumn<QString>("states");
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        const auto row = [](const char* title, const QString& states, const char* before, const char* after) {
            QTest::newRow(title) << states << before << after;
        };
        const QString abcz = flat;
        const QString nested = "{`name`: `P`, `states`: [" + abcz + "]}, {`name`: `Out`}";
        row("two", abcz, "A B: go > Z", "A, B: go > Z");
        row("other labels", abcz, "A: go > Z; B: go [ok] > Z; C: run > Z",
            "A: go > Z; B: go [ok] > Z; C: run > Z");
        row("all but the target", abcz, "A B C: go > Z", "*: go > Z");
        row("the target too", abcz, "A B C Z: go > Z", "*: go > Z again");
        row("a multi-from", abcz, "A+B+C: go > Z", "*: go > Z");
        row("no target", abcz, "A B C: go / act()", "* except Z: go / act()");
        row("a final is an exception", abcz + ", {`name`: `End`, `kind`: `final`}", "A B C: go > Z",
            "* except End: go > Z");
        row("too many exceptions", abcz + ", {`name`: `D`}, {`name`: `E`}", "A B C: go > Z",
            "A, B, C: go > Z");
        row("timers", abcz, "A B C: after 1s > Z", "A, B, C: after 1s > Z");
        row("a rival in a source", abcz, "A B C: go [ok] > Z; B: go > A", "A, B, C: go [ok] > Z; B: go > A");
        row("a rival in the target", abcz, "A B C: go > Z; Z: go > A", "*: go > Z; Z: go > A");
        row("a rival moves up", abcz, "A: go [ok] > Z; A: go > B; B: go [x] > C; B: go [ok] > Z",
            "B: go [x] > C; A, B: go [ok] > Z; A: go > B");
        row("opposite priorities", abcz, "A: go [ok] > Z; A B: go [x] > C; B: go [ok] > Z",
            "B: go [x] > C; A, B: go [ok] > Z; A: go [x] > C");
        row("done takes @done", abcz, "A: @done > Z; A+B: done > C; B: @done > Z",
            "A: @done > Z; A, B: done > C; B: @done > Z");
        row("a source twice", abcz, "A A B: go > Z", "A, B: go > Z; A: go > Z");
        row("inside a parent", nested, "A B C: go > Z", "P/*: go > Z");
        row("out of a parent", nested, "A B C Z: go > Out", "P/*: go > Out");
        row("to the parent", nested, "A B C Z: go > P", "P/*: go > P again");
        row("a parent that is not left", nested, "A B C Out: go > Z", "A, B, C, Out: go > Z");
        row("a parent as a source", "{`name`: `P`, `states`: [{`name`: `X`}]}, " + abcz, "P A B C: go > Z",
            "P, A, B, C: go > Z");
        const QString regions =
            "{`name`: `P`, `kind`: `parallel`, `states`: [" + abcz + "]}, {`name`: `Out`}";
        row("out of regions", regions, "A B C Z: go > Out", "A, B, C, Z: go > Out");
        row("staying in regions", regions, "A B: go / act()", "A: go / act(); B: go / act()");
    }

    void merges() {
        QFETCH(QString, states);
        QFETCH(QString, before);
        QFETCH(QString, after);
        QCOMPARE(rowsOf(tidied(drawn(states.toStdString(), before.toStdString()))), after);
    }

    /// In a chart that includes this one, a wildcard would overtake the interrupts of the including state.
    void interruptsBecomeNoWildcard() {
        Chart chart = drawn(flat, "A B C: go > Z");
        for (Shared<Transition>& transition : chart.transitions.edit()) {
            transition.edit().first = true;
        }
        QCOMPARE(rowsOf(tidied(chart)), "A, B, C: go > Z");
    }

    void whatWouldBeLostKeepsTransitionsApart() {
        const Chart chart = chartOf(fmt::format("`states`: [{}], ", flat) + R"(`transitions`: [
            {`from`: `A`, `on`: `go`, `to`: `Z`}, {`from`: `B`, `on`: `go`, `to`: `Z`, `mine`: 1},
            {`id`: `c`, `from`: `C`, `on`: `go`, `to`: `Z`}, {`from`: `Z`, `on`: `go`, `to`: `Z`, `cost`: 2}],
            `layout`: {`c`: {`colour`: `red`}})");
        QVERIFY(tidied(chart) == chart);
    }

    void theMergedOneKeepsNotesAndColourAndIsPlacedAfresh() {
        const Chart chart = tidied(chartOf(fmt::format("`states`: [{}], ", flat) + R"(`transitions`: [
            {`id`: `a`, `from`: `A`, `on`: `go`, `to`: `Z`}, {`id`: `b`, `from`: `B`, `on`: `go`, `to`: `Z`, `note`: `Rare.`},
            {`id`: `c`, `from`: `C`, `on`: `run`, `to`: `Z`}],
            `layout`: {`a`: {`colour`: `red`, `along`: 5, `across`: 9}, `b`: {`colour`: `red`, `along`: 1},
                       `a@page`: {`along`: 2}, `c`: {`along`: 3}})"));
        QCOMPARE(chart.transitions->front()->note, "From B: Rare.");
        QCOMPARE(chart.layout.ids(), (std::vector<Id>{"a", "c"}));
        Placement onlyRed;
        onlyRed.colour = "red";
        QVERIFY(*chart.layout.find("a") == onlyRed);
    }

    void pastItsLimitOfWorkNothingMoreIsUnited() {
        const ChartIndex index(drawn(flat, "A B C: go > Z"));
        const std::vector<int> all{0, 1, 2};
        QCOMPARE(Precedence(index).uniteWherePossible(all), all);
        QCOMPARE(Precedence(index, 4).uniteWherePossible(all), (std::vector{0, 1}));
    }

    void anImportIsTidiedAndItsLossesFollow() {
        const Result<AnyChartFile> opened =
            readAnyChart("from,event,action,to\nA,go,,C\nB,go,a?.b = 1,C\n[*],,,A\n");
        QCOMPARE(rowsOf(opened->file.chart), "A, B: go > C");
        const Transition& merged = *opened->file.chart.transitions->front();
        QCOMPARE(opened->losses.size(), 1U);
        QVERIFY(opened->losses[0].element == Element::transition(merged.id));
        QVERIFY2(merged.note.starts_with("From B: Imported from line 3"), merged.note.c_str());
    }

    /// STATEWICK_SEEDS asks for a longer search.
    void theMachineStaysTheSame() {
        const int seeds = std::max(300, qEnvironmentVariableIntValue("STATEWICK_SEEDS"));
        std::size_t removed = 0;
        std::ptrdiff_t wildcards = 0;
        const auto wildcardsIn = [](const Chart& chart) {
            return std::ranges::count_if(*chart.transitions,
                                         [](const auto& each) { return isWildcard(*each); });
        };
        for (int seed = 0; seed < seeds; ++seed) {
            const Chart chart = tangledChart(seed);
            Compilation before = compileChart({chart});
            if (!before.canRun()) {
                continue;
            }
            const Chart tidy = tidied(chart);
            Compilation after = compileChart({tidy});
            const auto record = [seed](Compilation& compiled) {
                return recordOfRandomRun(std::make_shared<Program>(std::move(compiled.definition)), seed, 80);
            };
            if (!after.canRun() || record(before) != record(after) || tidied(tidy) != tidy) {
                QFAIL(qPrintable(QString("seed %1: %2").arg(seed).arg(rowsOf(tidy))));
            }
            removed += chart.transitions->size() - tidy.transitions->size();
            wildcards += wildcardsIn(tidy) - wildcardsIn(chart);
        }
        qInfo("%zu transitions were merged away, and %td wildcards made", removed, wildcards);
        QVERIFY(std::cmp_greater(removed, 10 * seeds));
        QVERIFY(wildcards > seeds / 5);
    }
};

STATEWICK_SUITE(TidyingTest)
#include "tidying_test.moc"
