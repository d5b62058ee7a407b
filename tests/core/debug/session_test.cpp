#include "core/debug/autoplayer.h"
#include "core/debug/chart_tests.h"
#include "core/debug/recording.h"
#include "core/debug/timeline.h"
#include "tests/core/debug/lively_chart.h"
#include "tests/support/charts.h"
#include "tests/support/playing.h"
#include "tests/support/scratch_files.h"
#include "tests/support/suite.h"

using namespace statewick;
using namespace statewick::test;

namespace {

const std::string relayChart =
    "`name`: `Relay`, `variables`: [{`name`: `n`, `type`: `int`}], `events`: [`go`, `idle`],"
    "`host`: [{`name`: `say`, `params`: [{`name`: `what`, `type`: `int`}]}],"
    "`states`: [{`name`: `A`, `id`: `a`}, {`name`: `B`, `id`: `b`}, {`name`: `C`, `id`: `c`, `entry`: "
    "`say(n)`}],"
    "`transitions`: [{`from`: `A`, `on`: `go`, `to`: `B`, `do`: `n += 1`}, {`from`: `B`, `to`: `C`, `id`: "
    "`pass`},"
    "{`from`: `C`, `after`: `1s`, `to`: `A`, `do`: `send go after 1s`, `id`: `rest`}]";

struct CountingGame : Host {
    std::optional<Value> query(int /*function*/, std::span<const Value> /*arguments*/) override {
        ++queries;
        return std::nullopt;
    }
    std::optional<bool> chance(double /*probability*/) override {
        ++draws;
        return std::nullopt;
    }
    bool mayLeave(int /*transition*/, StateIndex /*state*/) override { return ++hooks > 0; }

    int queries = 0;
    int draws = 0;
    int hooks = 0;
};

} // namespace

class SessionTest : public QObject {
    Q_OBJECT

    using Kind = Breakpoint::Kind;

    static std::string pauseOf(const DebugSession& session) {
        const Machine& machine = session.simulation().machine();
        return session.pauseReason() + " in " +
               machine.program().definition().tree.name(machine.activeLeaves()[0]) + " at " +
               std::to_string(machine.now());
    }

    static std::vector<std::string> pausesOf(const Breakpoint& breakpoint) {
        DebugSession session(programOf(relayChart));
        session.setBreakpoints({breakpoint});
        std::vector<std::string> pauses;
        for (const Input& input :
             {Input::start(), Input::send("idle"), Input::send("go"), Input::wait(4500)}) {
            for (session.perform(input); !session.pauseReason().empty(); session.runForward()) {
                pauses.push_back(pauseOf(session));
            }
        }
        return pauses;
    }

private slots:
    void eachKindOfBreakpointStopsBetweenMicrosteps() {
        using Texts = std::vector<std::string>;
        QCOMPARE(pausesOf({Kind::State, "b"}),
                 (Texts{"entered B in B at 0", "entered B in B at 2000", "entered B in B at 4000"}));
        QCOMPARE(pausesOf({Kind::Transition, "rest"}),
                 (Texts{"took C → A in A at 1000", "took C → A in A at 3000"}));
        QCOMPARE(pausesOf({Kind::Event, "idle"}), Texts{"got 'idle' in A at 0"});
        QCOMPARE(pausesOf({Kind::Condition, "n >= 2"}), Texts{"'n >= 2' became true in B at 2000"});
        QCOMPARE(pausesOf({Kind::Condition, "nonsense >"}), Texts{});
        QCOMPARE(pausesOf({Kind::Microstep}).size(), std::size_t{8});
    }

    void anInputDuringAPauseFinishesTheInstantAndNoMore() {
        DebugSession session(programOf(relayChart));
        session.perform(Input::start());
        session.perform(Input::send("go"));
        session.setBreakpoints({{Kind::State, "b"}});
        session.perform(Input::wait(60'000));
        session.perform(Input::set("n", 40));
        QCOMPARE(pauseOf(session), " in C at 2000");
        QCOMPARE(
            recordScenario(session, "relay #1.fsm.json"),
            withQuotes(
                "chart `relay #1.fsm.json`\nexpect in(A)\nsend go\nexpect accepted\nexpect called say(1)\n"
                "expect in(C) && n == 1\nwait 2s\nexpect called say(2)\nexpect n == 2\nset n = 40\n"));
    }

    void aScenarioReplaysToItsFirstFailureAndCanBeCancelled() {
        const auto program = programOf(relayChart);
        const auto never = [] { return false; };
        const auto failed =
            replayScenario(program, "send go\nexpect n == 5\nwait 1s\nexpect false\nsedn go", never);
        QCOMPARE(failed->currentEntry()->row.event, "line 2");
        VERIFY_CONTAINS(rowTexts(failed->journal()).back(), "line 5: this line cannot be understood");
        QCOMPARE(replayScenario(program, "send go", never)->currentEntry()->row.event, "start");

        int asked = 0;
        replayScenario(program, "send go\nwait 10000min\nwait 10000min", [&] { return ++asked > 100; });
        QVERIFY(asked < 110);
    }

    void sendersAndWaitingInputsAreRewoundAndRecorded() {
        const auto program = programOf(relayChart);
        DebugSession session(program);
        session.perform(Input::set("n", 7).inside("say", 1));
        session.perform(Input::start());
        const Moment started = session.cursor();
        for (const Value& sender : {program->defaultSelf(), Value::agent("old wolf")}) {
            session.seek(started);
            Input go = Input::send("go");
            go.sender = sender;
            session.perform(go);
            session.perform(Input::wait(2000));
            QCOMPARE(session.simulation().machine().get("n")->asInt(), 7);
            const std::string scenario = recordScenario(session, "x");
            VERIFY_CONTAINS(scenario,
                            "during say 2: set n = 7\nexpect in(A)\nsend go from " +
                                std::string(sender == program->defaultSelf() ? "self\n" : "\"old wolf\"\n"));
            QCOMPARE(join(play(program->definition(), scenario).departures, "\n"), "");
        }
    }

    void framesAreRecordedAsOneWait() {
        DebugSession session(programOf(relayChart));
        session.perform(Input::start());
        session.perform(Input::send("go"));
        for (int frame = 0; frame < 60; ++frame) {
            session.perform(Input::wait(20));
        }
        VERIFY_CONTAINS(recordScenario(session, "x"), "\nwait 1s\nexpect in(A)\nwait 200ms\n");
    }

    void theRowOfAnEditHasTheTimeOfTheRun() {
        DebugSession session(programOf(relayChart));
        session.perform(Input::start());
        session.perform(Input::wait(700));
        session.setProgram(programOf(replaced(relayChart, "n += 1", "n += 10")));
        session.perform(Input::wait(700));
        QCOMPARE(rowTexts(session.journal()).back(), "   0.700s  chart edited: in A\n");
    }

    void editsInARowCountAsOneAndAlsoHoldAfterARewind() {
        DebugSession session(programOf(relayChart));
        session.perform(Input::start());
        session.perform(Input::send("go"));
        session.setProgram(programOf(replaced(relayChart, "`id`: `c`", "`id`: `other`")));
        VERIFY_CONTAINS(rowTexts(session.journal()).back(), "the active state 'C' is gone");
        session.setProgram(programOf(replaced(relayChart, "n += 1", "n += 10")));
        QCOMPARE(rowTexts(session.journal()).back(), "   0.000s  chart edited: in C\n");
        session.seek(session.journal().entries().front().end);
        session.perform(Input::send("go"));
        QCOMPARE(session.simulation().machine().get("n")->asInt(), 10);
        QVERIFY(recordScenario(session, "x").find("restore") == std::string::npos);
    }

    void explainingAsksTheHostAndTheDiceNothing() {
        const auto program =
            programOf("`events`: [`go`], `host`: [{`name`: `range`, `returns`: `int`}], `guards`: [{`name`: "
                      "`near`, `is`: `range > 2`}],"
                      "`states`: [{`name`: `A`, `leaveIf`: `near or chance(0.1)`}, {`name`: `B`}],"
                      "`transitions`: [{`from`: `A`, `on`: `go`, `if`: `chance(0.5) and not near`, `to`: "
                      "`B`}, {`from`: `B`, `to`: `A`}]");
        CountingGame plainGame;
        CountingGame loggedGame;
        Machine plain(program, &plainGame);
        Machine logged(program, &loggedGame);
        std::string log;
        LogRecorder recorder(logged, [&](const LogRow& row) { log += formatRow(row); });
        logged.setObserver(&recorder);
        for (Machine* machine : {&plain, &logged}) {
            machine->start();
            for (int round = 0; round < 50; ++round) {
                machine->send("go");
            }
        }
        VERIFY_CONTAINS(log, "'chance(0.5)' is false");
        VERIFY_CONTAINS(log, "vetoed by the leaveIf of A: 'near' is false (range = 0)");
        QCOMPARE(loggedGame.queries, plainGame.queries);
        QCOMPARE(loggedGame.draws, plainGame.draws);
        QCOMPARE(*logged.save(), *plain.save());
    }

    void canAsksOnlyQueriesAndRefusesWrongInputQuietly() {
        CountingGame game;
        Machine machine(
            programOf("`events`: [`go`, {`name`: `own`, `private`: true}], `host`: [{`name`: `sees`, "
                      "`returns`: `bool`}],"
                      "`states`: [{`name`: `A`}, {`name`: `B`}],"
                      "`transitions`: [{`from`: `A`, `on`: `*`, `if`: `chance(1) and not sees`, `to`: `B`}]"),
            &game);
        QVERIFY(!machine.can("go"));
        machine.start();
        QVERIFY(machine.can("go"));
        QCOMPARE(std::vector({game.queries, game.draws, game.hooks}), std::vector({1, 0, 0}));
        QVERIFY(!machine.can("own") && !machine.can("unknown") && !machine.can("go", {{"extra", 1}}));
        QVERIFY(machine.isActive("A"));
    }

    void autoplayIsTheSameForOneSeedAndKeepsToRanges() {
        const auto logOf = [](std::uint64_t seed) {
            const auto program =
                programOf("`events`: [{`name`: `hit`, `params`: [{`name`: `damage`, `type`: `int`, `min`: 2, "
                          "`max`: 3}]}, {`name`: `own`, `private`: true}],"
                          "`host`: [{`name`: `sees`, `returns`: `bool`}], `states`: [{`name`: `A`}],"
                          "`transitions`: [{`from`: `A`, `on`: `*`, `if`: `sees`, `do`: `log 1 / "
                          "(event.damage / 2 % 2)`}]");
            std::string log;
            Simulation simulation(program, [&](const LogRow& row) { log += formatRow(row); });
            Autoplayer player(seed);
            simulation.start();
            for (int round = 0; round < 600; ++round) {
                simulation.apply(player.next(simulation));
            }
            return log;
        };
        QCOMPARE(logOf(7), logOf(7));
        QVERIFY(logOf(7) != logOf(8));
        VERIFY_CONTAINS(logOf(7), "hit(damage: 3): A (stays)");
        QVERIFY(logOf(7).find("fault") == std::string::npos);
    }

    void theTimelineGivesRoomToTimeAndToEachRow() {
        DebugSession session(programOf(relayChart));
        for (const Input& input : {Input::start(), Input::send("go"), Input::wait(2500)}) {
            session.perform(input);
        }
        const Timeline timeline =
            layOutTimeline(session.journal(), session.simulation().definition(), 0, 100, 2500);
        QCOMPARE(timeline.places.size(), std::size_t{4});
        QVERIFY(timeline.places[1] > 0 && timeline.places[2] - timeline.places[1] > 2 * timeline.places[1]);
        QCOMPARE(timeline.states.size(), std::size_t{2});
        QCOMPARE(timeline.states[1].bars.size(), std::size_t{2});
        QCOMPARE(timeline.states[1].bars[1].to, 1.0);
        QCOMPARE(timeline.variables[0].most, 2.0);
        QCOMPARE(timeline.rowAt(timeline.places[2] + 0.01), std::size_t{2});
    }
};

STATEWICK_SUITE(SessionTest)
#include "session_test.moc"
