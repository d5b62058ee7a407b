#include "core/balance/skeleton_game.h"
#include "core/check/machine_file.h"
#include "core/debug/debug_session.h"
#include "tests/core/balance/scratch_balance.h"
#include "tests/support/charts.h"
#include "tests/support/suite.h"

using namespace statewick;
using namespace statewick::test;

class StandInTest : public QObject {
    Q_OBJECT

    using Numbers = std::vector<double>;

    static std::string oneState(const std::string& declarations, const std::string& transitions,
                                const std::string& keys = {}) {
        return declarations + ", `states`: [{`name`: `A`" + keys +
               "}, {`name`: `B`}, {`name`: `C`}], `transitions`: [" + transitions + ']';
    }

    /// Returns the members of a balance that plays that many agents of the chart.
    static std::string inAWorld(const ScratchBalance& balance, int agents) {
        balance.write("w.world.json", "{`statewickWorld`: 1, `templates`: {`t`: `chart.fsm.json`}, `agents`: "
                                      "[{`name`: `a`, `template`: `t`, `count`: " +
                                          std::to_string(agents) + "}]}");
        return "`chart`: `w.world.json`, `game`: `game.fsm.json`, ";
    }

    static std::shared_ptr<const Program> programOfExample(const char* name) {
        return std::make_shared<const Program>(
            machineFileOf(example(name)).definition.value_or(Definition()));
    }

private slots:
    void aCommandIsAnEventWithParamsByNameAndTakesEffectAtOnce() {
        const ScratchBalance pair(
            oneState("`variables`: [{`name`: `seen`, `type`: `float`}], `host`: [{`name`: `total`, "
                     "`returns`: `float`}, {`name`: `pay`, `params`: "
                     "[{`name`: `tip`, `type`: `int`}, {`name`: `extra`, `type`: `bool`}, {`name`: `price`, "
                     "`type`: `int`}]}]",
                     "{`from`: `A`, `after`: `1s`, `do`: `pay(2, true, 30); seen = total`, `to`: `B`}"),
            oneState("`variables`: [{`name`: `total`, `type`: `float`}], `events`: [{`name`: `pay`, "
                     "`params`: [{`name`: `price`, `type`: `float`}, "
                     "{`name`: `tax`, `type`: `int`, `value`: 500}, {`name`: `tip`, `type`: `int`}]}]",
                     "{`from`: `A`, `on`: `pay`, `do`: `total = event.price / event.tip + event.tax`}"));
        QCOMPARE(pair.means("`runs`: 1, `until`: `in(B)`, `measures`: {`seen`: `seen`}"),
                 Numbers({1000, 515}));
    }

    void aQueryIsAVariableAConstantOrAGuardOnEitherSide() {
        const std::string names =
            "`variables`: [{`name`: `v%1`, `value`: 1}, {`name`: `got`, `type`: `int`}], `constants`: "
            "[{`name`: `c%1`, `value`: 20}], "
            "`guards`: [{`name`: `g%1`, `is`: `in(A)`}], `host`: [{`name`: `v%2`, `returns`: `int`}, "
            "{`name`: `c%2`, `returns`: `int`}, "
            "{`name`: `g%2`, `returns`: `bool`}, {`name`: `lone%1`, `returns`: `int`, `value`: 4000}]";
        const auto side = [&](int own, int other) {
            return QString::fromStdString(oneState(names, "{`from`: `A`, `after`: `1s`, `do`: `got = v%2 + "
                                                          "c%2 + (g%2 ? 300 : 0) + lone%1`}"))
                .arg(own)
                .arg(other)
                .toStdString();
        };
        const ScratchBalance pair(side(1, 2), side(2, 1));
        const std::string members =
            "`runs`: 1, `until`: `got > 0`, `measures`: {`a`: `got`, `b`: `game.got`}";
        QCOMPARE(pair.means(members), Numbers({1000, 4321, 4321}));
        QCOMPARE(pair.check(members).loneNames,
                 std::vector<std::string>({"'lone1' has no partner, so it answers 4000",
                                           "in the stand-in, 'lone2' has no partner, so it answers 4000"}));
    }

    void anInputIsCopiedWhenItChangesAndBeforeAnEvent() {
        const ScratchBalance pair(
            oneState("`variables`: [{`name`: `hp`, `value`: 1, `input`: true}, {`name`: `rank`, `value`: 1, "
                     "`input`: `start`}, {`name`: `first`, `type`: `int`}, "
                     "{`name`: `atHit`, `type`: `int`}], `events`: [`hit`]",
                     "{`from`: `A`, `on`: `hit`, `do`: `atHit = hp; hp = 2`}", ", `entry`: `first = hp`"),
            oneState("`variables`: [{`name`: `hp`, `value`: 50}, {`name`: `rank`, `value`: 7}], `host`: "
                     "[{`name`: `hit`}]",
                     "{`from`: `A`, `after`: `1s`, `do`: `hp -= 10; rank = 9; hit()`, `to`: `B`}, {`from`: "
                     "`B`, `every`: `1s`}"));
        QCOMPARE(
            pair.means(
                "`runs`: 1, `limit`: `5s`, `measures`: {`a`: `first`, `b`: `atHit`, `c`: `hp`, `d`: `rank`}"),
            Numbers({5000, 50, 40, 2, 7}));
    }

    void theStandInGoesFirstAtEachInstantOnTheSameClock() {
        const ScratchBalance pair(
            oneState("`events`: [`poke`, `prod`], `variables`: [{`name`: `prods`, `type`: `int`}]",
                     "{`from`: `A`, `after`: `1s`, `to`: `C`}, {`from`: `A`, `on`: `prod`, `do`: `prods += "
                     "1`}, {`from`: `A`, `on`: `poke`, `to`: `B`}, "
                     "{`from`: `B`, `after`: `500ms`, `to`: `C`}"),
            oneState("`host`: [{`name`: `poke`}, {`name`: `prod`}]",
                     "{`from`: `A`, `after`: `1s`, `do`: `prod(); poke()`}", ", `entry`: `prod()`"));
        QCOMPARE(pair.means("`runs`: 1, `until`: `in(C)`, `measures`: {`prods`: `prods`}"),
                 Numbers({1500, 2}));
    }

    void aChartWithoutTickEveryGetsFramesIfItPolls() {
        const ScratchBalance pair(oneState("`host`: [{`name`: `late`, `returns`: `bool`}]",
                                           "{`from`: `A`, `if`: `late`, `to`: `B`}"),
                                  oneState("`guards`: [{`name`: `late`, `is`: `elapsed(A) > 1s`}]", ""));
        QCOMPARE(pair.means("`runs`: 1, `until`: `in(B)`"), Numbers({1020}));
        QCOMPARE(pair.means("`runs`: 1, `until`: `time >= 300ms`"), Numbers({300}));
    }

    void theOtherSidesTimersAddNoTicks() {
        const std::string counter =
            oneState("`variables`: [{`name`: `n`, `value`: 0}, {`name`: `ms`, `value`: 0}]",
                     "{`from`: `A`, `every`: `13ms`}", ", `tick`: `n += 1; ms += event.dt`");
        const std::string restless = oneState("`name`: `Restless`", "{`from`: `A`, `every`: `7ms`}");
        const auto ticksOf = [](const std::string& prefix) {
            return "`runs`: 1, `limit`: `1s`, `measures`: {`n`: `" + prefix + "n`, `ms`: `" + prefix + "ms`}";
        };
        const ScratchBalance pair(counter, restless);
        QCOMPARE(pair.means(ticksOf("")), Numbers({1000, 50, 1000}));
        QCOMPARE(ScratchBalance(restless, counter).means(ticksOf("game.")), Numbers({1000, 50, 1000}));
        QCOMPARE(pair.means(inAWorld(pair, 1) + ticksOf("a1.")), Numbers({1000, 50, 1000}));
    }

    void untilFollowsAQueryThatTheClockAnswers() {
        const ScratchBalance pair(oneState("`host`: [{`name`: `tired`, `returns`: `bool`}]", ""),
                                  oneState("`guards`: [{`name`: `tired`, `is`: `elapsed(A) >= 3s`}]", ""));
        QCOMPARE(pair.means("`runs`: 1, `until`: `tired`"), Numbers({3000}));
    }

    void aValueThatAPartnerOverridesIsNamed() {
        const std::string chart = oneState("`variables`: [{`name`: `delay`, `value`: 1000}], `variants`: "
                                           "[{`name`: `quick`, `values`: {`delay`: 100}}]",
                                           "{`from`: `A`, `after`: `delay`, `to`: `B`}");
        const ScratchBalance pair(chart, oneState("`variables`: [{`name`: `delay`, `value`: 5}]", ""));
        VERIFY_CONTAINS(pair.problems("`sweep`: {`delay`: [1, 2]}"), "sweep 'game.delay'");
        QCOMPARE(pair.means("`runs`: 1, `until`: `in(B)`, `sweep`: {`game.delay`: [7]}"), Numbers({7}));
        QVERIFY(pair.check("`runs`: 1").loneNames.empty());
        VERIFY_CONTAINS(pair.check("`variants`: [null, `quick`]").loneNames.at(0),
                        "'delay' takes its value from the stand-in");
        const Definition tested = machineFileOf(chartFileOf(chart)).definition.value_or(Definition());
        QVERIFY(
            skeletonGameFor(std::array{&tested}, false, "Game").declared(DeclarationKind::Variable).empty());
    }

    void anAnswerToEveryoneFromEveryoneIsNoRunaway() {
        const ScratchBalance world(oneState("`variables`: [{`name`: `heard`, `value`: 0}], `events`: "
                                            "[`noise`], `host`: [{`name`: `hit`}]",
                                            "{`from`: `A`, `on`: `noise`, `do`: `heard += 1`}",
                                            ", `entry`: `hit()`"),
                                   oneState("`events`: [`hit`], `host`: [{`name`: `noise`}]",
                                            "{`from`: `A`, `on`: `hit`, `do`: `noise()`}"));
        QCOMPARE(world.means(inAWorld(world, 120) +
                             "`runs`: 1, `limit`: `1s`, `measures`: {`all`: `sum(t, heard)`}"),
                 Numbers({1000, 120 * 120}));
    }

    void aGuardThatDrawsGivesANewAnswerEachTime() {
        const ScratchBalance pair(oneState("`host`: [{`name`: `lucky`, `returns`: `bool`}]",
                                           "{`from`: `A`, `every`: `1s`, `if`: `lucky`, `to`: `B`}"),
                                  oneState("`guards`: [{`name`: `lucky`, `is`: `chance(0.5)`}]", ""));
        const CaseResult result = pair.play("`runs`: 2000, `until`: `in(B)`");
        QVERIFY(result.unfinished.count == 0 && std::abs(result.summaries[0].mean - 2000) < 120);
    }

    void aSteppedChartTakesOneEventATick() {
        const ScratchBalance pair(
            oneState("`pacing`: `stepped`, `tickEvery`: 100, `events`: [`go`]",
                     "{`from`: `A`, `on`: `go`, `to`: `B`}, {`from`: `B`, `on`: `go`, `to`: `C`}"),
            oneState("`host`: [{`name`: `go`}]", "", ", `entry`: `go(); go()`"));
        QCOMPARE(pair.means("`runs`: 1, `until`: `in(C)`"), Numbers({200}));
    }

    void aTaskEndsWhenItsTimingSaysUnlessItIsCancelled() {
        const ScratchBalance alone(
            oneState("`host`: [{`name`: `walk`, `task`: true, `params`: [{`name`: `far`, `type`: `int`}]}], "
                     "`constants`: [{`name`: `patience`, `value`: 9000}, {`name`: `far`, `value`: 1}]",
                     "{`from`: `A`, `on`: `@done`, `to`: `B`}, {`from`: `A`, `on`: `@failed`, `to`: `C`}, "
                     "{`from`: `A`, `after`: `patience`, `to`: `A`}",
                     ", `task`: `walk(3)`"));
        const std::string rest =
            "`runs`: 1, `limit`: `20s`, `until`: `!in(A)`, `measures`: {`failed`: `in(C)`}, ";
        QCOMPARE(alone.means(rest + "`tasks`: {`walk`: {`takes`: `far * 1s`}}"), Numbers({3000, 0}));
        QCOMPARE(alone.means(rest + "`tasks`: {`walk`: {`fails`: true}}"), Numbers({0, 1}));
        QCOMPARE(alone.means(rest + "`tasks`: {`walk`: {`takes`: 3000}}, `sweep`: {`patience`: [2000]}"),
                 Numbers({20'000, 0}));
        QCOMPARE(alone.check(rest + "`seed`: 0").loneNames,
                 std::vector<std::string>{"nothing ends the task 'walk'"});
    }

    void theStatesShareOutTheTime() {
        const ScratchBalance alone(
            oneState("`name`: `x`",
                     "{`from`: `A`, `after`: `1s`, `to`: `B`}, {`from`: `B`, `after`: `3s`, `to`: `A`}"));
        const Tally tally = alone.play("`runs`: 3, `limit`: `8s`").tallies.front();
        QCOMPARE(
            Numbers({tally.timeShare(1), tally.timeShare(2), tally.visitedShare(1), tally.visitedShare(3)}),
            Numbers({0.25, 0.75, 1, 0}));
        QCOMPARE(tally.taken, std::vector<std::int64_t>({6, 6}));
    }

    void aSweepOverridesAVariantAndReachesWhatFollowsFromIt() {
        const ScratchBalance examples;
        const auto plan = examples.plan("`chart`: `sentry.fsm.json`, `game`: `duellist.fsm.json`, `runs`: 1, "
                                        "`limit`: `1500ms`, `variants`: [null, `captain`], "
                                        "`sweep`: {`power`: [3], `game.playerHealth`: [90]}, `measures`: "
                                        "{`left`: `game.playerHealth`, `below`: `fleeBelow`}");
        const std::vector<CaseResult> results = playAll(plan);
        QCOMPARE(plan->cases[1].label(), "captain, power 3, game.playerHealth 90");
        QCOMPARE(Numbers({results[0].summaries[1].mean, results[1].summaries[1].mean,
                          results[0].summaries[2].mean, results[1].summaries[2].mean}),
                 Numbers({75, 75, 30, 10}));
    }

    void inAWorldItServesEveryAgent() {
        const ScratchBalance world(
            "`variables`: [{`name`: `got`, `type`: `int`}, {`name`: `weather`, `value`: 0, `input`: true}], "
            "`constants`: [{`name`: `bid`, `value`: 1}], "
            "`variants`: [{`name`: `bold`, `values`: {`bid`: 10}}], `events`: [`bell`, {`name`: `prize`, "
            "`params`: [{`name`: `n`, `type`: `int`}]}], "
            "`host`: [{`name`: `offer`, `params`: [{`name`: `n`, `type`: `int`}]}, {`name`: `pot`, "
            "`returns`: `int`}, {`name`: `rest`, `task`: true}], "
            "`states`: [{`name`: `A`, `entry`: `offer(bid)`}, {`name`: `B`, `task`: `rest()`}, {`name`: "
            "`Gone`, `kind`: `final`}], `transitions`: ["
            "{`from`: `A`, `on`: `prize`, `do`: `got = event.n`}, {`from`: `A`, `on`: `bell`, `do`: `got += "
            "100 * pot + 10000 * weather`, `to`: `B`}, "
            "{`from`: `B`, `on`: [`@done`, `@failed`], `to`: `Gone`}]",
            oneState("`variables`: [{`name`: `pot`, `type`: `int`}, {`name`: `weather`, `value`: 1}], "
                     "`host`: [{`name`: `bell`}], "
                     "`events`: [{`name`: `offer`, `params`: [{`name`: `n`, `type`: `int`}]}, {`name`: "
                     "`prize`, `params`: [{`name`: `n`, `type`: `int`}]}]",
                     "{`from`: `A`, `on`: `offer`, `do`: `pot += event.n; send prize(n: pot) to "
                     "event.sender`}, {`from`: `A`, `after`: `1s`, `do`: `weather = 3; bell()`}"));
        world.write("two.world.json", "{`statewickWorld`: 1, `templates`: {`t`: `chart.fsm.json`}, `agents`: "
                                      "[{`name`: `a`, `template`: `t`, `count`: 2}]}");
        const std::string members = "`chart`: `two.world.json`, `game`: `game.fsm.json`, `runs`: 1, `tasks`: "
                                    "{`rest`: {`takes`: `got % 100 * 1s`}}, "
                                    "`measures`: {`a`: `a1.got`, `b`: `a2.got`, `n`: `count(t, in(B))`, `s`: "
                                    "`sum(t, got)`, `gone`: `!alive(a1) && in(a1/Gone)`}";
        QCOMPARE(world.means(members + ", `until`: `count(t) == 1`"),
                 Numbers({2000, 30'201, 30'202, 1, 30'202, 1}));
        QCOMPARE(world.means(members + ", `variants`: [`bold`]"), Numbers({21'000, 32'010, 32'020, 0, 0, 1}));
        // The two live for 2 s and 3 s, and each is in A for 1 s.
        QCOMPARE(world.play(members).tallies.front().timeShare(1), 0.4);
    }

    void aSimulationKeepsItsStandInAcrossAnEditAndALook() {
        const auto standIn = std::make_shared<const StandInPlan>(StandInPlan{programOfExample("duellist")});
        const auto healthAfter = [&](bool isDisturbed) {
            DebugSession session(programOfExample("sentry"), {}, standIn);
            session.perform(Input::start());
            session.perform(Input::wait(2500));
            if (isDisturbed) {
                session.simulation().preview({}, {}, nullptr);
                session.setProgram(programOfExample("sentry"));
            }
            session.perform(Input::wait(3000));
            return std::pair(session.simulation().machine().get("health").value_or(0).asInt(),
                             session.simulation().standIn()->game()->get("playerHealth").value_or(0).asInt());
        };
        QVERIFY(healthAfter(false).first < 100 && healthAfter(false).second < 100);
        QCOMPARE(healthAfter(true), healthAfter(false));
    }

    void aSkeletonRunsAndHasAPartnerForAllThatCanHaveOne() {
        int partners = 0;
        for (const char* folder : {"resources/examples", "tests/fixtures/designs"}) {
            for (const std::string& path : sourceFiles(folder, ".fsm.json")) {
                const Result<MachineFile> file =
                    path.ends_with(".frozen.fsm.json") ? Error() : loadMachineFile(path);
                if (!file || !file->definition) {
                    continue;
                }
                const Definition& tested = *file->definition;
                const MachineFile game = machineFileOf({skeletonGameFor(std::array{&tested}, false, "Game")});
                if (!game.definition) {
                    QFAIL((path + ": " + game.problems.front().message).c_str());
                }
                const Partnership joined = partnershipOf(tested, &*game.definition);
                QCOMPARE(joined.mismatches, std::vector<std::string>());
                QCOMPARE(partnershipOf(*game.definition, &tested).mismatches, std::vector<std::string>());
                for (int index = 0; index < std::ssize(tested.host); ++index) {
                    const Definition::HostFunction& function = tested.host[index];
                    QVERIFY2(joined.hasPartner(index) ==
                                 (!function.isTask && (!function.result || function.params.empty())),
                             function.name.c_str());
                    partners += joined.hasPartner(index) ? 1 : 0;
                }
            }
        }
        QVERIFY(partners > 200);
    }
};

STATEWICK_SUITE(StandInTest)
#include "stand_in_test.moc"
