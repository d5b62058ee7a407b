#include "core/chart/edits/state_edits.h"
#include "core/chart/edits/transition_edits.h"
#include "tests/support/charts.h"
#include "tests/support/suite.h"

using namespace statewick;
using namespace statewick::test;

class TransitionEditsTest : public QObject {
    Q_OBJECT

    const ChartIndex m_index{
        chartOf("`states`: [{`name`: `P`, `id`: `p`, `states`: [{`name`: `A`, `id`: `a`}, {`name`: `B`, "
                "`id`: `inner`},"
                "  {`name`: `H`, `kind`: `history`, `default`: `B`, `id`: `h`}]}, {`name`: `B`, `id`: `b`}],"
                "`transitions`: [{`from`: `A`, `id`: `one`}, {`from`: `P/*`, `id`: `any`}, {`from`: [`B`, "
                "`P/A`], `id`: `two`}]")};

private slots:
    void anEdgeIsInternalOnlyFromAParentToItsChild() {
        const Transition inward = transitionBetween(m_index, {"p"}, "a");
        QVERIFY(inward.internal);
        QCOMPARE(inward.to, References{"P/A"});
        QVERIFY(!transitionBetween(m_index, {"a", "b"}, "p").internal);
        QVERIFY(transitionBetween(m_index, {"a"}, std::nullopt).to.empty());
    }

    void aNewWildcardIsAnInterrupt() {
        QCOMPARE(wildcardTransition(m_index, "p", "b").from, References{"P/*"});
        QCOMPARE(wildcardTransition(m_index, "", "b").from, References{"*"});
        QVERIFY(wildcardTransition(m_index, "", "b").first);
    }

    void aSourceIsAddedOnceAndNeverToAWildcard() {
        QCOMPARE(addSource(m_index, "one", "b").transitions->front()->from, (References{"A", "B"}));
        QVERIFY(addSource(m_index, "one", "a") == m_index.chart());
        QVERIFY(addSource(m_index, "any", "b") == m_index.chart());
    }

    void priorityIsAmongThoseThatShareASource() {
        QCOMPARE(positionsSharingASource(m_index, "two"), (std::vector{0, 2}));
        const ChartIndex reordered(reorderTransition(m_index, "one", 99));
        QCOMPARE(reordered.positionOf("one"), 2);
        QCOMPARE(reordered.positionOf("any"), 0);
    }

    void addingPutsItLastAndUpdatingKeepsItsPlace() {
        Transition added = transitionBetween(m_index, {"b"}, "b");
        const ChartIndex index(addTransition(m_index.chart(), added));
        added.guard = "ok";
        QVERIFY(*updateTransition(index, added).transitions->at(3) == added);
    }

    void aHistorysDefaultFollowsItsOwnStateAndNoNamesake() {
        const auto defaultAfterRenaming = [this](const Id& id) {
            return ChartIndex(*renameState(m_index, id, "New")).findState("h")->historyDefault;
        };
        QCOMPARE(defaultAfterRenaming("inner"), References{"P/New"});
        QCOMPARE(defaultAfterRenaming("b"), References{"B"});
    }
};

STATEWICK_SUITE(TransitionEditsTest)
#include "transition_edits_test.moc"
