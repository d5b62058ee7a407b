#include "core/base/text.h"
#include "core/chart/edits/declaration_edits.h"
#include "core/chart/edits/extraction.h"
#include "core/chart/usages.h"
#include "tests/support/charts.h"
#include "tests/support/suite.h"

using namespace statewick;
using namespace statewick::test;

class RefactoringTest : public QObject {
    Q_OBJECT

    static std::vector<std::string> allCode(const Chart& chart) {
        std::vector<std::string> texts;
        visitCode(ChartIndex(chart),
                  [&texts](const Place&, const std::string& code, CodeKind) { texts.push_back(code); });
        return texts;
    }

    static Result<Chart> withFirstParamCalled(const Chart& chart, const std::string& name) {
        Declaration event = chart.declared(DeclarationKind::Event).front();
        event.params.front().name = name;
        return updateDeclaration(chart, DeclarationKind::Event, 0, event);
    }

    static std::string usageKeys(const ChartIndex& index, const Element& element) {
        std::vector<std::string> keys;
        for (const Place& place : findUsages(index, element)) {
            keys.push_back(place.key + (place.offset ? std::to_string(*place.offset) : ""));
        }
        return join(keys, " ");
    }

private slots:
    void renamingAParamChangesExactlyItsUses() {
        const Chart chart = chartOf(R"(`variables`: [{`name`: `x`, `type`: `int`}],
            `events`: [{`name`: `hit`, `params`: [{`name`: `x`, `type`: `int`}, {`name`: `xx`, `type`: `int`}]}],
            `guards`: [{`name`: `hard`, `is`: `event.x > event.xx`}],
            `states`: [{`name`: `A`, `entry`: `raise hit(xx: x, x: event . x); log 'event.x'`}])");
        QCOMPARE(
            allCode(*withFirstParamCalled(chart, "force")),
            (References{"raise hit(xx: x, force: event . force); log 'event.x'", "event.force > event.xx"}));
        for (const char* refused : {"xx", "sender", "two words", ""}) {
            QVERIFY2(!withFirstParamCalled(chart, refused), refused);
        }
    }

    void anotherEventsParamOfTheSameNameKeepsItsUses() {
        const Chart chart = chartOf(R"(
            `events`: [{`name`: `hit`, `params`: [{`name`: `x`, `type`: `int`}]}, {`name`: `heal`, `params`: [{`name`: `x`, `type`: `int`}]}],
            `states`: [{`name`: `A`}],
            `transitions`: [{`from`: `A`, `on`: `hit`, `do`: `send heal(x: event.x)`}, {`from`: `A`, `on`: `heal`, `do`: `send hit(x: event.x)`}])");
        QCOMPARE(allCode(*withFirstParamCalled(chart, "y")),
                 (References{"send heal(x: event.y)", "send hit(y: event.x)"}));
    }

    void anEventOfAnotherFileKeepsItsParam() {
        const Chart chart = chartOf(R"(`uses`: [`healing.fsm.json`], `states`: [{`name`: `A`}],
            `events`: [{`name`: `hit`, `params`: [{`name`: `x`, `type`: `int`}]}],
            `transitions`: [{`from`: `A`, `on`: `hit`, `do`: `log event.x`}, {`from`: `A`, `on`: `heal`, `do`: `log event.x`}])");
        QCOMPARE(allCode(*withFirstParamCalled(chart, "y")), (References{"log event.y", "log event.x"}));
    }

    void findsUsagesOfEachKind() {
        const ChartIndex index(
            chartOf(R"(`variables`: [{`name`: `hp`, `type`: `int`}], `events`: [`go.left`, `hp`],
            `states`: [{`name`: `P`, `initial`: `B`, `states`: [{`name`: `A`, `entry`: `hp = hp; send go.left; log 'hp'`}, {`name`: `B`}]}],
            `transitions`: [{`from`: [`A`, `B`], `on`: `go`, `if`: `in(P/B)`, `to`: `B`}, {`from`: `P/*`, `except`: [`B`], `on`: [`hp`, `done.state.P`]}],
            `rules`: [{`handled`: `go.left`, `while`: `hp > 0`}])"));
        QCOMPARE(usageKeys(index, Element::state(idOf(index.chart(), "B"))), "initial from to except if3");
        QCOMPARE(usageKeys(index, Element::state(idOf(index.chart(), "P"))), "from on");
        QCOMPARE(usageKeys(index, Element::declaration(DeclarationKind::Variable, 0)),
                 "entry0 entry5 while0");
        QCOMPARE(usageKeys(index, Element::declaration(DeclarationKind::Event, 0)), "on handled entry14");
        QCOMPARE(usageKeys(index, Element::declaration(DeclarationKind::Event, 1)), "on");
    }

    void aGuardReplacesOnlyWhatMeansTheSame() {
        const ChartIndex index(chartOf(R"(`states`: [{`name`: `A`, `entry`: `if hp>3 { log 'hp > 3' }`}],
            `transitions`: [{`id`: `t`, `from`: `A`, `if`: `ok and hp > 3`}, {`from`: `A`, `if`: `not(hp > 3)`},
                            {`from`: `A`, `if`: `1 + hp > 3 or hp > 3 * 2 or hp > 3.0 or hp > 30`}])"));
        const Extraction extraction{{Element::transition("t"), "if"}, "hp > 3"};
        QCOMPARE(countElsewhere(index, extraction), 2);
        const std::string untouched = "1 + hp > 3 or hp > 3 * 2 or hp > 3.0 or hp > 30";
        QCOMPARE(allCode(*withExtracted(index, extraction, "fit", true)),
                 (References{"if fit { log 'hp > 3' }", "ok and fit", "not(fit)", untouched, "hp > 3"}));
        QCOMPARE(allCode(*withExtracted(index, extraction, "fit", false))[2], "not(hp > 3)");
        QVERIFY(!withExtracted(index, extraction, "not", true));
    }

    void anActionReplacesWholeStatements() {
        const ChartIndex index(
            chartOf(R"(`states`: [{`id`: `a`, `name`: `A`, `entry`: [`n = 1`, `f()`, `g()`],
            `exit`: `if ok { n = 1; f() }`, `tick`: `n = 1; f(2)`}])"));
        const Extraction extraction{{Element::state("a"), "entry"}, "n = 1\nf()", CodeKind::Block};
        QCOMPARE(allCode(*withExtracted(index, extraction, "reset", true)),
                 (References{"reset()\ng()", "if ok { reset() }", "n = 1; f(2)", "n = 1\nf()"}));
    }

    void whatIsAssignedOrCalledIsNoCondition() {
        QCOMPARE(findPiece("ok = ok; ok", CodeKind::Block, {{}, "ok"}), (std::vector<Span>{{5, 7}}));
    }
};

STATEWICK_SUITE(RefactoringTest)
#include "refactoring_test.moc"
