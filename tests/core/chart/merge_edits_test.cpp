#include "core/base/text.h"
#include "core/chart/edits/merge_edits.h"
#include "tests/support/charts.h"
#include "tests/support/suite.h"

using namespace statewick;
using namespace statewick::test;

class MergeEditsTest : public QObject {
    Q_OBJECT

    static constexpr const char* fromA = "{`id`: `a`, `from`: `A`, `on`: `go`, `to`: `Z`}";
    static constexpr const char* fromB = "{`id`: `b`, `from`: `B`, `on`: `go`, `to`: `P/Z`}";

    static ChartIndex indexWith(const std::vector<std::string>& transitions) {
        return ChartIndex(
            chartOf("`states`: [{`name`: `A`}, {`name`: `B`}, {`name`: `P`, `states`: [{`name`: "
                    "`Z`}]}], `transitions`: [" +
                    join(transitions, ",") + "]"));
    }

    /// The sources of each transition after `a` and `b` are merged, or the refusal.
    static std::string merged(const std::vector<std::string>& transitions) {
        const Result<Chart> chart = mergeTransitions(indexWith(transitions), {"a", "b"});
        if (!chart) {
            return chart.error().message;
        }
        std::vector<std::string> sources;
        for (const Shared<Transition>& transition : *chart->transitions) {
            sources.push_back(join(transition->from, "+"));
        }
        return join(sources, " ");
    }

private slots:
    void theMergedOneGoesWhereEverySourceKeepsItsPriority() {
        QCOMPARE(merged({fromA, "{`from`: `A`, `on`: `go`}", fromB}), "A+B A");
        QCOMPARE(merged({fromA, "{`from`: `B`, `on`: `go.fast`}", fromB}), "B A+B");
        QCOMPARE(merged({fromA, "{`from`: [`A`, `B`], `on`: `other`}", fromB}), "A+B A+B");
        QCOMPARE(merged({fromA, "{`from`: `A`, `on`: `go`}", "{`from`: `B`, `on`: `go`}", fromB}), "B A+B A");
    }

    void aMergeThatWouldChangePriorityIsRefused() {
        const std::string refusal =
            "merging would change which transition 'A' or 'B' tries first; change their "
            "priorities, or keep them apart";
        QCOMPARE(merged({fromA, "{`from`: [`A`, `B`], `on`: `*`}", fromB}), refusal);
        QCOMPARE(
            merged({fromA, "{`from`: [`A`, `P`], `on`: `go`}", "{`from`: [`P`, `B`], `on`: `go`}", fromB}),
            refusal);
    }

    void transitionsThatDifferAreRefused() {
        const std::pair<const char*, const char*> cases[] = {
            {"{`id`: `b`, `from`: `B`, `on`: `go`, `to`: `A`}", "these transitions lead to different states"},
            {"{`id`: `b`, `from`: `B`, `on`: `go`, `to`: `Z`, `push`: true}",
             "these transitions have different"},
            {"{`id`: `b`, `from`: `*`, `on`: `go`, `to`: `Z`}", "a transition from Any"},
            {"{`id`: `b`, `from`: `A`, `on`: `go`, `to`: `Z`}", "two of these leave 'A'"}};
        for (const auto& [other, start] : cases) {
            QVERIFY2(merged({fromA, other}).starts_with(start), other);
        }
    }

    void notesAndTheInternalFlagSurvive() {
        const ChartIndex index =
            indexWith({"{`id`: `a`, `from`: `A`, `on`: `go`, `to`: `Z`, `note`: `one`}",
                       "{`id`: `b`, `from`: `P`, `on`: `go`, `to`: `Z`, `internal`: true, `note`: `two`}"});
        const Transition both = *mergeTransitions(index, {"a", "b"})->transitions->front();
        QVERIFY(both.internal);
        QCOMPARE(both.note, "From A: one\nFrom P: two");
    }

    void anInternalPopFromAParentStaysInternal() {
        const ChartIndex index =
            indexWith({"{`id`: `a`, `from`: `A`, `on`: `go`, `pop`: true}",
                       "{`id`: `b`, `from`: `P`, `on`: `go`, `pop`: true, `internal`: true}"});
        QVERIFY(mergeTransitions(index, {"a", "b"})->transitions->front()->internal);
    }

    void splittingKeepsThePlaceInTheListAndMergingUndoesIt() {
        const ChartIndex whole =
            indexWith({"{`from`: `B`}", "{`id`: `a`, `from`: [`A`, `B`], `to`: `Z`}", "{`from`: `A`}"});
        const ChartIndex split(*splitTransition(whole, "a"));
        QCOMPARE(split.chart().transitions->size(), std::size_t{4});
        QCOMPARE(split.chart().transitions->at(2)->from, References{"B"});
        QVERIFY(*mergeTransitions(split, transitionsLike(split, "a")) == whole.chart());
    }
};

STATEWICK_SUITE(MergeEditsTest)
#include "merge_edits_test.moc"
