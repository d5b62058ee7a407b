#include "core/scenario/scenario_runner.h"

namespace statewick {

Json reportToJson(const Simulation& simulation, const Simulation::Report& report) {
    const Machine& machine = simulation.machine();
    const Definition& definition = simulation.definition();
    Json active = Json::Array();
    for (const StateIndex leaf : machine.activeLeaves()) {
        active.append(definition.tree.path(leaf));
    }
    Json variables = Json::Object();
    for (std::size_t index = 0; index < definition.variables.size(); ++index) {
        variables.add(definition.variables[index].name, toJson(machine.variables()[index]));
    }
    Json calls = Json::Array();
    for (const Simulation::Call& call : report.calls) {
        Json entry;
        entry.append(call.name);
        for (const Value& argument : call.arguments) {
            entry.append(toJson(argument));
        }
        calls.append(std::move(entry));
    }
    Json json;
    json.add("time", machine.now());
    json.add("status", wordFor(machine.status()));
    json.add("active", std::move(active));
    json.add("vars", std::move(variables));
    if (report.accepted) {
        json.add("accepted", *report.accepted);
    }
    json.add("calls", std::move(calls));
    json.add("faults", Json::strings(report.faults));
    return json;
}

} // namespace statewick
