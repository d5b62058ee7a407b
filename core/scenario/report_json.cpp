#include "core/scenario/report_json.h"

namespace statewick::inline analysis {

void addMachineToJson(Json& object, const Machine& machine) {
    const Definition& definition = machine.program().definition();
    Json active = Json::Array();
    for (const StateIndex leaf : machine.activeLeaves()) {
        active.append(definition.tree.path(leaf));
    }
    Json variables = Json::Object();
    for (std::size_t index = 0; index < definition.variables.size(); ++index) {
        variables.add(definition.variables[index].name, toJson(machine.variables()[index]));
    }
    object.add("status", wordFor(machine.status()));
    object.add("active", std::move(active));
    object.add("vars", std::move(variables));
}

Json reportToJson(const ScenarioSubject& subject, const ScenarioSubject::Report& report) {
    Json calls = Json::Array();
    for (const ScenarioSubject::Call& call : report.calls) {
        Json entry;
        entry.append(call.name);
        for (const Value& argument : call.arguments) {
            entry.append(toJson(argument));
        }
        calls.append(std::move(entry));
    }
    Json json;
    json.add("time", subject.machine().now());
    addMachineToJson(json, subject.machine());
    if (report.accepted) {
        json.add("accepted", *report.accepted);
    }
    json.add("calls", std::move(calls));
    json.add("faults", Json::strings(report.faults));
    return json;
}

} // namespace statewick::inline analysis
