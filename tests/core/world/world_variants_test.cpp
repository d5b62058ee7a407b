#include "core/world/debug/world_recording.h"
#include "core/world/world_edits.h"
#include "tests/core/world/scratch_world.h"
#include "tests/support/charts.h"
#include "tests/support/suite.h"

using namespace statewick;
using namespace statewick::test;

/// Worlds whose charts have variants, tasks, cooldowns and enums.
class WorldVariantsTest : public QObject {
    Q_OBJECT

    /// It never ticks within a test, so only an alarm can wake it.
    static inline const std::string bell =
        "`tickEvery`: 600000, `constants`: [{`name`: `rest`, `value`: 300}], `variants`: [{`name`: `eager`, "
        "`values`: {`rest`: 70}}],"
        "`enums`: [{`name`: `Tone`, `values`: [`low`, `high`]}], `events`: [{`name`: `tap`, `params`: "
        "[{`name`: `force`, `type`: `int`, `max`: 3}]}],"
        "`variables`: [{`name`: `rings`, `type`: `int`}, {`name`: `tone`, `type`: `Tone`}], `host`: "
        "[{`name`: `swing`, `task`: true, `canFail`: false}],"
        "`states`: [{`name`: `On`, `task`: `swing()`}, {`name`: `Off`}, {`name`: `Cold`}],"
        "`transitions`: [{`from`: `On`, `cooldown`: `rest`, `do`: `rings += 1`}, {`from`: `On`, `on`: "
        "`@done`, `to`: `Off`},"
        "{`from`: `Off`, `if`: `elapsed(Off) >= rest * 10`, `to`: `Cold`}]";
    static inline const std::string twoBells =
        "{`name`: `a`, `template`: `k`}, {`name`: `b`, `template`: `k`, `variant`: `eager`}";

    static const Machine& machineOf(const WorldSession& session, const char* agent) {
        return session.world().roster()[session.world().roster().find(agent)].machine;
    }

    static std::string lastRowOf(const WorldSession& session, const char* agent) {
        std::string text;
        for (const Journal::Entry& entry : session.journal().entries()) {
            text = entry.agent.text() == agent ? formatRow(entry.row) : text;
        }
        return text;
    }

    static std::shared_ptr<const WorldPlan> planOf(const std::string& chart, const std::string& agents) {
        return ScratchWorld().addTemplate("k", chart).check(agents)->plan;
    }

private slots:
    void theFrozenSampleOpensPlaysAndSavesAsItself() {
        const std::string path = sourcePath("tests/fixtures/frozen/format-2.world.json");
        const Result<WorldFile> world = readWorldFile(path);
        VERIFY_RESULT(world);
        QCOMPARE(writeWorld(world->json), bytesOf(path));
        QCOMPARE(withWorldPath(*world, path)->text, bytesOf(path));
        const CheckedWorld checked = checkWorld(*world);
        QVERIFY(checked.plan && world->unknown.empty());
        const WorldTranscript played =
            playWorld(checked.plan, bytesOf(sourcePath("tests/fixtures/frozen/format-2.world.scenario")));
        QCOMPARE(played.failures + played.warnings, "");
    }

    void onlyAWorldWithAVariantHasFormat2() {
        const WorldFile plain = *readWorldFile(sourcePath("resources/examples/depot.world.json"));
        const WorldFile varied = *withAgentVariant(plain, 0, "old");
        QCOMPARE(varied.formatVersion, 2);
        QCOMPARE(withAgentCopied(varied, 0)->agents.back().variant, "old");
        QCOMPARE(withAgentVariant(varied, 0, "")->text, plain.text);
        QCOMPARE(withoutAgent(varied, 0)->formatVersion, 1);
        QCOMPARE(emptyWorld().formatVersion, 1);

        const WorldFile stray = *withAgentKey(plain, 1, "variant", "x");
        QCOMPARE(stray.agents[1].variant, "");
        VERIFY_CONTAINS(checkWorld(stray).problems.front().message, "'variant' means nothing in format 1");
        QCOMPARE(withAgentVariant(stray, 0, "old")->agents[1].variant, "");
    }

    void theCheckKnowsVariantsAndEnums() {
        ScratchWorld world;
        world.addTemplate("k", bell);
        QCOMPARE(world.problems("{`name`: `a`, `template`: `k`, `variant`: `keen`}"),
                 "unknown-name: agent a: unknown variant 'keen'; name one of eager");
        QCOMPARE(world.problems("{`name`: `a`, `template`: `k`, `setup`: {`tone`: `flat`}}"),
                 "type: agent a: 'tone' cannot start as 'flat'; give it one of low, high");
        VERIFY_CONTAINS(world.play(twoBells, "spawn k as c variant keen").failures, "unknown variant 'keen'");
        VERIFY_CONTAINS(world.play(twoBells, "a: variant eager").failures, "in the world's file");
    }

    void theCheckReadsTasksAndCooldowns() {
        ScratchWorld world;
        world.addTemplate(
            "k", "`host`: [{`name`: `chase`, `task`: true, `params`: [{`name`: `whom`, `type`: `agent`}]}],"
                 "`states`: [{`name`: `A`, `task`: `chase(nearest('cat'))`}], `transitions`: [{`from`: `A`, "
                 "`cooldown`: `distance(nearest('dog'))`}]");
        const std::string problems = world.problems("");
        VERIFY_CONTAINS(problems, "unknown template 'cat'");
        VERIFY_CONTAINS(problems, "unknown template 'dog'");
    }

    void aMessageNeedsTheReceiverToHaveItsEnumsValue() {
        const auto problemsWith = [](const std::string& theirs, const std::string& sent) {
            const auto chart = [](const std::string& values, const std::string& entry) {
                return "`enums`: [{`name`: `Tone`, `values`: [" + values +
                       "]}], `variables`: [{`name`: `tone`, `type`: `Tone`}],"
                       "`events`: [{`name`: `hum`, `params`: [{`name`: `how`, `type`: `Tone`}]}], `states`: "
                       "[{`name`: `A`, `entry`: `" +
                       entry + "`}]";
            };
            return ScratchWorld()
                .addTemplate("k", chart("`low`, `high`", "send hum(how: " + sent + ") to nearest('ear')"))
                .addTemplate("ear", chart(theirs, ""))
                .problems("");
        };
        QCOMPARE(problemsWith("`high`, `mid`, `low`", "tone"), "");
        QCOMPARE(problemsWith("`low`", "Tone.low"), "");
        QCOMPARE(problemsWith("`low`", "Tone.high"),
                 "type: template k: it sends 'hum' to 'ear', which cannot take it: its enum 'Tone' has no "
                 "'high' for the param 'how'; add that there");
        VERIFY_CONTAINS(problemsWith("`low`", "tone"), "it may send 'hum' to 'ear'");
        VERIFY_CONTAINS(problemsWith("`mid`", "tone"), "it sends 'hum' to 'ear'");
    }

    void anAgentWakesAtTheInstantOfEachAlarm() {
        const WorldTranscript played = playWorld(
            planOf(bell, twoBells), "wait 69\nb: expect rings == 1 && elapsed(On) == 69\nwait 1\nb: expect "
                                    "rings == 2\nspawn k as c variant eager\n"
                                    "wait 229\na: expect rings == 1\nc: expect rings == 4 && elapsed(On) == "
                                    "229\nwait 1\na: expect rings == 2\n"
                                    "c: finish swing\nc: expect accepted\nc: finish swing\nc: expect "
                                    "refused\nwait 699\nc: expect elapsed(Off) == 699\nwait 5s");
        QCOMPARE(played.failures, "");
        VERIFY_CONTAINS(played.log, "1.000s  c  elapsed(Off) is 0.700s: Off → Cold");
    }

    void onlyWhatAScenarioDoesGivesAWarning() {
        const std::string near =
            replaced(bell, "`rings += 1`", "`rings += 1; send tap(force: 9) to nearest('k')`");
        const auto plan =
            planOf(near, "{`name`: `a`, `template`: `k`, `count`: 2, `setup`: {`rings`: 4, `tone`: `high`}}");
        QCOMPARE(playWorld(plan, "wait 1s").warnings, "");
        const WorldTranscript played =
            playWorld(plan, "a1: set rings = 0\na2: set rings = 0\na1: send tap(force: 4)\na1: fail swing");
        QCOMPARE(played.failures, "");
        QCOMPARE(std::ranges::count(played.warnings, '\n'), 3);
        for (const char* part :
             {"1: the game set 'rings'", "3: the param 'force'", "4: the game failed the task 'swing'"}) {
            VERIFY_CONTAINS(played.warnings, part);
        }
    }

    void anEditKeepsEachAgentsVariantUnlessItChangesThat() {
        WorldSession session(planOf(bell, twoBells));
        session.perform(Input::start());
        session.perform(Input::spawn("k", "c", "eager"));
        session.perform(Input::wait(10));
        VERIFY_CONTAINS(*recordWorldScenario(session, "w"), "spawn k as c variant eager\n");
        const std::string swapped =
            "{`name`: `a`, `template`: `k`, `variant`: `eager`}, {`name`: `b`, `template`: `k`}";
        session.setPlan(planOf(bell, swapped));
        QCOMPARE(lastRowOf(session, "a"), "   0.010s  chart edited: in On\n             variant: none → "
                                          "eager\n             rest: 300 → 70\n");
        QCOMPARE(machineOf(session, "b").program().variantName(), "");
        session.setPlan(planOf(replaced(bell, "70", "20"), swapped));
        VERIFY_CONTAINS(lastRowOf(session, "c"), "rest: 70 → 20");
        session.setPlan(planOf(replaced(bell, "eager", "keen"), "{`name`: `a`, `template`: `k`}"));
        VERIFY_CONTAINS(lastRowOf(session, "c"), "the variant 'eager' is gone");
    }

    void whatAnEditAddsToASleepingAgentCountsFromNow() {
        const std::string idle =
            "`tickEvery`: 600000, `states`: [{`name`: `A`}, {`name`: `B`}], `transitions`: [";
        const std::string agent = "{`name`: `a`, `template`: `k`}";
        for (const char* added : {"{`from`: `A`, `after`: `1s`, `to`: `B`}]",
                                  "{`from`: `A`, `if`: `elapsed(A) >= 6s`, `to`: `B`}]"}) {
            WorldSession session(planOf(idle + ']', agent));
            session.perform(Input::start());
            session.perform(Input::wait(5000));
            session.setPlan(planOf(idle + added, agent));
            QCOMPARE(session.world().nextDueTime(), 6000);
        }
    }

    void aBreakpointSeesTheElapsedOfASleepingAgent() {
        WorldSession session(planOf(bell, twoBells));
        session.setBreakpoints({{{"k", {{Breakpoint::Kind::Condition, "elapsed(On) >= 20"}}}}, "a"});
        session.perform(Input::start());
        session.perform(Input::wait(19));
        QCOMPARE(session.pausedAgent(), "");
        session.perform(Input::wait(1));
        QCOMPARE(session.pausedAgent(), "a");
    }
};

STATEWICK_SUITE(WorldVariantsTest)
#include "tests/support/scratch_files.h"
#include "world_variants_test.moc"
