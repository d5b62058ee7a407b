#include "core/check/check.h"
#include "core/check/quick_fixes.h"
#include "tests/support/case_files.h"
#include "tests/support/charts.h"
#include "tests/support/playing.h"
#include "tests/support/suite.h"

#include <algorithm>
#include <set>

using namespace statewick;
using namespace statewick::test;

class FixesTest : public QObject {
    Q_OBJECT

    std::set<ProblemCode> m_mendedCodes;

    static bool isSameProblem(const Problem& first, const Problem& second) {
        return first.code == second.code && first.message == second.message && first.where == second.where &&
               first.place.key == second.place.key;
    }

    static std::ptrdiff_t countAlike(const Compilation& checked, const Problem& problem) {
        return std::ranges::count_if(checked.problems,
                                     [&](const Problem& other) { return isSameProblem(other, problem); });
    }

    /// An error that was there before may have moved, or be worded for a new name.
    static void verifyNoNewError(const Compilation& before, const Compilation& after,
                                 const std::string& what) {
        for (const Problem& problem : after.problems) {
            const auto count = [&problem](const Compilation& checked) {
                return std::ranges::count(checked.problems, problem.code, &Problem::code);
            };
            QVERIFY2(problem.severity() != Severity::Error || count(after) <= count(before),
                     (what + " adds " + describe(problem)).c_str());
        }
    }

    void tryEveryFix(const std::string& path) {
        const ChartFile file = *readChartFile(path);
        const Compilation before = checkChart(file);
        const ChartIndex index(file.chart);
        for (const Problem& problem : before.problems) {
            for (const QuickFix& fix : quickFixesFor(problem, before, index)) {
                const std::string what = describe(problem) + ": " + fix.title;
                const Result<Chart> mended = fix.edit(index);
                QVERIFY2(mended, what.c_str());
                const Compilation after = checkChart({*mended, path});
                QVERIFY2(countAlike(after, problem) < countAlike(before, problem), what.c_str());
                verifyNoNewError(before, after, what);
                m_mendedCodes.insert(problem.code);
            }
        }
    }

    static std::vector<QuickFix> fixesOfFirst(const ChartIndex& index, ProblemCode code) {
        const Compilation checked = checkChart({index.chart()});
        const auto problem = std::ranges::find(checked.problems, code, &Problem::code);
        return problem == checked.problems.end() ? std::vector<QuickFix>()
                                                 : quickFixesFor(*problem, checked, index);
    }

private slots:
    void eachFixRemovesItsProblemAndAddsNoError_data() {
        QTest::addColumn<int>("index");
        int index = 0;
        for (const Case& each : casesIn("tests/fixtures/cases/checks")) {
            QTest::newRow(each.title.c_str()) << index++;
        }
    }

    void eachFixRemovesItsProblemAndAddsNoError() {
        QFETCH(int, index);
        const QTemporaryDir folder;
        tryEveryFix(casesIn("tests/fixtures/cases/checks")[index].writeInto(folder));
    }

    void everyCodeHasAFix() {
        for (const std::string& path : sourceFiles("tests/fixtures/broken", ".fsm.json")) {
            tryEveryFix(path);
        }
        QCOMPARE(m_mendedCodes.size(), Spelling<ProblemCode>::words.size());
    }

    void aProblemOfAnEarlierCheckHasNoFixes() {
        const Compilation earlier = checkChart({chartOf("`states`: [{`name`: `A`}, {`name`: `Gone`}]")});
        const auto unreachable =
            std::ranges::find(earlier.problems, ProblemCode::UnreachableState, &Problem::code);
        QVERIFY(unreachable != earlier.problems.end());
        const ChartIndex now(chartOf("`states`: [{`name`: `A`}]"));
        QVERIFY(quickFixesFor(*unreachable, checkChart({now.chart()}), now).empty());
    }

    void aFixRefusesAChartThatHasChanged() {
        const ChartIndex index(chartOf("`events`: [`a`, `b`], `states`: [{`name`: `A`, `kind`: `final`}]"));
        const QuickFix fix = fixesOfFirst(index, ProblemCode::Unused).at(0);
        const ChartIndex changed(*fix.edit(index));
        QVERIFY(!fix.edit(changed));
        const Compilation old = checkChart({index.chart()});
        QVERIFY(quickFixesFor(old.problems.back(), old, changed).empty());

        Chart moved = index.chart();
        Placement placement;
        placement.x = 40;
        moved.layout.set(idOf(moved, "A"), placement);
        QVERIFY(fix.edit(ChartIndex(moved))->layout == moved.layout);
    }

    void aChoiceGetsAnElseBackToWhereItCameFrom() {
        const ChartIndex index(chartOf(R"(`events`: [`go`], `variables`: [{`name`: `ok`, `type`: `bool`}],
            `states`: [{`name`: `A`}, {`name`: `Pick`, `kind`: `choice`}, {`name`: `B`}],
            `transitions`: [{`from`: `A`, `on`: `go`, `to`: `Pick`}, {`from`: `Pick`, `if`: `ok`, `to`: `B`}])"));
        const Chart mended = *fixesOfFirst(index, ProblemCode::ChoiceWithoutElse).at(0).edit(index);
        QCOMPARE(mended.transitions->back()->to, References{"A"});
        QVERIFY(!checkChart({mended}).has(Severity::Error));
    }

    void theHintAboutTwinsMergesItsOwnOrAll() {
        const ChartIndex index(
            chartOf(R"(`events`: [`a`, `b`], `states`: [{`name`: `A`}, {`name`: `B`}, {`name`: `C`}],
            `transitions`: [{`pairs`: [[`A`, `C`], [`B`, `C`], [`C`, `C`]], `on`: `a`},
                            {`pairs`: [[`A`, `A`], [`B`, `A`], [`C`, `A`]], `on`: `b`}])"));
        const std::vector<QuickFix> fixes = fixesOfFirst(index, ProblemCode::Untidy);
        QCOMPARE(fixes.at(0).edit(index)->transitions->size(), 4U);
        QCOMPARE(fixes.at(1).edit(index)->transitions->size(), 2U);
    }

    void aStateThatCodeTestsIsNotDeleted() {
        const ChartIndex index(chartOf("`states`: [{`name`: `A`, `leaveIf`: `in(B)`}, {`name`: `B`}]"));
        QVERIFY(!fixesOfFirst(index, ProblemCode::UnreachableState).at(1).edit(index));
    }
};

STATEWICK_SUITE(FixesTest)
#include "fixes_test.moc"
