#include "core/chart/handling_matrix.h"
#include "tests/support/charts.h"
#include "tests/support/suite.h"

using namespace statewick;
using namespace statewick::test;

class HandlingMatrixTest : public QObject {
    Q_OBJECT

    static Chart chartWith(const std::string& transitions) {
        return chartOf("`events`: [`go`, `attack.heavy`], `states`: [{`name`: `P`, `states`: [{`name`: `A`}, "
                       "{`name`: `B`}]},"
                       "{`name`: `C`}, {`name`: `End`, `kind`: `final`}], `transitions`: [" +
                       transitions + "]");
    }

    /// Each handler's place in the list, with ^ if it is a parent's and * if it is a wildcard.
    static std::string tried(const Chart& chart, const std::string& state, const MatrixColumn& column) {
        const ChartIndex index(chart);
        std::string text;
        for (const MatrixHandler& handler :
             HandlingMatrix(index, {}).handlers(index, index.resolve(state), column)) {
            constexpr const char* marks[] = {"", "^", "*"};
            text += (text.empty() ? "" : " ") + std::to_string(handler.position) +
                    marks[static_cast<int>(handler.origin)];
        }
        return text;
    }
    static MatrixColumn on(const std::string& event) { return {MatrixColumn::Kind::Event, event}; }

private slots:
    void innerHandlersComeFirstAndASureOneEndsTheList() {
        const Chart chart =
            chartWith("{`from`: `*`, `on`: `go`}, {`from`: `P`, `on`: `go`, `if`: `x`},"
                      "{`from`: `A`, `on`: `go`, `if`: `y`}, {`from`: [`B`, `C`], `on`: `go`}");
        QCOMPARE(tried(chart, "A", on("go")), "2 1^ 0*");
        QCOMPARE(tried(chart, "B", on("go")), "3");
        QCOMPARE(tried(chart, "P", on("go")), "1 0*");
        QCOMPARE(tried(chart, "A", on("attack.heavy")), "");
        QCOMPARE(tried(chart, "End", on("go")), "");
    }

    void interruptsAreTriedFromTheOutsideIn() {
        const Chart chart =
            chartWith("{`from`: `A`, `on`: `go`}, {`from`: `P`, `on`: `go`, `if`: `x`, `first`: true},"
                      "{`from`: `*`, `on`: `go`, `if`: `y`, `first`: true},"
                      "{`from`: `*`, `on`: `go`, `if`: `z`, `first`: true}");
        QCOMPARE(tried(chart, "A", on("go")), "2* 3* 1^ 0");
    }

    void aWildcardSparesItsExceptionsItsTargetAndWhatIsOutside() {
        const Chart chart = chartWith("{`from`: `*`, `except`: `P`, `on`: `go`},"
                                      "{`from`: `P/*`, `on`: `attack.heavy`, `to`: `B`},"
                                      "{`from`: `*`, `on`: `@tick`, `to`: `B`, `reenter`: true}");
        QCOMPARE(tried(chart, "A", on("go")), "");
        QCOMPARE(tried(chart, "C", on("go")), "0*");
        QCOMPARE(tried(chart, "A", on("attack.heavy")), "1*");
        QCOMPARE(tried(chart, "B", on("attack.heavy")), "");
        QCOMPARE(tried(chart, "C", on("attack.heavy")), "");
        QCOMPARE(tried(chart, "B", on("@tick")), "2*");
    }

    void patternsCoverWhatTheyDoInARun() {
        const Chart chart =
            chartWith("{`from`: `A`, `on`: `attack`}, {`from`: `B`, `on`: `*`}, {`from`: `C`, `on`: `att`}");
        QCOMPARE(tried(chart, "A", on("attack.heavy")), "0");
        QCOMPARE(tried(chart, "B", on("go")), "1");
        QCOMPARE(tried(chart, "B", on("@tick")), "");
        QCOMPARE(tried(chart, "C", on("attack.heavy")), "");
    }

    void everyTransitionHasAColumn() {
        const Chart chart =
            chartWith("{`from`: `A`}, {`from`: `A`, `after`: `1s`}, {`from`: `P`, `after`: `2s`},"
                      "{`from`: `A`, `on`: [`attack`, `typo`, `*`, `@tick`]}");
        const MatrixColumn timer{MatrixColumn::Kind::Timer};
        const MatrixColumn eventless{MatrixColumn::Kind::Eventless};
        const std::vector expected{on("go"), on("attack.heavy"), on("shared"), on("typo"), on("@tick"),
                                   timer,    eventless};
        QVERIFY(HandlingMatrix(ChartIndex(chart), {"shared", "go"}).columns() == expected);
        QCOMPARE(tried(chart, "A", timer), "1 2^");
        QCOMPARE(tried(chart, "A", eventless), "0");
    }
};

STATEWICK_SUITE(HandlingMatrixTest)
#include "handling_matrix_test.moc"
