#include "core/base/json_parser.h"
#include "core/check/machine_file.h"
#include "core/export/formats.h"
#include "core/runtime/definition/engine_json.h"
#include "core/scenario/scenario_runner.h"
#include "tests/fuzz/readers.h"

namespace statewick::fuzz {
namespace {

/// Without ticks, so that a long wait is over at once.
std::shared_ptr<const Program> sampleProgram(std::string_view name) {
    const MachineFile file = required(loadMachineFile(samplePath(name)), "the sample opens");
    require(file.definition.has_value(), "the sample is correct");
    Definition definition = file.definition.value_or(Definition());
    definition.tickEvery = 0;
    return std::make_shared<const Program>(std::move(definition));
}

/// A runaway is slow, and one shows as much as many.
struct RunawayWatch : Host {
    void fault(const Fault& fault) override { hasSeenOne = hasSeenOne || fault.kind == Fault::Kind::Runaway; }

    bool hasSeenOne = false;
};

} // namespace

void useMachine(Machine machine) {
    RunawayWatch watch;
    watch.setHooks(Host::Hooks::All);
    machine.setHost(&watch);
    machine.start();
    for (const Definition::Event& event : machine.program().definition().events) {
        std::vector<NamedValue> params;
        params.reserve(event.params.size());
        for (const Definition::Field& param : event.params) {
            params.push_back({param.name, param.initialValue()});
        }
        if (!watch.hasSeenOne) {
            machine.send(event.name, params);
            machine.step();
        }
        for (int frame = 0; frame < 3 && !watch.hasSeenOne; ++frame) {
            machine.advance(frame * frame * 50);
        }
    }
    Machine restored(machine.sharedProgram());
    required(restored.restore(required(machine.save(), "a machine at rest saves")), "its own save restores");
}

void readAsExport(const std::string& text) {
    Result<Definition> definition = readEngineJson(text);
    if (!definition) {
        return;
    }
    const std::string written = writeEngineJson(*definition);
    require(writeEngineJson(required(readEngineJson(written), "an export loads again")) == written,
            "an export is written as it was read");
    for (const char* word : Spelling<ExportFormat>::words) {
        const ExportFormat format = fromWord<ExportFormat>(word).value_or(ExportFormat::Engine);
        if (const auto other = exportText(*definition, format); other && endingOf(format) == ".json") {
            required(parseJson(*other), "a table is JSON");
        }
    }
    useMachine(Machine(std::make_shared<const Program>(std::move(*definition))));
}

void readAsSave(const std::string& text) {
    static const std::shared_ptr<const Program> program = sampleProgram("sentry.fsm.json");
    Machine machine(program);
    machine.start();
    const std::string before = *machine.save();
    if (machine.restore(text)) {
        useMachine(machine);
    } else {
        require(*machine.save() == before, "a refused save changes nothing");
    }
}

void readAsScenario(const std::string& text) {
    static const std::shared_ptr<const Program> program = sampleProgram("format-1.fsm.json");
    Simulation simulation(program, [](const LogRow& row) { formatRow(row); });
    const auto print = [&](const Simulation::Report& report) {
        required(parseJson(toText(reportToJson(simulation, report))), "a line of the run is JSON");
    };
    std::ignore = ScenarioRunner(simulation, "", {print, [](const Error&) {}}).runAll(text);
}

} // namespace statewick::fuzz
