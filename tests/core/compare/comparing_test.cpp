#include "core/base/text.h"
#include "core/chart/chart_writer.h"
#include "core/chart/edits/group_edits.h"
#include "core/chart/edits/state_edits.h"
#include "core/chart/edits/tidying.h"
#include "core/chart/edits/transition_edits.h"
#include "core/compare/behaviour/behaviour.h"
#include "core/compare/behaviour/gap_hunter.h"
#include "core/compare/compared_file.h"
#include "core/compare/differences.h"
#include "core/compare/save_losses.h"
#include "core/compare/save_risks.h"
#include "core/compile/compile.h"
#include "core/debug/autoplayer.h"
#include "core/runtime/definition/engine_json.h"
#include "tests/core/chart/tangled_chart.h"
#include "tests/core/compare/random_edits.h"
#include "tests/support/charts.h"
#include "tests/support/playing.h"
#include "tests/support/scratch_files.h"
#include "tests/support/suite.h"

using namespace statewick;
using namespace statewick::test;

class ComparingTest : public QObject {
    Q_OBJECT

    using Texts = std::vector<std::string>;
    using Verdict = BehaviourVerdict::Kind;

    const std::string m_vault =
        "`id`: `c`, `variables`: [{`name`: `tries`, `value`: 0, `min`: 0, `max`: 99, `id`: `v`}], "
        "`constants`: [{`name`: `code`, `value`: 4711}],"
        "`events`: [`knock`, {`name`: `dial`, `params`: [{`name`: `number`, `type`: `int`}]}], `host`: "
        "[{`name`: `alarm`}, {`name`: `swing`}],"
        "`states`: [{`name`: `Shut`, `id`: `s`}, {`name`: `Asking`, `id`: `a`}, {`name`: `Open`, `entry`: "
        "`swing()`, `id`: `o`}],"
        "`transitions`: [{`from`: `Shut`, `on`: `knock`, `to`: `Asking`, `id`: `1`}, {`from`: `Asking`, "
        "`on`: `dial`, `if`: `tries >= 40`, `do`: `alarm()`, `id`: `2`},"
        "{`from`: `Asking`, `on`: `dial`, `if`: `event.number == code`, `to`: `Open`, `id`: `3`}, {`from`: "
        "`Asking`, `on`: `dial`, `do`: `tries += 1`, `to`: `Shut`, `id`: `4`},"
        "{`from`: `Open`, `after`: `30s`, `to`: `Shut`, `id`: `5`}]";

    std::string vaultWith(const std::string& from, const std::string& to) const {
        return replaced(m_vault, from, to);
    }

    /// Null if it has errors.
    static std::shared_ptr<const Program> compiled(const Chart& chart, const std::string& path = {}) {
        Compilation compilation = compileChart({chart, path});
        return compilation.canRun() ? std::make_shared<const Program>(std::move(compilation.definition))
                                    : nullptr;
    }

    static Texts sentencesOf(const Chart& before, const Chart& after) {
        Texts sentences;
        std::ranges::transform(listDifferences(before, after), std::back_inserter(sentences),
                               &Difference::sentence);
        return sentences;
    }

    static Chart regrouped(const Chart& chart, std::mt19937& random) {
        const ChartIndex index(chart);
        const StateIndex parent =
            index.tree().parent(static_cast<StateIndex>(1 + random() % (index.tree().size() - 1)));
        std::vector<StateIndex> members = index.tree().children(parent);
        std::erase_if(members, [&](StateIndex state) {
            return random() % 3 == 0 || index.state(state).kind > StateKind::Parallel;
        });
        // Regions run in their order, which a group of some that are not neighbours would change.
        if (index.state(parent).kind == StateKind::Parallel && !members.empty()) {
            const std::vector<StateIndex> all = index.tree().children(parent);
            members.assign(std::ranges::find(all, members.front()),
                           std::ranges::find(all, members.back()) + 1);
        }
        State group;
        group.id = "group" + std::to_string(random());
        group.name = group.id;
        const Result<Chart> grouped = members.empty() ? chart : groupStates(index, members, group);
        return grouped ? *grouped : chart;
    }

    static Chart tidied(const Chart& chart) {
        const ChartIndex index(chart);
        return withMerges(index, tidyingMerges(index));
    }

    /// A change that often leaves the behaviour as it is, and often does not.
    static Chart mutated(const Chart& chart, std::mt19937& random) {
        const ChartIndex index(chart);
        Transition transition = *(*chart.transitions)[random() % chart.transitions->size()];
        const auto anyState = [&] {
            return static_cast<StateIndex>(1 + random() % (index.tree().size() - 1));
        };
        State state = index.state(anyState());
        switch (random() % 8) {
        case 0:
            return reorderTransition(index, transition.id,
                                     static_cast<int>(random() % chart.transitions->size()));
        case 1:
            return reorderState(index, state.id, static_cast<int>(random() % 3));
        case 2: {
            const Result<Chart> moved =
                moveState(index, state.id, index.state(index.tree().parent(anyState())).id);
            return moved ? *moved : chart;
        }
        case 3:
            return makeInitial(index, state.id);
        case 4:
            return regrouped(chart, random);
        case 5:
            (random() % 2 == 0 ? transition.from : transition.to) = References{index.tree().path(anyState())};
            return updateTransition(index, transition);
        default:
            bool& flag = transition.*transitionFlags[random() % std::size(transitionFlags)].field;
            flag = !flag;
            return updateTransition(index, transition);
        }
    }

private slots:
    void saysWhatChangedInADesignersWords() {
        const auto saidOf = [this](const std::string& from, const std::string& to) {
            return sentencesOf(chartOf(m_vault), chartOf(vaultWith(from, to)));
        };
        QCOMPARE(saidOf("`30s`", "`20s`"),
                 Texts{"Changed the delay of the transition Open → Shut after 30s from `30s` to `20s`"});
        QCOMPARE(saidOf("`id`: `1`", "`first`: true, `id`: `1`"),
                 Texts{"Turned on 'Interrupt' of the transition Shut → Asking on knock"});
        QCOMPARE(saidOf("`entry`: `swing()`, ", ""),
                 Texts{"Cleared the entry action of the state Open, which was `swing()`"});
        QCOMPARE(saidOf("{`name`: `alarm`}, ", "{`name`: `alarm`}, {`name`: `beep`}, "),
                 Texts{"Added the game call beep"});
        const ChartIndex index(chartOf(m_vault));
        const Chart moved = *moveState(ChartIndex(*renameState(index, "a", "Listening")), "a", "s");
        QCOMPARE(sentencesOf(index.chart(), moved),
                 Texts({"Moved the state Listening from the top level to Shut",
                        "Renamed the state Asking to Listening"}));
        QCOMPARE(sentencesOf(index.chart(), reorderTransition(index, "4", 0)),
                 Texts{"Raised the priority of the transition Asking → Shut on dial above the transition "
                       "Shut → Asking on knock"});
        QCOMPARE(sentencesOf(index.chart(), removeElements(index, {"2"})),
                 Texts{"Removed the transition Asking on dial, with the guard `tries >= 40`, with the action "
                       "`alarm()`"});
    }

    void aChartIsTheSameAsItsExport() {
        for (const ChartFile& file : realCharts()) {
            const ComparedFile exported =
                *comparedFileOf(writeEngineJson(compileChart(file).definition), "export.json");
            const auto charts = *chartsToCompare(exported, {file});
            QCOMPARE(sentencesOf(charts[0], charts[1]), Texts());
            QVERIFY2(areBuiltAlike(std::make_shared<const Program>(*exported.exported),
                                   compiled(file.chart, file.path)),
                     file.path.c_str());
        }
        const auto charts =
            *chartsToCompare(*comparedFileOf(writeEngineJson(programOf(m_vault)->definition()), {}),
                             {chartFileOf(vaultWith(">= 40", ">= 4"))});
        QCOMPARE(
            sentencesOf(charts[0], charts[1]),
            Texts{"Changed the guard of the transition Asking on dial from `tries >= 40` to `tries >= 4`"});
    }

    void findsAPlantedChange_data() {
        QTest::addColumn<Chart>("changed");
        QTest::newRow("a guard, deep down") << chartOf(vaultWith(">= 40", "> 40"));
        QTest::newRow("a constant") << chartOf(vaultWith("4711", "4712"));
        QTest::newRow("a delay, by a millisecond") << chartOf(vaultWith("`30s`", "`30001`"));
        QTest::newRow("a priority") << reorderTransition(ChartIndex(chartOf(m_vault)), "3", 1);
        QTest::newRow("a call") << chartOf(vaultWith("`swing()`", "`alarm()`"));
    }

    void findsAPlantedChange() {
        QFETCH(Chart, changed);
        const std::array programs{programOf(m_vault), compiled(changed)};
        const BehaviourVerdict verdict = compareBehaviour(programs[0], programs[1]);
        QCOMPARE(verdict.kind, Verdict::Different);
        for (const std::size_t version : {0U, 1U}) {
            const std::string& scenario = version == 0 ? verdict.oldScenario : verdict.newScenario;
            QCOMPARE(play(programs[version]->definition(), scenario).departures, Texts());
            QVERIFY2(!play(programs[1 - version]->definition(), scenario).departures.empty(),
                     scenario.c_str());
        }
        QVERIFY2(split(verdict.oldScenario, '\n').size() < 90, verdict.oldScenario.c_str());
    }

    void findsAChangeToOneVariant() {
        const auto withVariant = [this](const char* code) {
            return programOf(
                vaultWith("`events`", std::string("`variants`: [{`name`: `easy`, `values`: {`code`: ") +
                                          code + "}}], `events`"));
        };
        QVERIFY(
            compareBehaviour(withVariant("1"), withVariant("2")).oldScenario.starts_with("variant easy\n"));
    }

    void doesNotCallTheSameWhatItCannotProve() {
        const BehaviourVerdict verdict =
            compareBehaviour(programOf(m_vault), programOf(vaultWith(">= 40", "> 39")), {.work = 20'000});
        QCOMPARE(verdict.kind, Verdict::Unknown);
        VERIFY_CONTAINS(verdict.message, "built differently in Asking");
    }

    void aRenameARegroupingAndTidyChangeNothing() {
        int groups = 0;
        for (unsigned seed = 0; seed < realCharts().size(); ++seed) {
            const ChartFile& file = realCharts()[seed];
            std::mt19937 random(seed);
            const auto original = compiled(file.chart, file.path);
            Chart chart = tidied(file.chart);
            QVERIFY2(areBuiltAlike(original, compiled(chart, file.path)), file.path.c_str());
            for (StateIndex state = 1; state < ChartIndex(chart).tree().size(); ++state) {
                chart = *renameState(ChartIndex(chart), ChartIndex(chart).state(state).id,
                                     "S" + std::to_string(state));
            }
            QVERIFY2(areBuiltAlike(original, compiled(chart, file.path)), file.path.c_str());
            // A shallow history remembers the new group, and no longer the state in it.
            if (writeChart(chart).find("\"history\"") == std::string::npos) {
                chart = tidied(regrouped(regrouped(chart, random), random));
                QVERIFY2(areBuiltAlike(original, compiled(chart, file.path)), writeChart(chart).c_str());
                ++groups;
            }
        }
        QVERIFY(groups > 30);
        for (unsigned seed = 0; seed < 300; ++seed) {
            const Chart chart = tangledChart(seed);
            QVERIFY2(!compiled(chart) || areBuiltAlike(compiled(chart), compiled(tidied(chart))),
                     qPrintable(QString::number(seed)));
        }
    }

    /// The search shares nothing with the proof but the pairing of names.
    void whatIsProvenTheSameNeverDiffersInPlay() {
        int proven = 0;
        for (unsigned seed = 0; seed < 1200; ++seed) {
            std::mt19937 random(seed);
            Chart chart = tangledChart(seed / 4);
            // Without blocks of their own, parents are plain groups, which the proof sees through.
            for (StateIndex state = 1; state < ChartIndex(chart).tree().size() && seed % 2 == 0; ++state) {
                State bare = ChartIndex(chart).state(state);
                bare.entry = bare.exit = bare.leaveIf = "";
                chart = bare.children.empty() ? chart : updateState(ChartIndex(chart), bare);
            }
            const Chart other = mutated(chart, random);
            const std::array programs{compiled(chart), compiled(other)};
            if (other == chart || !programs[0] || !programs[1] || !areBuiltAlike(programs[0], programs[1])) {
                continue;
            }
            ++proven;
            const Pairing pairing(programs[0]->definition(), programs[1]->definition());
            Lockstep game(programs, pairing);
            search::Budget budget({});
            GapHunter hunter(game, budget);
            hunter.hunt(1500, true);
            QVERIFY2(hunter.gap() == Lockstep::Gap::None, qPrintable(QString::number(seed)));
        }
        QVERIFY2(proven > 200, qPrintable(QString::number(proven)));
    }

    void saysWhatASaveWouldLose() {
        const auto lossesOf = [this](const Chart& after) {
            return findSaveRisks(programOf(m_vault), compiled(after)).losses;
        };
        const ChartIndex index(chartOf(m_vault));
        QCOMPARE(lossesOf(*renameState(index, "a", "Listening")), Texts());
        QCOMPARE(
            lossesOf(removeElements(index, {"o"})),
            Texts{"the state Open is gone, so a save that is in it goes on from the chart's first state"});
        QCOMPARE(lossesOf(chartOf(vaultWith("`max`: 99", "`max`: 50"))),
                 Texts{"the variable tries cannot be above 50 any more, so a save may lose its value"});
        QCOMPARE(
            lossesOf(chartOf(vaultWith("`id`: `5`", "`id`: `6`"))),
            Texts{"the timer of Open → Shut after 30s is gone, so a save loses the time that it has waited"});
        VERIFY_CONTAINS(lossesOf(chartOf(vaultWith("`id`: `c`", "`id`: `d`"))).at(0),
                        "every save is refused");
    }

    void whereItListsNoLossARealSaveLosesNothing() {
        int restored = 0;
        for (unsigned seed = 0; seed < 400; ++seed) {
            const ChartFile& file = realCharts()[seed % realCharts().size()];
            RandomEditor editor(seed, "a");
            const std::array programs{compiled(file.chart, file.path),
                                      compiled(editor.edit(editor.edit(file.chart)), file.path)};
            if (!programs[1] || !listSaveLosses(*programs[0], *programs[1]).empty()) {
                continue;
            }
            Simulation game(programs[0]);
            game.start();
            Autoplayer player(seed);
            for (int move = 1; move <= 400; ++move) {
                game.apply(player.next(game));
                if (move % 40 == 0) {
                    QCOMPARE(*Machine(programs[1]).restore(*game.machine().save()), Texts());
                    ++restored;
                }
            }
        }
        QVERIFY(restored > 1000);
    }

    void findsASaveThatIsStuckWhereANewGameIsNot() {
        const std::string before =
            "`id`: `q`, `variables`: [{`name`: `hasKey`, `value`: false, `id`: `k`}], `events`: [`go`],"
            "`states`: [{`name`: `Town`, `id`: `t`}, {`name`: `Cave`, `id`: `c`}, {`name`: `End`, `kind`: "
            "`final`, `id`: `e`}],"
            "`transitions`: [{`from`: `Town`, `on`: `go`, `to`: `Cave`}, {`from`: `Cave`, `on`: `go`, `to`: "
            "`End`}]";
        const auto after =
            programOf(replaced(replaced(before, "`id`: `c`", "`entry`: `hasKey = true`, `id`: `c`"),
                               "`to`: `End`", "`if`: `hasKey`, `to`: `End`"));
        const SaveRisks risks = findSaveRisks(programOf(before), after);
        QCOMPARE(risks.losses, Texts());
        QCOMPARE(risks.traps.size(), 1U);
        VERIFY_CONTAINS(risks.traps[0].message, "a save made in Cave can get stuck");
        QCOMPARE(
            play(after->definition(), risks.traps[0].scenario + "send go\nexpect refused\nexpect in(Cave)\n")
                .departures,
            Texts());
        const SaveRisks harmless =
            findSaveRisks(programOf(before),
                          programOf(replaced(before, "`id`: `c`", "`entry`: `hasKey = true`, `id`: `c`")));
        QCOMPARE(std::pair(harmless.traps.size(), harmless.savesTried), std::pair(std::size_t{0}, 2));
    }
};

STATEWICK_SUITE(ComparingTest)
#include "comparing_test.moc"
