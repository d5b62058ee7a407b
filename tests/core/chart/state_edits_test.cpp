#include "core/chart/chart_writer.h"
#include "core/chart/edits/state_edits.h"
#include "tests/support/charts.h"
#include "tests/support/suite.h"

using namespace statewick;
using namespace statewick::test;

class StateEditsTest : public QObject {
    Q_OBJECT

    static Chart sample() {
        return chartOf(
            "`initial`: `Look`,"
            "`guards`: [{`name`: `g`, `is`: `in(Look) && Looks != 'Look'`}],"
            "`states`: [{`name`: `Calm`, `states`: [{`name`: `Patrol`}, {`name`: `Look`}]},"
            "           {`name`: `Fight`}, {`name`: `Boss`, `chart`: `boss.fsm.json`}],"
            "`transitions`: [{`from`: [`Patrol`, `Look`], `on`: `see`, `to`: `Fight`},"
            "  {`from`: `Calm/*`, `except`: [`Look`], `on`: `done.state.Calm`, `to`: `Boss/Slam`}]");
    }

    static const Transition& transition(const Chart& chart, int position) {
        return *(*chart.transitions)[position];
    }
    static std::string guard(const Chart& chart) { return chart.declared(DeclarationKind::Guard)[0].code; }

private slots:
    void renameChangesExactlyTheReferences() {
        const Chart chart = *renameState(ChartIndex(sample()), idOf(sample(), "Look"), "Look around");
        QCOMPARE(guard(chart), withQuotes("in(`Look around`) && Looks != 'Look'"));
        QCOMPARE(transition(chart, 0).from, (References{"Patrol", "Calm/Look around"}));
        QCOMPARE(transition(chart, 1).except, References{"Calm/Look around"});
        QCOMPARE(chart.root->initial, References{"Calm/Look around"});
    }

    void renameReachesWildcardsDoneEventsAndIncludedStates() {
        Chart chart = *renameState(ChartIndex(sample()), idOf(sample(), "Calm"), "Idle");
        chart = *renameState(ChartIndex(chart), idOf(chart, "Boss"), "Ogre");
        QCOMPARE(transition(chart, 1).from, References{"Idle/*"});
        QCOMPARE(transition(chart, 1).on, References{"done.state.Idle"});
        QCOMPARE(transition(chart, 1).to, References{"Ogre/Slam"});
    }

    void aFormerHistoryDoesNotStealTheStart() {
        const ChartIndex index(
            chartOf("`states`: [{`id`: `h`, `name`: `H`, `kind`: `history`}, {`name`: `A`}]"));
        QCOMPARE(setStateKind(index, "h", StateKind::Ordinary).root->initial, References{"A"});
        QCOMPARE(setStateKind(index, "h", StateKind::DeepHistory).root->initial, References{});
    }

    void addingANamesakeChangesNoMeaning() {
        State namesake;
        namesake.id = randomId();
        namesake.name = "Look";
        const Chart chart = *addState(ChartIndex(sample()), {}, namesake);
        QCOMPARE(guard(chart), std::string("in(Calm/Look) && Looks != 'Look'"));
        QCOMPARE(transition(chart, 0).from, (References{"Patrol", "Calm/Look"}));
        QCOMPARE(chart.root->initial, References{"Calm/Look"});
    }

    void aDeletedStateIsNotReplacedInCodeByANamesake() {
        const Chart chart = chartOf("`states`: [{`name`: `Idle`}, {`name`: `Combat`, `leaveIf`: `in(Idle)`, "
                                    "`states`: [{`name`: `Idle`}]}]");
        const ChartIndex after(removeElements(ChartIndex(chart), {idOf(chart, "Idle")}));
        QCOMPARE(after.state(after.resolve("Combat")).leaveIf, withQuotes("in(`/Idle`)"));
        QCOMPARE(after.resolve("/Idle"), noState);
    }

    void aTakenNameIsCountedOn() {
        const ChartIndex index(
            chartOf("`states`: [{`name`: `Wave`}, {`name`: `Wave 2`}, {`name`: `R2`}, {`name`: `7`}]"));
        QCOMPARE(freeStateName(index, {}, "Wave 2"), "Wave 3");
        QCOMPARE(freeStateName(index, {}, "R2"), "R2 2");
        QCOMPARE(freeStateName(index, {}, "7"), "7 2");
    }

    void edgeGoesOnlyWithItsLastSource() {
        Chart chart = removeElements(ChartIndex(sample()), {idOf(sample(), "Look")});
        QCOMPARE(transition(chart, 0).from, References{"Patrol"});
        QVERIFY(transition(chart, 1).except.empty());
        QVERIFY(chart.root->initial.empty());
        chart = removeElements(ChartIndex(chart), {idOf(chart, "Patrol")});
        QCOMPARE(chart.transitions->size(), std::size_t{1});
        QCOMPARE(transition(chart, 0).from, References{"Calm/*"});
    }

    void movingAStateOutDropsItAsInitial() {
        Chart chart = makeInitial(ChartIndex(sample()), idOf(sample(), "Look"));
        chart = *moveState(ChartIndex(chart), idOf(chart, "Look"), idOf(chart, "Fight"));
        QVERIFY(ChartIndex(chart).findState(idOf(chart, "Calm"))->initial.empty());
        QCOMPARE(transition(readChart(writeChart(chart))->chart, 0).from,
                 (References{"Calm/Patrol", "Fight/Look"}));
    }

    void nestingTheFirstStateKeepsItTheStart() {
        const Chart flat = chartOf("`states`: [{`name`: `Idle`}, {`name`: `Chase`}, {`name`: `Body`}]");
        const auto nestedIn = [&](const char* parent) {
            return *moveState(ChartIndex(flat), idOf(flat, "Idle"), idOf(flat, parent));
        };
        QCOMPARE(nestedIn("Body").root->initial, References{"Body/Idle"});
        QVERIFY(nestedIn("Chase").root->initial.empty());
    }

    void reorderingKeepsTheInitialState() {
        const Chart chart = reorderState(ChartIndex(sample()), idOf(sample(), "Look"), 0);
        const State calm = *ChartIndex(chart).findState(idOf(chart, "Calm"));
        QCOMPARE(calm.children[0]->name, std::string("Look"));
        QCOMPARE(calm.initial, References{"Calm/Patrol"});
    }

    void impossibleEditsAreRefused() {
        const ChartIndex index(sample());
        QVERIFY(!renameState(index, idOf(sample(), "Look"), "Patrol"));
        QVERIFY(!renameState(index, idOf(sample(), "Look"), "a/b"));
        QVERIFY(!renameState(index, idOf(sample(), "Look"), " "));
        QVERIFY(!moveState(index, idOf(sample(), "Calm"), idOf(sample(), "Look")));
        QVERIFY(!moveState(index, idOf(sample(), "Calm"), idOf(sample(), "Boss")));
    }
};

STATEWICK_SUITE(StateEditsTest)
#include "state_edits_test.moc"
