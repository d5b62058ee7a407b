// What the trials cannot ask of the C++ runtime: a game that misbehaves in the middle of a quiet frame.
#include "core/runtime/game/game_machine.h"
#include "core/runtime/machine/frame_player.h"
#include "core/scenario/scenario_runner.h"
#include "tests/conformance/quiet_trials.h"
#include "tests/conformance/random_code.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

#include <cmath>

using namespace statewick;
using namespace statewick::test;

/// Calls its machine from inside its own functions, and now and then gives a wrong answer.
template <class AnyMachine>
class MeddlingGame : public Host {
public:
    MeddlingGame(const Definition& definition, int seed, bool lies)
        : Host(Hooks::None), m_definition(definition), m_draws(seed), m_lies(lies) {
        setHearsWarnings(true);
    }

    void command(int function, std::span<const Value> arguments) override {
        told += m_definition.host[function].name;
        std::ranges::for_each(arguments, [this](const Value& each) { told += ' ' + toLiteral(each); });
        told += '\n';
        if (m_draws.oneIn(25)) {
            meddle();
        }
    }

    std::optional<Value> query(int function, std::span<const Value> arguments) override {
        command(function, arguments);
        if (m_lies && m_draws.oneIn(60)) {
            const Value wrong[] = {"far", true, 7, std::nan("")};
            return wrong[m_draws.below(std::size(wrong))];
        }
        const Type type = m_definition.host[function].result->type;
        m_distance += m_draws.oneIn(3) ? m_draws.below(9) - 4.25 : 0;
        return type == Type::String ? Value(m_draws.oneIn(30) ? "shy" : "bold")
               : type == Type::Bool ? Value(m_draws.oneIn(30))
                                    : Value::ofNumber(type, type == Type::Int ? m_distance / 8 : m_distance);
    }

    void fault(const Fault& fault) override { told += fault.message + '\n'; }
    void warning(const std::string& message) override { told += message + '\n'; }

    void playFrame() {
        if (m_draws.oneIn(20)) {
            meddle();
        }
        machine->advance(16 + m_draws.below(2));
    }

    AnyMachine* machine = nullptr;
    std::string told;

private:
    void meddle() {
        switch (m_draws.below(6)) {
        case 0:
            machine->send("b");
            break;
        case 1:
            machine->set("hp", m_draws.below(13));
            break;
        case 2:
            machine->set("fuel", 2);
            break;
        case 3:
            machine->set("flag", m_draws.oneIn(2));
            break;
        case 4:
            machine->advance(5);
            break;
        default:
            machine->step();
        }
    }

    const Definition& m_definition;
    Draws m_draws;
    bool m_lies;
    double m_distance = 30;
};

class QuietFramesTest : public QObject {
    Q_OBJECT

    static constexpr int charts = 120;
    static constexpr int frames = 200;

private slots:
    /// A machine with an observer has none.
    void doWhatTheSchedulerDoes() {
        int quiet = 0;
        for (int seed = 0; seed < charts; ++seed) {
            std::string stories[2];
            for (const bool isObserved : {false, true}) {
                // A warning is given once for each program.
                const auto program = std::make_shared<const Program>(pollingDefinition(seed));
                MeddlingGame<Machine> game(program->definition(), seed, true);
                Machine machine(program, &game);
                Observer observer;
                machine.setObserver(isObserved ? &observer : nullptr);
                game.machine = &machine;
                machine.start();
                for (int frame = 0; frame < frames; ++frame) {
                    game.playFrame();
                    quiet += FramePlayer(machine).isStillQuietFor(1) ? 1 : 0;
                    game.told +=
                        fmt::format("at {}, after {}\n", machine.now(), machine.currentEvent().index);
                }
                stories[isObserved ? 1 : 0] = game.told + *machine.save();
            }
            QVERIFY2(stories[0] == stories[1], std::to_string(seed).c_str());
        }
        QVERIFY2(quiet > charts * frames / 4, std::to_string(quiet).c_str());
    }

    void areRecordedSoThatTheyReplay() {
        int whole = 0;
        for (int seed = 0; seed < charts; ++seed) {
            const auto program = std::make_shared<const Program>(pollingDefinition(seed));
            MeddlingGame<GameMachine> game(program->definition(), seed, seed % 4 == 0);
            std::unique_ptr<GameMachine> machine;
            std::vector<std::string> recordings;
            HostFunctions functions;
            int calls = 0;
            for (const Definition::HostFunction& function : program->definition().host) {
                const int index = program->findHostFunction(function.name);
                const auto ask = [&, index](HostFunctions::Arguments given) {
                    // Some games read the recording from inside a call, and some begin it again there.
                    if (++calls % 97 == 0 && seed % 3 > 0) {
                        recordings.push_back(machine->recording());
                        machine->record(seed % 3 == 1 ? 0 : 100);
                        machine->record(100);
                    }
                    return *game.query(index, given);
                };
                const auto tell = [&game, index](HostFunctions::Arguments given) {
                    game.command(index, given);
                };
                function.isTask ? functions.task(function.name, [](const Task&, HostFunctions::Arguments) {})
                : function.result ? functions.query(function.name, ask)
                                  : functions.command(function.name, tell);
            }
            machine = std::move(*GameMachine::create(program, functions));
            machine->onFault([](const Fault&) {});
            machine->onWarning([](const std::string&) {});
            game.machine = machine.get();
            machine->record();
            machine->start();
            for (int frame = 0; frame < frames; ++frame) {
                game.playFrame();
            }
            recordings.push_back(machine->recording());
            whole += QString::fromStdString(recordings.back()).count("checkpoint") == 1 ? 1 : 0;
            for (const std::string& recording : recordings) {
                Simulation simulation(program);
                std::string failure;
                const auto fail = [&failure](const Error& error) {
                    failure += error.message.starts_with("fault: ") ? "" : error.toString();
                };
                if (const std::optional<Error> error =
                        ScenarioRunner(simulation, "", {.failed = fail}).runAll(recording)) {
                    fail(*error);
                }
                QVERIFY2(failure.empty(), fmt::format("{}: {}\n{}", seed, failure, recording).c_str());
            }
        }
        QVERIFY2(whole > charts * 2 / 3, std::to_string(whole).c_str());
    }
};

STATEWICK_SUITE(QuietFramesTest)
#include "quiet_frames_test.moc"
