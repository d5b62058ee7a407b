#include "core/world/census.h"
#include "core/world/debug/world_recording.h"
#include "core/world/world_text.h"
#include "tests/core/world/random_world.h"
#include "tests/support/charts.h"
#include "tests/support/suite.h"

using namespace statewick;
using namespace statewick::test;

class WorldSessionTest : public QObject {
    Q_OBJECT

    using Plan = std::shared_ptr<const WorldPlan>;

    static Plan depot() { return loadWorld(sourcePath("resources/examples/depot.world.json"))->plan; }

    static std::string shown(const WorldSession& session) { return toText(worldToJson(session.world(), {})); }

    static std::string logOf(const WorldSession& session) {
        std::string text;
        for (const Journal::Entry& entry : session.journal().entries()) {
            text += formatRow(entry.row, entry.agent.text());
        }
        return text;
    }

    static Input told(const std::string& agent, Input input) {
        input.agent = agent;
        return input;
    }

    static const Machine& machineOf(const WorldSession& session, const char* agent) {
        const Roster& roster = session.world().roster();
        return roster[roster.find(agent)].machine;
    }

    static Input randomInput(std::minstd_rand& random, int number) {
        const std::string kind = 'k' + std::to_string(random() % 3);
        const std::string agent = kind + '-' + std::to_string(1 + random() % 4);
        switch (random() % 13) {
        case 0:
            return told(agent, Input::send("hi", {{"size", 2}}));
        case 1:
            return told(agent, Input::set("n", number));
        case 2:
            return Input::spawn(kind, "late " + std::to_string(number), number % 2 == 0 ? "quick" : "");
        case 3:
            return number % 3 == 0 ? Input::destroy(agent) : told(agent, Input::stub("distance", 3));
        case 4:
        case 5:
            return told(agent, Input::finishTask("walk", random() % 2 == 0));
        case 6:
            return told(agent, Input::set("pose", "down"));
        default:
            return Input::wait(1 + static_cast<int>(random() % 45));
        }
    }

    /// A counter that ticks, with a timer that takes it on.
    static std::string clockChart(int period, const char* first) {
        return "`tickEvery`: " + std::to_string(period) +
               ", `variables`: [{`name`: `n`, `type`: `int`, `id`: `n`}]," + "`states`: [{`name`: `" + first +
               "`, `id`: `a`, `tick`: `n += 1`}, {`name`: `B`, `id`: `b`}]," + "`transitions`: [{`from`: `" +
               first + "`, `after`: `1s`, `to`: `B`, `id`: `t`}]";
    }

private slots:
    void anyMomentComesBackAsItWas() {
        int momentsWithinAnInput = 0;
        for (unsigned seed = 1; seed <= 12; ++seed) {
            std::minstd_rand random(seed);
            ScratchWorld scratch;
            const Plan plan = scratch.check(fillRandomWorld(scratch, random, 4))->plan;
            WorldSession session(plan);
            session.perform(Input::start());
            std::vector<std::string> after{shown(session)};
            for (int number = 1; number < 120; ++number) {
                session.perform(randomInput(random, number));
                after.push_back(shown(session));
            }
            for (int trial = 0; trial < 20; ++trial) {
                const std::size_t input = random() % after.size();
                session.seek({static_cast<std::int64_t>(input)});
                QCOMPARE(shown(session), after[input]);
            }
            // Stepping forward passes the same moments as stepping back.
            session.seek(session.end());
            session.seek(session.previousStep().value_or(Moment()));
            std::vector<std::pair<Moment, std::string>> passed;
            while (passed.size() < 60 && session.previousStep()) {
                passed.emplace_back(session.cursor(), shown(session));
                momentsWithinAnInput += session.cursor().stop != Moment::whole ? 1 : 0;
                session.seek(session.previousStep().value_or(Moment()));
            }
            for (; !passed.empty(); passed.pop_back()) {
                session.seek(session.nextStep().value_or(Moment()));
                QVERIFY(session.cursor() == passed.back().first);
                QCOMPARE(shown(session), passed.back().second);
            }
        }
        QVERIFY(momentsWithinAnInput > 100);
    }

    void aRunThatBranchedRecordsAsAScenarioWithTheSameEnd() {
        for (unsigned seed = 1; seed <= 12; ++seed) {
            std::minstd_rand random(seed);
            ScratchWorld scratch;
            const Plan plan = scratch.check(fillRandomWorld(scratch, random, 4))->plan;
            WorldSession session(plan);
            session.perform(Input::seed(seed));
            session.perform(Input::start());
            for (int number = 1; number < 60; ++number) {
                if (const auto& rows = session.journal().entries(); number % 20 == 0) {
                    session.seek(rows[rows.size() / 2 + random() % (rows.size() / 2)].end);
                }
                session.perform(randomInput(random, number));
            }
            const Result<std::string> scenario = recordWorldScenario(session, "test.world.json");
            VERIFY_RESULT(scenario);
            VERIFY_CONTAINS(*scenario, ": expect in(");
            const WorldTranscript played = playWorld(plan, *scenario + "list");
            QCOMPARE(played.printed, listAgents(session.world()));
            QVERIFY2(played.failures.find("expected") == std::string::npos, played.failures.c_str());
        }
    }

    void aBreakpointStopsAfterItsRound() {
        WorldSession session(depot());
        session.setBreakpoints({{{"antenna", {{Breakpoint::Kind::Event, "dock"}}}}, {}});
        session.perform(Input::start());
        session.perform(Input::wait(1000));
        QCOMPARE(session.pauseReason(), "mast: got 'dock'");
        QCOMPARE(session.pausedAgent(), "mast");
        QCOMPARE(session.now(), 400);
        QVERIFY(machineOf(session, "mast").isActive("Docked") &&
                machineOf(session, "bot").isActive("DOCKING"));
        session.seek(session.nextStep().value_or(Moment()));
        QVERIFY(machineOf(session, "bot").isActive("REQUESTING"));
        QCOMPARE(session.currentEntry()->sender.value_or(Value()).text(), "mast");
        session.runForward();
        QVERIFY(session.isAtEnd() && session.pauseReason().empty());
        QCOMPARE(session.now(), 1000);
    }

    void aConditionIsJudgedForEachAgent() {
        ScratchWorld scratch;
        scratch.addTemplate("k", clockChart(100, "A"));
        const Plan plan =
            scratch
                .check("{`name`: `x`, `template`: `k`, `setup`: {`n`: 2}}, {`name`: `y`, `template`: `k`}")
                ->plan;
        WorldBreakpoints breakpoints{{{"k", {{Breakpoint::Kind::Condition, "n >= 3"}}}}, {}};
        WorldSession session(plan);
        session.setBreakpoints(breakpoints);
        session.perform(Input::start());
        session.perform(Input::wait(900));
        QCOMPARE(std::pair(session.now(), session.pausedAgent()),
                 std::pair(std::int64_t{100}, std::string("x")));
        session.runForward();
        QCOMPARE(std::pair(session.now(), session.pausedAgent()),
                 std::pair(std::int64_t{300}, std::string("y")));

        breakpoints.onlyAgent = "y";
        session.setBreakpoints(breakpoints);
        session.seek({0});
        session.runForward();
        QCOMPARE(session.now(), 300);
    }

    void anEditedChartKeepsItsAgentsStatesTimersAndTicks() {
        ScratchWorld before;
        before.addTemplate("k", clockChart(100, "A"));
        ScratchWorld after;
        after.addTemplate("k", clockChart(30, "Renamed"));
        const std::string agents = "{`name`: `x`, `template`: `k`}";
        WorldSession session(before.check(agents)->plan);
        session.perform(Input::start());
        session.perform(Input::wait(50));
        session.perform(Input::spawn("k", "late"));
        session.perform(Input::wait(240));
        session.setPlan(after.check(agents)->plan);
        QVERIFY(machineOf(session, "x").isActive("Renamed"));
        session.perform(Input::wait(40));
        // At 100 and 200, and then at 300 and 330.
        QCOMPARE(machineOf(session, "x").get("n"), Value(4));
        session.perform(Input::wait(669));
        QVERIFY(machineOf(session, "x").isActive("Renamed"));
        session.perform(Input::wait(1));
        QVERIFY(machineOf(session, "x").isActive("B") && machineOf(session, "late").isActive("Renamed"));
        session.perform(Input::wait(50));
        QVERIFY(machineOf(session, "late").isActive("B"));
        VERIFY_CONTAINS(recordWorldScenario(session, "w").error().message, "was edited");

        // The past is of the old chart, and going on from there is of the new.
        session.seek({1});
        QVERIFY(machineOf(session, "x").isActive("A"));
        session.perform(Input::wait(1));
        QVERIFY(machineOf(session, "x").isActive("Renamed"));
    }

    void anEditedWorldChangesOnlyWhatItsFileHasChanged() {
        ScratchWorld scratch;
        scratch.addTemplate("k", clockChart(100, "A")).addTemplate("other", "`states`: [{`name`: `O`}]");
        const std::string unchanged = "{`name`: `dead`, `template`: `k`}, {`name`: `same`, `template`: `k`, "
                                      "`at`: [9, 9], `setup`: {`n`: 5}},";
        WorldSession session(
            scratch
                .check(unchanged +
                       "{`name`: `moved`, `template`: `k`, `at`: [0, 0]}, {`name`: `cut`, `template`: `k`},"
                       "{`name`: `recast`, `template`: `k`}")
                ->plan);
        session.perform(Input::start());
        session.perform(Input::destroy("dead"));
        session.perform(Input::wait(200));
        session.setPlan(scratch
                            .check(unchanged +
                                   "{`name`: `moved`, `template`: `k`, `at`: [1, 2], `setup`: {`n`: 40}},"
                                   "{`name`: `recast`, `template`: `other`, `at`: [3, 3]},"
                                   "{`name`: `new`, `template`: `k`, `at`: [4, 4], `setup`: {`n`: 70}}")
                            ->plan);
        session.perform(Input::wait(100));
        QCOMPARE(QString::fromStdString(listAgents(session.world())).simplified(),
                 "same k [9, 9] A n = 8 moved k [1, 2] A n = 41 recast other [3, 3] O new k [4, 4] A n = 71");
    }

    void anAgentThatAnEditAddsCanBeDestroyedAtOnce() {
        const std::string start = "`states`: [{`name`: `P`, `kind`: `parallel`, `states`: [{`name`: `A`}";
        const std::string hunter = "{`name`: `x`, `template`: `k`}";
        ScratchWorld before;
        before.addTemplate("k", start + "]}]");
        ScratchWorld after;
        after.addTemplate("k", start + ", {`name`: `B`, `entry`: `destroy(nearest('prey'))`}]}]")
            .addTemplate("prey", "`states`: [{`name`: `O`}]");
        WorldSession session(before.check(hunter)->plan);
        session.perform(Input::start());
        session.setPlan(after.check(hunter + ", {`name`: `y`, `template`: `prey`}")->plan);
        session.perform(Input::wait(100));
        QVERIFY(machineOf(session, "x").isActive("B"));
        QCOMPARE(session.world().roster().livingCount(), 1);
    }

    void aCrowdsUneventfulRowsAreOne() {
        ScratchWorld scratch;
        scratch.addTemplate("k", clockChart(100, "A"));
        WorldSession session(scratch.check("{`name`: `x`, `template`: `k`, `count`: 1200}")->plan);
        session.perform(Input::start());
        session.perform(Input::wait(100));
        QCOMPARE(logOf(session), "   0.000s  start: 1,200 agents took no transition\n"
                                 "   0.100s  tick: 1,200 agents took no transition\n");
        session.perform(Input::wait(900));
        VERIFY_CONTAINS(logOf(session), "x1200  after 1s: A → B");
    }

    void agentsThatSetOffEachOthersLoopsAreSoonStopped() {
        // Each loop sends one letter, or 10,000.
        for (const bool floods : {false, true}) {
            ScratchWorld scratch;
            scratch.addTemplate(
                "k", "`events`: [`hi`], `variables`: [{`name`: `spins`, `value`: true}], `states`: ["
                     "{`name`: `P`, `entry`: `send hi to nearest('k')`, `states`: [{`name`: `A`" +
                         std::string(floods ? ", `entry`: `send hi to nearest('k')`" : "") +
                         "}]}], `transitions`: [{`from`: `A`, `if`: `spins`, `to`: `A`},"
                         "{`from`: `P`, `on`: `hi`, `to`: `P`}]");
            World world(scratch.check("{`name`: `x`, `template`: `k`, `count`: 2}")->plan, {});
            const std::vector<std::string> faults = world.start().faults;
            QCOMPARE(faults.size(), 2U * 10 + 1);
            VERIFY_CONTAINS(faults.back(), "an agent ran away in each of 10 rounds");
        }
    }

    void endlessMailAndSpawningEndInAFaultWithABoundedLog() {
        const std::string mail =
            "`events`: [`hi`], `states`: [{`name`: `A`, `entry`: `send hi to nearest('k')`}],"
            "`transitions`: [{`from`: `A`, `on`: `hi`, `do`: `send hi to event.sender";
        const std::pair<std::string, std::string> cases[] = {
            {mail + "`}]", "10,000 rounds at one instant"},
            {mail + "; send hi to event.sender`}]", "more than 2,000,000 messages"},
            {"`states`: [{`name`: `A`, `entry`: `spawn('k'); spawn('k')`}]", "the limit of 20,000 agents"}};
        for (const auto& [chart, fault] : cases) {
            ScratchWorld scratch;
            scratch.addTemplate("k", chart);
            WorldSession session(scratch.check("{`name`: `x`, `template`: `k`, `count`: 2}")->plan);
            QVERIFY(session.perform(Input::start()));
            VERIFY_CONTAINS(logOf(session), fault);
            QVERIFY(session.journal().entries().size() < 25'000);
            QVERIFY(!session.perform(Input::wait(10)));
        }
    }

    void theDesignShowsTheCellsThatARunStartsWith() {
        ScratchWorld scratch;
        scratch.addTemplate("k", clockChart(100, "A"));
        const Result<CheckedWorld> checked =
            scratch.check("{`name`: `x`, `template`: `k`, `count`: 9}, {`name`: `y`, `template`: `k`, `at`: "
                          "[1, 1]}, {`name`: `z`, `template`: `k`}");
        WorldSession session(checked->plan);
        session.perform(Input::seed(7));
        session.perform(Input::start());
        const Census design =
            censusOf(*readWorldFile(scratch.folder.filePath("test.world.json").toStdString()), *checked, 7);
        QVERIFY(std::ranges::equal(design.members, censusOf(session.world()).members, {},
                                   &Census::Member::cell, &Census::Member::cell));
    }
};

STATEWICK_SUITE(WorldSessionTest)
#include "world_session_test.moc"
