#include "tests/core/chart/run_record.h"

#include "core/runtime/machine/machine.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <random>

namespace statewick::test {
namespace {

class RecordingGame : public Host {
public:
    RecordingGame(std::shared_ptr<const Program> program, unsigned seed)
        : Host(Hooks::All), m_definition(program->definition()), m_program(std::move(program)), m_dice(seed) {
    }

    std::vector<std::string> play(int inputs) {
        std::optional<Machine> machine;
        for (int input = 0; input < inputs; ++input) {
            if (!machine || machine->status() != Status::Running) {
                machine.emplace(m_program, this).seed(m_dice());
                machine->start();
            } else {
                giveInput(*machine);
            }
            note(fmt::format("in {}, {} timers, variables", fmt::join(machine->activeLeaves(), " "),
                             machine->timers().size()),
                 machine->variables());
        }
        return std::move(m_record);
    }

    std::optional<Value> query(int function, std::span<const Value> arguments) override {
        note(m_definition.host[function].name, arguments);
        return anyValue(m_definition.host[function].result.value_or(Definition::Field()).type);
    }
    void command(int function, std::span<const Value> arguments) override {
        note(m_definition.host[function].name, arguments);
    }
    void message(int event, const Value& /*recipient*/, std::span<const Value> params) override {
        note(m_definition.events[event].name, params);
    }
    void log(const Value& value) override { note("log", {&value, 1}); }
    void fault(const Fault& fault) override { note(fmt::format("fault {}", static_cast<int>(fault.kind))); }
    bool leaving(const StateChange& change) override {
        noteHook("leaving", change);
        return m_dice() % 40 != 0;
    }
    void changed(const StateChange& change) override { noteHook("changed", change); }
    void entered(const StateChange& change) override { noteHook("entered", change); }

private:
    void giveInput(Machine& machine) {
        if (!m_definition.variables.empty() && m_dice() % 2 == 0) {
            const Definition::Field& variable =
                m_definition.variables[m_dice() % m_definition.variables.size()];
            machine.set(variable.name, anyValue(variable.type));
        }
        if (m_definition.events.empty() || m_dice() % 5 == 0) {
            return machine.advance(100 * (1 + m_dice() % 10));
        }
        const auto event = static_cast<int>(m_dice() % m_definition.events.size());
        std::vector<Value> params;
        for (const Definition::Field& param : m_definition.events[event].params) {
            params.push_back(anyValue(param.type));
        }
        const Reply reply = machine.send(event, params);
        note(fmt::format("{} got {}", m_definition.events[event].name, static_cast<int>(reply)));
    }

    Value anyValue(Type type) {
        const auto number = static_cast<std::int32_t>(m_dice() % 4);
        return type == Type::Bool ? Value(number > 1) : Value(number).as(type).value_or(Value::zero(type));
    }

    void note(std::string line, std::span<const Value> values = {}) {
        for (const Value& value : values) {
            line.append(" ").append(toLiteral(value));
        }
        m_record.push_back(std::move(line));
    }

    void noteHook(const char* hook, const StateChange& change) {
        note(fmt::format("{} {} from {} to {}", hook, change.state, change.source, change.target));
    }

    const Definition& m_definition;
    std::shared_ptr<const Program> m_program;
    std::mt19937 m_dice;
    std::vector<std::string> m_record;
};

} // namespace

std::vector<std::string> recordOfRandomRun(std::shared_ptr<const Program> program, unsigned seed,
                                           int inputs) {
    return RecordingGame(std::move(program), seed).play(inputs);
}

} // namespace statewick::test
