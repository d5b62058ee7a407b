#include "core/check/machine_file.h"
#include "core/runtime/game/game_machine.h"
#include "tests/bench/workloads.h"

namespace statewick::bench {
namespace {

class ByIndex : public Instance {
public:
    explicit ByIndex(std::shared_ptr<const Program> program, Host* host = nullptr)
        : m_machine(std::move(program), host) {
        m_machine.start();
    }

    void feed(std::span<const std::uint8_t> events) override {
        for (const int event : events) {
            m_machine.send(event);
        }
    }
    int checksum() const override { return m_machine.get("sum").value_or(0).asInt(); }

protected:
    Machine m_machine;
};

/// Pays for looking each name up, and for asking the leave hook.
class ByName : public ByIndex {
public:
    using ByIndex::ByIndex;

    void feed(std::span<const std::uint8_t> events) override {
        const std::vector<Definition::Event>& declared = m_machine.program().definition().events;
        for (const int event : events) {
            m_machine.send(declared[event].name);
        }
    }
};

class ForAGame : public Instance {
public:
    explicit ForAGame(std::shared_ptr<const Program> program)
        : m_machine(std::move(*GameMachine::create(std::move(program)))) {
        m_machine->start();
    }

    void feed(std::span<const std::uint8_t> events) override {
        const std::vector<Definition::Event>& declared = m_machine->machine().program().definition().events;
        for (const int event : events) {
            m_machine->send(declared[event].name);
        }
    }
    int checksum() const override { return m_machine->get("sum").value_or(0).asInt(); }

private:
    std::unique_ptr<GameMachine> m_machine;
};

} // namespace

std::vector<Contender> statewickContenders(Workload workload) {
    const std::string name = workload == Workload::Ring ? "ring" : "npc";
    const Result<MachineFile> file = loadMachineFile(STATEWICK_WORKLOAD_DIR "/" + name + ".fsm.json");
    const std::optional<Definition> definition = file ? file->definition : std::nullopt;
    if (!definition) {
        throw std::runtime_error("cannot load the workload " + name);
    }
    const auto program = std::make_shared<const Program>(*definition);
    const auto host = std::make_shared<Host>();
    return {
        {"Statewick", [=] { return std::make_unique<ByIndex>(program); }},
        {"Statewick, by name, with a host", [=] { return std::make_unique<ByName>(program, host.get()); }},
        {"Statewick, GameMachine", [=] { return std::make_unique<ForAGame>(program); }}};
}

} // namespace statewick::bench
