#include "core/files/read_file.h"
#include "core/runtime/machine/random.h"
#include "core/scenario/scenario_line.h"
#include "tests/core/world/scratch_world.h"
#include "tests/support/charts.h"
#include "tests/support/suite.h"

using namespace statewick;
using namespace statewick::test;

/// Rounds, mail, time, the grid, and what ends a runaway.
class WorldRulesTest : public QObject {
    Q_OBJECT

    /// Runs `code` on the event `go`, and counts what comes back undelivered.
    static std::string doer(const std::string& code) {
        return "`events`: [`go`, `hi`, `undelivered`], `states`: [{`name`: `A`}],"
               "`variables`: [{`name`: `lost`, `type`: `int`}, {`name`: `other`, `type`: `agent`}],"
               "`transitions`: [{`from`: `A`, `on`: `go`, `do`: `" +
               code +
               "`},"
               "{`from`: `A`, `on`: `undelivered`, `do`: `lost += 1; other = event.sender`}]";
    }

    static constexpr const char* endsOnHi =
        "`events`: [`hi`], `states`: [{`name`: `A`}, {`name`: `Z`, `kind`: `final`}],"
        "`transitions`: [{`from`: `A`, `on`: `hi`, `to`: `Z`}]";
    static constexpr const char* idle = "`states`: [{`name`: `A`}]";

private slots:
    void theExamplesAndTheFrozenSamplePass() {
        int worlds = 0;
        for (const char* folder : {"resources/examples", "tests/fixtures/frozen"}) {
            for (const std::string& path : sourceFiles(folder, ".scenario")) {
                const std::string named = pathBeside(path, chartNamedBy(bytesOf(path)).value_or(""));
                if (named.ends_with(".world.json")) {
                    ++worlds;
                    const Result<CheckedWorld> world = loadWorld(named);
                    QVERIFY2(world && world->plan, named.c_str());
                    QCOMPARE(playWorld(world->plan, bytesOf(path)).failures, "");
                }
            }
        }
        QCOMPARE(worlds, 8);
    }

    void eachAgentSeesTheWorldAsTheRoundBegan() {
        ScratchWorld world;
        world.addTemplate(
            "dog", "`tickEvery`: 10, `variables`: [{`name`: `seen`, `type`: `int`}], `states`: [{`name`: `A`,"
                   "`tick`: `stepToward(nearest('dog')); seen = distance(nearest('dog'))`}]");
        const WorldTranscript run = world.play(
            "{`name`: `a`, `template`: `dog`, `at`: [0, 0]}, {`name`: `b`, `template`: `dog`, `at`: [5, 1]}",
            "wait 10ms\na: expect seen == 5 && distance(`b`) == 3\nb: expect seen == 5");
        QCOMPARE(run.failures, "");
        QCOMPARE(
            run.json.substr(run.json.find('\n') + 1),
            withQuotes(
                "{`time`:10,`agents`:{`a`:{`status`:`running`,`active`:[`A`],`vars`:{`seen`:5},`at`:[1,1]},"
                "`b`:{`status`:`running`,`active`:[`A`],`vars`:{`seen`:5},`at`:[4,0]}},`faults`:[]}\n"));
    }

    void nearestIsAnotherAgentAndTheEarliestOnATie() {
        ScratchWorld world;
        world.addTemplate("post", idle);
        QCOMPARE(world
                     .play("{`name`: `a`, `template`: `post`, `at`: [7, 7]}, {`name`: `me`, `template`: "
                           "`post`, `at`: [5, 5]},"
                           "{`name`: `b`, `template`: `post`, `at`: [3, 5]}",
                           "me: expect nearest('post') == `a` && alive(`a`)\ndestroy a\n"
                           "me: expect nearest('post') == `b` && !alive(`a`) && distance(`a`) == "
                           "2147483647\ndestroy b\n"
                           "me: expect nearest('post') == nobody && !alive(nobody)")
                     .failures,
                 "");
    }

    void timersComeBeforeTheTickAndMailAfterIt() {
        ScratchWorld world;
        world.addTemplate(
            "clock", "`tickEvery`: 100, `events`: [`hi`], `variables`: [{`name`: `order`, `type`: `string`}],"
                     "`states`: [{`name`: `A`, `tick`: `order += 'k'`, `entry`: `send hi after 100ms to "
                     "nearest('clock')`}],"
                     "`transitions`: [{`from`: `A`, `after`: `100ms`, `do`: `order += 't'`},"
                     "{`from`: `A`, `on`: `hi`, `do`: `order += 'm'`}]");
        QCOMPARE(world
                     .play("{`name`: `a`, `template`: `clock`}, {`name`: `late`, `template`: `clock`, "
                           "`tickOffset`: 140}",
                           "wait 239ms\na: expect order == 'tkmk'\nlate: expect order == 'tm'\n"
                           "wait 1ms\nlate: expect order == 'tmk'\nwait 100ms\nlate: expect order == 'tmkk'")
                     .failures,
                 "");
    }

    void aChartWithoutAPeriodTicksOnlyAtTheEndOfAWait() {
        ScratchWorld world;
        world.addTemplate("poll", "`events`: [`go`], `variables`: [{`name`: `ticks`, `type`: `string`}],"
                                  "`states`: [{`name`: `A`, `tick`: `ticks += str(event.dt) + ' '`}],"
                                  "`transitions`: [{`from`: `A`, `after`: `30ms`, `to`: `A`}]");
        QCOMPARE(world
                     .play("{`name`: `a`, `template`: `poll`}",
                           "wait 100ms\na: send go\nwait 20ms\na: expect ticks == '100 20 '")
                     .failures,
                 "");
    }

    void aSpawnStartsAtOnceOnItsParentsCellAndKeepsTheWorldsTime() {
        ScratchWorld world;
        world.addTemplate("hen", doer("spawn('egg'); spawn('egg')"));
        world.addTemplate("egg",
                          "`tickEvery`: 100, `variables`: [{`name`: `ticks`, `type`: `int`}],"
                          "`states`: [{`name`: `A`, `tick`: `ticks += 1`}, {`name`: `Z`, `kind`: `final`}],"
                          "`transitions`: [{`from`: `A`, `after`: `100ms`, `to`: `Z`}]");
        QCOMPARE(
            world
                .play(
                    "{`name`: `hen`, `template`: `hen`, `at`: [4, 4]}, {`name`: `egg1`, `template`: `egg`}",
                    "wait 170ms\nexpect gone egg1\nhen: send go\negg3: expect in(A) && distance(`hen`) == 0\n"
                    "wait 30ms\negg2: expect ticks == 1\nwait 69ms\negg2: expect in(A)\nwait 1ms\nexpect "
                    "gone egg2")
                .failures,
            "");
    }

    void aNameThatIsGivenAgainMeansTheNewAgent() {
        ScratchWorld world;
        world.addTemplate("caller", doer("send hi to other")).addTemplate("shy", endsOnHi);
        // Often enough that those who are gone are forgotten on the way.
        std::string scenario;
        for (int life = 0; life < 150; ++life) {
            scenario += "a: expect alive(other)\na: send go\nexpect gone b\na: expect not alive(other)\n"
                        "a: send go\nspawn shy as b\n";
        }
        const std::string agents = "{`name`: `a`, `template`: `caller`, `setup`: {`other`: `b`}},"
                                   "{`name`: `b`, `template`: `shy`}";
        QCOMPARE(world.play(agents, scenario + "a: expect lost == 150").failures, "");
    }

    void whatCannotBeDeliveredComesBack() {
        ScratchWorld world;
        world.addTemplate("caller", doer("send hi to other; send hi to other; send hi to nobody"))
            .addTemplate("shy", endsOnHi);
        QCOMPARE(world
                     .play("{`name`: `a`, `template`: `caller`, `setup`: {`other`: `b`}}, {`name`: `b`, "
                           "`template`: `shy`}",
                           "a: send go\nexpect gone b\na: expect lost == 2 && other == `b`\na: send go\na: "
                           "expect lost == 5")
                     .failures,
                 "");
    }

    void whatAFinishedAgentSentStillArrives() {
        ScratchWorld world;
        world
            .addTemplate("dying", "`events`: [`hi`], `states`: [{`name`: `Z`, `kind`: `final`, `entry`: "
                                  "`send hi to nearest('shy')`}]")
            .addTemplate("shy", endsOnHi);
        QCOMPARE(world
                     .play("{`name`: `a`, `template`: `dying`}, {`name`: `b`, `template`: `shy`}",
                           "expect gone a\nexpect gone b")
                     .failures,
                 "");
    }

    void aSteppedChartTakesOneLetterATickAndReturnsTheRest() {
        ScratchWorld world;
        world.addTemplate("caller", doer("send hi to other; send hi to other; send hi to other"))
            .addTemplate("slow", std::string("`pacing`: `stepped`, `tickEvery`: 10, ") + endsOnHi);
        const std::string agents =
            "{`name`: `a`, `template`: `caller`, `setup`: {`other`: `b`}}, {`name`: `b`, `template`: `slow`}";
        QCOMPARE(
            world.play(agents, "a: send go\nb: expect in(A)\nwait 10ms\nexpect gone b\na: expect lost == 2")
                .failures,
            "");
        QCOMPARE(world.play(agents, "a: send go\ndestroy b\na: expect lost == 3").failures, "");
    }

    void anAgentsSeedIsTheWorldsPlusItsPlace() {
        ScratchWorld world;
        world.addTemplate("die", "`variables`: [{`name`: `n`, `type`: `int`}], `states`: [{`name`: `A`, "
                                 "`entry`: `n = random(1, 1000000)`}]");
        const auto roll = [](int seed) { return std::to_string(Random(seed).between(1, 1'000'000)); };
        QCOMPARE(world
                     .play("{`name`: `d`, `template`: `die`, `count`: 2}",
                           "seed 7\nspawn die as x\nd1: expect n == " + roll(7) +
                               "\nd2: expect n == " + roll(8) + "\nx: expect n == " + roll(9))
                     .failures,
                 "");
    }

    void wanderingIsOneStepAndStaysOnTheGrid() {
        ScratchWorld world;
        world.addTemplate("fly", "`tickEvery`: 1, `states`: [{`name`: `A`, `tick`: `wander()`}]")
            .addTemplate("post", idle);
        QCOMPARE(world
                     .play("{`name`: `a`, `template`: `fly`, `at`: [5, 5]}, {`name`: `p`, `template`: "
                           "`post`, `at`: [5, 5]}",
                           "wait 1ms\na: expect distance(`p`) == 1\nwait 5s\na: expect distance(`p`) <= 5")
                     .failures,
                 "");
    }

    void aScenarioSetsStubsAndExpectsOfOneAgent() {
        ScratchWorld world;
        world.addTemplate(
            "dog", "`events`: [`go`], `host`: [{`name`: `hungry`, `returns`: `bool`}, {`name`: `bark`}],"
                   "`variables`: [{`name`: `n`, `type`: `int`}], `states`: [{`name`: `A`}],"
                   "`transitions`: [{`from`: `A`, `on`: `go`, `if`: `hungry`, `do`: `bark()`}]");
        const std::string agents = "{`name`: `dog`, `template`: `dog`, `count`: 2, `at`: [1, 0]}";
        const WorldTranscript run = world.play(
            agents, "dog1: setup n = 4\ndog1: stub hungry = true\ndog1: send go\n"
                    "dog1: expect accepted\ndog1: expect called bark\ndog2: expect not called\n"
                    "dog2: send go\ndog2: expect refused\ndog2: set n = 9\nlist\ngrid\ndog1: expect n == 5");
        QCOMPARE(run.failures, "12: expected n == 5, but the machine is in A with n = 4\n");
        VERIFY_CONTAINS(run.printed,
                        "dog2         dog          [1, 0]     A              n = 9\n.2........\n");
        VERIFY_CONTAINS(run.log, "dog2  go: ignored in A: 'hungry' is false");

        const std::pair<const char*, const char*> mistakes[] = {
            {"dgo1: send go", "unknown agent 'dgo1'; did you mean 'dog1'?"},
            {"expect gone cat", "unknown agent 'cat'"},
            {"expect gone dog1", "expected 'dog1' to be gone"},
            {"destroy dog1\ndog1: send go", "2: 'dog1' is gone"},
            {"spawn dgo as rex", "unknown template 'dgo'; did you mean 'dog'?"},
            {"spawn dog as dog2", "another agent is called 'dog2' too"},
            {"send go", "in a world this needs an agent"},
            {"dog1: wait 1s", "an agent cannot be told this"},
            {"dog1: during bark: send go", "'during' does not work in a world"},
            {"during bark: send go", "'during' does not work in a world"},
            {"dog1: send fly", "fault: dog1: unknown event 'fly'"},
            {"dog1: expect nearest('cat' + '') == nobody", "unknown template 'cat'"},
            {"wait 1s\nseed 3", "the world has already started"}};
        for (const auto& [scenario, message] : mistakes) {
            VERIFY_CONTAINS(world.play(agents, scenario).failures, message);
        }
    }

    void endlessMessagesAreARunawayAndTheWorldGoesOn() {
        const auto play = [](const std::string& reply) {
            ScratchWorld world;
            world.addTemplate("echo", doer(reply));
            return playWorld(world.check("{`name`: `e`, `template`: `echo`, `count`: 2}")->plan,
                             "e1: send go\ne2: set lost = 7\ne2: expect lost == 7", 1, false)
                .failures;
        };
        QCOMPARE(play("send go to nearest('echo')"),
                 withQuotes(
                     "1: fault: runaway: 10,000 rounds at one instant, the last with 'go' from `e1` to `e2`; "
                     "delay one of the messages with 'after'\n"));
        QCOMPARE(play("send go to nearest('echo'); send go to nearest('echo')"),
                 "1: fault: runaway: more than 2,000,000 messages, moves and spawns at one instant; "
                 "send or spawn less, or delay some of it with 'after'\n");
    }

    void endlessSpawningEndsAtALimit() {
        const auto play = [](const std::string& state) {
            ScratchWorld world;
            world.addTemplate("germ", "`states`: [{`name`: `A`, " + state + "}]");
            return playWorld(world.check("{`name`: `first`, `template`: `germ`}")->plan,
                             "first: expect in(A)", 2, false)
                .failures;
        };
        VERIFY_CONTAINS(play("`entry`: `spawn('germ')`"),
                        "10,000 rounds at one instant, the last with a spawn of 'germ'");
        const std::string failures = play("`entry`: `spawn('germ'); spawn('germ')`");
        VERIFY_CONTAINS(failures, "the world has the limit of 500,000 agents");
        QCOMPARE(std::ranges::count(failures, '\n'), 101);
    }
};

STATEWICK_SUITE(WorldRulesTest)
#include "world_rules_test.moc"
