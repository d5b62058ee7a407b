#include "core/debug/recording.h"
#include "core/scenario/report_json.h"
#include "tests/core/debug/lively_chart.h"
#include "tests/support/playing.h"
#include "tests/support/scratch_files.h"
#include "tests/support/suite.h"

using namespace statewick;
using namespace statewick::test;

class RandomRunsTest : public QObject {
    Q_OBJECT

    /// STATEWICK_SEEDS asks for a longer search.
    static void forEachSeed(const std::function<void(unsigned, std::mt19937&)>& check) {
        const unsigned seeds = std::max(40, qEnvironmentVariableIntValue("STATEWICK_SEEDS"));
        for (unsigned seed = 0; seed < seeds; ++seed) {
            std::mt19937 random(seed);
            check(seed, random);
            if (QTest::currentTestFailed()) {
                QFAIL(("with the seed " + std::to_string(seed)).c_str());
            }
        }
    }

    static std::vector<Input> play(DebugSession& session, std::mt19937& random, int count) {
        std::vector<Input> inputs{Input::seed(random() % 1000), Input::start()};
        if (session.program()->variant("hard") && random() % 2 == 0) {
            inputs.insert(inputs.begin(), Input::variant("hard"));
        }
        std::ranges::for_each(inputs, [&](const Input& input) { session.perform(input); });
        while (std::ssize(inputs) < count) {
            session.perform(inputs.emplace_back(randomInput(session.simulation().machine(), random)));
        }
        return inputs;
    }

    static bool isLegal(const Machine& machine) {
        const Definition& definition = machine.program().definition();
        for (StateIndex state = rootState; state < definition.tree.size(); ++state) {
            std::vector<StateIndex> children = definition.tree.children(state);
            const auto active =
                std::ranges::count_if(children, [&](StateIndex child) { return machine.isActive(child); });
            std::erase_if(children, [&](StateIndex child) { return isHistory(definition.kindOf(child)); });
            const auto wanted = definition.isParallel(state) ? std::ssize(children) : int{!children.empty()};
            if (active != (machine.isActive(state) ? wanted : 0)) {
                return false;
            }
        }
        return machine.isActive(rootState);
    }

    static void verifyRecording(const DebugSession& session) {
        const std::string scenario = recordScenario(session, "lively.fsm.json");
        const Transcript transcript = test::play(session.program()->definition(), scenario);
        QCOMPARE(transcript.departures, std::vector<std::string>{});
        VERIFY_CONTAINS(scenario, "expect in(");
        // Passing is not enough: it must also end where the run is.
        const Machine& machine = session.simulation().machine();
        for (const StateIndex leaf : machine.activeLeaves()) {
            VERIFY_CONTAINS(transcript.printed.back(),
                            '"' + machine.program().definition().tree.path(leaf) + '"');
        }
        VERIFY_CONTAINS(transcript.printed.back(), "{\"time\":" + std::to_string(machine.now()) + ',');
        Json end;
        addMachineToJson(end, machine);
        // A last `set` prints no line, so an event that does nothing shows it.
        VERIFY_CONTAINS(
            test::play(session.program()->definition(), scenario + "send neverDeclared").printed.back(),
            "\"vars\":" + toText(*end.find("vars")));
    }

private slots:
    void rewindingToAnyRowAndReplayingGivesTheSameRows() {
        forEachSeed([](unsigned seed, std::mt19937& random) {
            DebugSession session(livelyProgram(seed));
            const std::vector<Input> inputs = play(session, random, 40);
            const std::vector<std::string> rows = rowTexts(session.journal());
            const std::string atEnd = *session.simulation().machine().save();
            for (std::size_t row = 0; row < rows.size(); ++row) {
                const Journal::Entry entry = session.journal().entries()[row];
                session.seek(entry.end);
                const Machine& machine = session.simulation().machine();
                QCOMPARE(session.currentEntry()->serial, entry.serial);
                QCOMPARE(machine.now(), entry.row.time);
                QCOMPARE(machine.activeLeaves(), entry.leaves);
                QVERIFY(std::ranges::equal(machine.variables(), entry.variables));

                // The rest of a call that was paused there, and then the later inputs, on a simulation of its
                // own.
                std::vector<std::string> replayed(rows.begin(), rows.begin() + static_cast<int>(row) + 1);
                Simulation branch(session.program(),
                                  [&](const LogRow& made) { replayed.push_back(formatRow(made)); });
                branch.returnTo(session.simulation().snapshot());
                branch.resume();
                for (const Input& input : std::span(inputs).subspan(entry.end.input + 1)) {
                    branch.apply(input);
                }
                QCOMPARE(replayed, rows);
                QCOMPARE(*branch.machine().save(), atEnd);
            }
        });
    }

    void aBranchIsTheRunThatItsInputsGiveAfresh() {
        forEachSeed([](unsigned seed, std::mt19937& random) {
            DebugSession session(livelyProgram(seed));
            play(session, random, 20);
            for (int round = 0; round < 30; ++round) {
                const std::deque<Journal::Entry>& entries = session.journal().entries();
                if (round % 5 == 0) {
                    session.seek(
                        entries[entries.size() - 1 - random() % std::min<std::size_t>(entries.size(), 6)]
                            .begin);
                }
                const std::int64_t time = session.simulation().machine().now();
                const Input input = randomInput(session.simulation().machine(), random);
                session.perform(input);
                QCOMPARE(session.simulation().machine().now(), time + input.amount);
            }
            DebugSession afresh(session.program());
            std::ranges::for_each(session.inputsToCursor(),
                                  [&](const Input& input) { afresh.perform(input); });
            QCOMPARE(rowTexts(session.journal()), rowTexts(afresh.journal()));
        });
    }

    void steppingBackRetracesSteppingForward() {
        forEachSeed([](unsigned seed, std::mt19937& random) {
            DebugSession session(livelyProgram(seed));
            play(session, random, 25);
            std::vector<Moment> moments{session.cursor()};
            while (const std::optional<Moment> previous = session.previousStep()) {
                QVERIFY(*previous < session.cursor());
                session.seek(*previous);
                QVERIFY(isLegal(session.simulation().machine()));
                moments.push_back(session.cursor());
            }
            for (moments.pop_back(); !moments.empty(); moments.pop_back()) {
                session.seek(session.nextStep().value_or(Moment()));
                QVERIFY(session.cursor() == moments.back());
            }
        });
    }

    void savingAndRestoringAtAnyPointChangesNothingThatFollows() {
        forEachSeed([](unsigned seed, std::mt19937& random) {
            const std::shared_ptr<const Program> program = livelyProgram(seed);
            std::string straightLog;
            std::string restoredLog;
            Simulation straight(program, [&](const LogRow& row) { straightLog += formatRow(row); });
            Simulation restored(program, [&](const LogRow& row) { restoredLog += formatRow(row); });
            for (int round = 0; round < 60; ++round) {
                Simulation::Snapshot snapshot = restored.snapshot();
                snapshot.machine = Machine(program);
                const Result<Machine::Losses> losses = snapshot.machine.restore(*restored.machine().save());
                VERIFY_RESULT(losses);
                QCOMPARE(*losses, std::vector<std::string>{});
                restored.returnTo(snapshot);
                const Input input = round == 0 ? Input::start() : randomInput(straight.machine(), random);
                straight.apply(input);
                restored.apply(input);
                QCOMPARE(restoredLog, straightLog);
            }
        });
    }

    void aRecordedScenarioPasses() {
        std::string everything;
        forEachSeed([&everything](unsigned seed, std::mt19937& random) {
            DebugSession session(livelyProgram(seed));
            play(session, random, 60);
            verifyRecording(session);
            everything += recordScenario(session, "x") + join(rowTexts(session.journal()), "");
        });
        for (const char* part :
             {"\nvariant hard\n", "\nfinish walk\n", "\nfail walk 2\n", "expect called walk(Pose.",
              "stub wish = Pose.", "cooldown ends:", "is off for good", " left", "  elapsed(S", "  resume S",
              "every pause:", "cancel walk"}) {
            QVERIFY2(everything.find(part) != std::string::npos, part);
        }
    }

    void aRunCarriesOnLegallyUnderAnyOtherChartAndStillRecords() {
        forEachSeed([](unsigned seed, std::mt19937& random) {
            DebugSession session(livelyProgram(seed));
            play(session, random, 25);
            for (unsigned edit = 1; edit <= 3; ++edit) {
                session.setProgram(livelyProgram(seed + edit));
                for (int round = 0; round < 12; ++round) {
                    QVERIFY(isLegal(session.simulation().machine()));
                    session.perform(randomInput(session.simulation().machine(), random));
                }
            }
            verifyRecording(session);
        });
    }

    void aRunWhoseStartIsForgottenStillRewindsAndRecords() {
        std::mt19937 random(1);
        const Journal::Limits limits{300, 200'000, 150'000};
        DebugSession session(livelyProgram(5), limits);
        play(session, random, 8000);
        const Journal& journal = session.journal();
        QVERIFY(journal.firstInput() > 0);
        QVERIFY(journal.entries().size() <= limits.rows);
        QVERIFY(journal.bytes() <= limits.rowBytes + limits.replayBytes);
        VERIFY_CONTAINS(recordScenario(session, "x"), "\nrestore {");
        verifyRecording(session);
        session.seek(journal.entries().front().end);
        QCOMPARE(session.simulation().machine().activeLeaves(), journal.entries().front().leaves);
    }

    void canForetellsWhetherAnEventIsAccepted() {
        forEachSeed([](unsigned seed, std::mt19937& random) {
            DebugSession session(livelyProgram(seed * 4 + 1));
            play(session, random, 2);
            for (int round = 0; round < 30; ++round) {
                session.perform(randomInput(session.simulation().machine(), random));
                Simulation trial(session.program());
                trial.returnTo(session.simulation().snapshot());
                const bool foretold = trial.machine().can("hit", {{"damage", 1}, {"by", Value::nobody()}});
                QCOMPARE(*trial.machine().save(), *session.simulation().machine().save());
                QCOMPARE(*trial.apply(Input::send("hit", {{"damage", 1}, {"by", Value::nobody()}})).accepted,
                         foretold);
            }
        });
    }
};

STATEWICK_SUITE(RandomRunsTest)
#include "random_runs_test.moc"
