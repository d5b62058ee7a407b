#include "core/base/text.h"
#include "core/chart/chart_writer.h"
#include "core/chart/edits/state_edits.h"
#include "core/compare/chart_merge.h"
#include "core/compare/conflict_markers.h"
#include "core/compare/differences.h"
#include "core/compile/compile.h"
#include "tests/core/compare/random_edits.h"
#include "tests/support/charts.h"
#include "tests/support/damage.h"
#include "tests/support/scratch_files.h"
#include "tests/support/suite.h"

using namespace statewick;
using namespace statewick::test;

class ChartMergeTest : public QObject {
    Q_OBJECT

    using Texts = std::vector<std::string>;
    using Replacements = std::vector<std::pair<std::string, std::string>>;

    const std::string m_base =
        "`name`: `Guard`, `enums`: [{`name`: `Mood`, `values`: [`calm`, `angry`]}],"
        "`variables`: [{`name`: `hp`, `value`: 5, `id`: `v`}], `constants`: [{`name`: `low`, `value`: 2}, "
        "{`name`: `far`, `value`: 9}],"
        "`variants`: [{`name`: `rookie`, `values`: {`low`: 3, `far`: 4}}], `events`: [`go`, {`name`: `hit`, "
        "`params`: [{`name`: `damage`, `type`: `int`}]}],"
        "`states`: [{`name`: `Idle`, `id`: `i`}, {`name`: `Walk`, `id`: `w`}, {`name`: `Run`, `id`: `r`}, "
        "{`name`: `Fight`, `id`: `f`, `states`: [{`name`: `Jab`, `id`: `j`}]}],"
        "`transitions`: [{`from`: `Idle`, `on`: `go`, `to`: `Walk`, `id`: `1`}, {`from`: `Walk`, `on`: `go`, "
        "`if`: `hp > low`, `to`: `Run`, `id`: `2`},"
        "{`from`: `Run`, `on`: `hit`, `do`: `hp -= event.damage`, `to`: `Fight`, `id`: `3`}], `rules`: "
        "[{`never`: `hp > 9`}], `layout`: {`i`: {`x`: 0, `y`: 0}, `n`: {`note`: `Hello`}}";

    Chart edited(const Replacements& replacements) const {
        std::string text = m_base;
        for (const auto& [from, to] : replacements) {
            text = replaced(text, from, to);
        }
        return chartOf(text);
    }

    ChartMerge mergeOf(const Replacements& ours, const Replacements& theirs) const {
        return {edited({}), edited(ours), edited(theirs), {}};
    }

    static std::pair<std::string, std::string> added(const std::string& transition) {
        return {"`id`: `3`}", "`id`: `3`}, " + transition};
    }

    static Texts titlesOf(const ChartMerge& merge) {
        Texts titles;
        std::ranges::transform(merge.conflicts(), std::back_inserter(titles), &Conflict::title);
        return titles;
    }

    static std::string savedForm(const ChartMerge& merge, Side side = Side::Ours) {
        return writeChart(*merge.result(std::vector(merge.conflicts().size(), side)));
    }

    static ChartMerge reopened(const std::string& text, const std::string& path = {}) {
        const ConflictedText sides = *splitAtConflictMarkers(text);
        return {readChart(*sides.base)->chart, readChart(sides.ours)->chart, readChart(sides.theirs)->chart,
                path};
    }

    static Chart afterEdits(const ChartFile& file, RandomEditor editor, int count, bool isGentle,
                            bool staysCorrect) {
        Chart chart = file.chart;
        while (count-- > 0) {
            const Chart next = isGentle ? editor.editGently(chart) : editor.edit(chart);
            chart = !staysCorrect || compileChart({next, file.path}).canRun() ? next : chart;
        }
        return readChart(writeChart(chart))->chart;
    }

private slots:
    void mergesCleanly_data() {
        QTest::addColumn<Replacements>("ours");
        QTest::addColumn<Replacements>("theirs");
        QTest::addColumn<Texts>("wanted");
        QTest::newRow("two keys of one transition")
            << Replacements{{"hp > low", "hp > 1"}} << Replacements{{"`to`: `Run`", "`to`: `Idle`"}}
            << Texts{"`if`: `hp > 1`, `to`: `Idle`"};
        QTest::newRow("a renamed variable")
            << Replacements{{"`hp`", "`life`"}, {"hp >", "life >"}, {"hp -", "life -"}, {"hp >", "life >"}}
            << Replacements{{"hp > low", "hp > far"}} << Texts{"`life > far`"};
        QTest::newRow("a renamed constant, which has no id")
            << Replacements{{"`low`", "`weak`"}, {"`low`", "`weak`"}, {"> low", "> weak"}}
            << Replacements{{"`value`: 2", "`value`: 1"}, {"`low`: 3", "`low`: 7"}, {"hp > 9", "hp < low"}}
            << Texts{"{`name`: `weak`, `type`: `int`, `value`: 1}", "`weak`: 7", "hp < weak"};
        QTest::newRow("a renamed event and param")
            << Replacements{{"`name`: `hit`", "`name`: `hurt`, `id`: `hit`"},
                            {"`on`: `hit`", "`on`: `hurt`"},
                            {"`name`: `damage`", "`name`: `harm`, `id`: `damage`"},
                            {".damage", ".harm"}}
            << Replacements{added(
                   "{`from`: `Idle`, `on`: `hit`, `do`: `send hit(damage: event.damage) after 1s`}")}
            << Texts{"`on`: `hurt`, `do`: `send hurt(harm: event.harm) after 1s`"};
        QTest::newRow("a renamed value")
            << Replacements{{"`calm`", "{`name`: `quiet`, `id`: `calm`}"}}
            << Replacements{{"`id`: `v`}", "`id`: `v`}, {`name`: `mood`, `type`: `Mood`, `value`: `calm`}"},
                            {"hp > 9", "mood == Mood.calm"}}
            << Texts{"`value`: `quiet`", "Mood.quiet"};
        QTest::newRow("a moved state in code")
            << Replacements{{"{`name`: `Walk`, `id`: `w`}, ", ""},
                            {"`id`: `j`}", "`id`: `j`}, {`name`: `Walk`, `id`: `w`}"}}
            << Replacements{added("{`from`: `Run`, `on`: `go`, `if`: `!in(Walk)`, `to`: `Walk`}")}
            << Texts{"`if`: `!in(Walk)`, `to`: `Fight/Walk`"};
        QTest::newRow("two new sources")
            << Replacements{{"`from`: `Run`", "`from`: [`Run`, `Idle`]"}}
            << Replacements{{"`from`: `Run`", "`from`: [`Run`, `Walk`]"}} << Texts{"[`Run`, `Idle`, `Walk`]"};
        QTest::newRow("two values of a variant")
            << Replacements{{"`low`: 3", "`low`: 1"}} << Replacements{{"`far`: 4", "`far`: 8"}}
            << Texts{"{`low`: 1, `far`: 8}"};
        QTest::newRow("the same new variable")
            << Replacements{{"`id`: `v`}", "`id`: `v`}, {`name`: `ammo`, `value`: 1, `id`: `b`}"}}
            << Replacements{{"`id`: `v`}", "`id`: `v`}, {`name`: `ammo`, `value`: 1, `id`: `a`}"}}
            << Texts{"`id`: `v`},\n    {`name`: `ammo`, `type`: `int`, `value`: 1, `id`: `a`}\n"};
        QTest::newRow("a move and a colour")
            << Replacements{{"`x`: 0", "`x`: 50"}} << Replacements{{"`y`: 0", "`y`: 0, `colour`: `red`"}}
            << Texts{"{`x`: 50, `y`: 0, `colour`: `red`}"};
        QTest::newRow("a box that is moved and deleted")
            << Replacements{{"`note`: `Hello`", "`x`: 5, `note`: `Hello`"}}
            << Replacements{{", `n`: {`note`: `Hello`}", ""}} << Texts{"`y`: 0}\n"};
        QTest::newRow("unknown keys") << Replacements{{"`id`: `w`", "`id`: `w`, `mine`: [1]"}}
                                      << Replacements{{"`name`: `Guard`", "`name`: `Guard`, `theirs`: {}"}}
                                      << Texts{"`mine`: [1]", "`theirs`: {}"};
    }

    void mergesCleanly() {
        QFETCH(Replacements, ours);
        QFETCH(Replacements, theirs);
        QFETCH(Texts, wanted);
        const ChartMerge merge = mergeOf(ours, theirs);
        QCOMPARE(titlesOf(merge), Texts());
        for (const std::string& part : wanted) {
            VERIFY_CONTAINS(*merge.text(), withQuotes(part));
        }
        QCOMPARE(*mergeOf(theirs, ours).text(), *merge.text());
    }

    void conflicts_data() {
        QTest::addColumn<Replacements>("ours");
        QTest::addColumn<Replacements>("theirs");
        QTest::addColumn<QString>("title");
        const Replacements withoutRun{
            {"{`name`: `Run`, `id`: `r`}, ", ""},
            {", {`from`: `Walk`, `on`: `go`, `if`: `hp > low`, `to`: `Run`, `id`: `2`},{`from`: `Run`, `on`: "
             "`hit`, `do`: `hp -= event.damage`, `to`: `Fight`, `id`: `3`}",
             ""}};
        QTest::newRow("one key") << Replacements{{"hp > low", "hp > 1"}}
                                 << Replacements{{"hp > low", "hp > 2"}}
                                 << "Both sides changed the guard of the transition Walk → Run on go";
        QTest::newRow("one source") << Replacements{{"`from`: `Run`", "`from`: `Idle`"}}
                                    << Replacements{{"`from`: `Run`", "`from`: `Walk`"}}
                                    << "Both sides changed the source of the transition Run → Fight on hit";
        QTest::newRow("one rule") << Replacements{{"hp > 9", "hp > 8"}} << Replacements{{"hp > 9", "hp > 7"}}
                                  << "Both sides changed the claim of the rule 'never hp > 9'";
        QTest::newRow("one note") << Replacements{{"Hello", "Hi"}} << Replacements{{"Hello", "Ho"}}
                                  << "Both sides changed the note of the note 'Hello'";
        QTest::newRow("an edit to what is deleted")
            << withoutRun << Replacements{{"hp > low", "hp > 2"}}
            << "One side deleted the transition Walk → Run on go, and the other changed it";
        QTest::newRow("an edge to what is deleted")
            << withoutRun << Replacements{added("{`from`: `Idle`, `on`: `hit`, `to`: `Run`, `id`: `4`}")}
            << "One side deleted the state Run, which the other needs for the transition Idle → Run on hit";
        QTest::newRow("each into the other")
            << Replacements{{"`id`: `w`}, {`name`: `Run`, `id`: `r`}",
                             "`id`: `w`, `states`: [{`name`: `Run`, `id`: `r`}]}"}}
            << Replacements{{"{`name`: `Walk`, `id`: `w`}, {`name`: `Run`, `id`: `r`}",
                             "{`name`: `Run`, `id`: `r`, `states`: [{`name`: `Walk`, `id`: `w`}]}"}}
            << "Together, the moves would leave the state Walk without a place";
        QTest::newRow("a use of what is deleted")
            << Replacements{{", {`name`: `far`, `value`: 9}", ""}, {", `far`: 4", ""}}
            << Replacements{{"hp > low", "hp > far"}}
            << "Together, the changes give an error in transition Walk → Run on go: 'far' is not declared; "
               "declare it";
        QTest::newRow("two states of one name")
            << Replacements{{"`id`: `j`}", "`id`: `j`}, {`name`: `Flee`, `id`: `a`}"}}
            << Replacements{{"`id`: `j`}", "`id`: `j`}, {`name`: `Flee`, `id`: `b`}"}}
            << "Together, the changes give an error in Fight/Flee: two states here are called 'Flee'; rename "
               "one of them";
    }

    void conflicts() {
        QFETCH(Replacements, ours);
        QFETCH(Replacements, theirs);
        QFETCH(QString, title);
        // A change that has nothing to do with it is kept, whichever side is picked.
        ours.emplace_back("`id`: `i`", "`id`: `i`, `note`: `ours`");
        const ChartMerge merge = mergeOf(ours, theirs);
        theirs.push_back(ours.back());
        QCOMPARE(titlesOf(merge), Texts{title.toStdString()});
        for (const ChartMerge& each : {merge, reopened(*merge.text())}) {
            QCOMPARE(each.conflicts().size(), 1U);
            QCOMPARE(savedForm(each, Side::Ours), writeChart(edited(ours)));
            QCOMPARE(savedForm(each, Side::Theirs), writeChart(edited(theirs)));
        }
        QVERIFY(!readChart(*merge.text()));
    }

    void keepingTwoNamesakesKeepsTheirEdgesApart() {
        const auto withFlee = [](const std::string& id, const std::string& source) {
            return Replacements{{"`id`: `j`}", "`id`: `j`}, {`name`: `Flee`, `id`: `" + id + "`}"},
                                added("{`from`: `" + source + "`, `on`: `hit`, `to`: `Flee`}")};
        };
        const ChartMerge merge = mergeOf(withFlee("a", "Idle"), withFlee("b", "Walk"));
        QVERIFY(merge.conflicts().at(0).mayKeepBoth);
        VERIFY_CONTAINS(savedForm(merge, Side::Both),
                        withQuotes("`from`: `Idle`, `on`: `hit`, `to`: `Fight/Flee`"));
        VERIFY_CONTAINS(savedForm(merge, Side::Both),
                        withQuotes("`from`: `Walk`, `on`: `hit`, `to`: `Fight/Flee 2`"));
    }

    void prioritiesMergeUnlessOneUndoesTheOther() {
        QCOMPARE(mergedOrder({1, 2, 3, 4, 5}, {2, 1, 3, 4, 5}, {1, 2, 3, 5, 4}), Sequence({2, 1, 3, 5, 4}));
        QCOMPARE(mergedOrder({1, 2, 3}, {2, 1, 3}, {1, 3, 2}), std::nullopt);
        QCOMPARE(withAdditions({2, 1}, {{1, 2, 7}, {6, 2, 1}}), Sequence({6, 2, 1, 7}));
    }

    void withoutABaseEveryDifferenceIsAsked() {
        const ChartMerge merge({}, edited({added("{`from`: `Idle`, `on`: `hit`, `id`: `4`}")}),
                               edited({{"hp > low", "hp > 2"}}), {});
        QCOMPARE(titlesOf(merge), Texts({"The sides differ in the guard of the transition Walk → Run on go",
                                         "Only one side has the transition Idle on hit"}));
        const std::string both = writeChart(*merge.result(std::vector{Side::Theirs, Side::Ours}));
        QCOMPARE(both, writeChart(edited(
                           {added("{`from`: `Idle`, `on`: `hit`, `id`: `4`}"), {"hp > low", "hp > 2"}})));
    }

    void anUnchangedSideGivesTheOther() {
        for (unsigned seed = 0; seed < 200; ++seed) {
            const ChartFile& file = realCharts()[seed % realCharts().size()];
            const Chart other = afterEdits(file, {seed, "a"}, 8, false, false);
            QCOMPARE(*ChartMerge(file.chart, file.chart, other, file.path).text(), writeChart(other));
            QCOMPARE(*ChartMerge(file.chart, other, file.chart, file.path).text(), writeChart(other));
            QCOMPARE(*ChartMerge(file.chart, other, other, file.path).text(), writeChart(other));
        }
    }

    void editsToDifferentElementsMergeAlikeInEitherOrder() {
        const auto half = [](std::size_t which) {
            return
                [which](const std::string& id) { return qHash(QByteArray::fromStdString(id)) % 2 == which; };
        };
        for (unsigned seed = 0; seed < 150; ++seed) {
            const ChartFile& file = realCharts()[seed % realCharts().size()];
            const Chart ours = afterEdits(file, {seed, "a", half(0)}, 8, true, true);
            const Chart theirs = afterEdits(file, {~seed, "b", half(1)}, 8, true, true);
            const ChartMerge merge(file.chart, ours, theirs, file.path);
            QCOMPARE(titlesOf(merge), Texts());
            QCOMPARE(*ChartMerge(file.chart, theirs, ours, file.path).text(), *merge.text());
            const auto count = [](const Chart& before, const Chart& after) {
                return listDifferences(before, after).size();
            };
            QCOMPARE(count(file.chart, *merge.result()), count(file.chart, ours) + count(file.chart, theirs));
        }
    }

    void aCleanMergeHasNoNewErrorAndAConflictedOneOpensAgain() {
        int clean = 0;
        int conflicted = 0;
        for (unsigned seed = 0; seed < 400; ++seed) {
            const ChartFile& file = realCharts()[seed % realCharts().size()];
            const ChartMerge merge(file.chart, afterEdits(file, {seed, "a"}, 5, false, true),
                                   afterEdits(file, {~seed, "b"}, 5, false, true), file.path);
            const std::string text = *merge.text();
            const bool isClean = merge.conflicts().empty();
            ++(isClean ? clean : conflicted);
            QVERIFY2(!compileChart(*readChart(savedForm(merge), file.path)).has(Severity::Error),
                     text.c_str());
            QVERIFY2(isClean == static_cast<bool>(readChart(text)), text.c_str());
            if (!isClean) {
                const ConflictedText sides = *splitAtConflictMarkers(text);
                QCOMPARE(writeChart(readChart(sides.ours)->chart), savedForm(merge, Side::Ours));
                QCOMPARE(writeChart(readChart(sides.theirs)->chart), savedForm(merge, Side::Theirs));
                QVERIFY2(!reopened(text, file.path).conflicts().empty(), text.c_str());
            }
        }
        QVERIFY2(clean > 100 && conflicted > 50, qPrintable(QString("%1 %2").arg(clean).arg(conflicted)));
    }

    void theFrozenConflictOpens() {
        const std::string path = sourcePath("tests/fixtures/frozen/door.conflicted");
        const ChartMerge merge = reopened(bytesOf(path), path);
        QCOMPARE(merge.conflicts().size(), 1U);
        VERIFY_CONTAINS(savedForm(merge, Side::Ours), "1 < 2");
        VERIFY_CONTAINS(savedForm(merge, Side::Theirs), withQuotes("`if`: `true`"));
    }

    void damagedChartsMergeWithoutHarm() {
        const Chart base = edited({});
        const Chart theirs = edited({{"`Run`, `id`", "`Sprint`, `id`"},
                                     {"`to`: `Run`", "`to`: `Sprint`"},
                                     {"`from`: `Run`", "`from`: `Sprint`"}});
        int merged = 0;
        forEachDamaged(writeChart(base), 1500, [&](const std::string& text) {
            if (const Result<ChartFile> ours = readChart(text)) {
                const Result<std::string> result = ChartMerge(base, ours->chart, theirs, {}).text();
                QVERIFY2(result && result->find("statewick_row") == std::string::npos &&
                             result->find("\xEE\x80\x80") == std::string::npos,
                         text.c_str());
                ++merged;
            }
        });
        QVERIFY(merged > 200);
    }
};

STATEWICK_SUITE(ChartMergeTest)
#include "chart_merge_test.moc"
