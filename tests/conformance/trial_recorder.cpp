#include "tests/conformance/trial_recorder.h"

#include "core/base/text.h"
#include "core/scenario/scenario_runner.h"
#include "core/scenario/tasks.h"

#include <algorithm>

namespace statewick::test {
namespace {

/// A dictionary cannot hold a param twice, so only a scenario can make that mistake.
bool repeatsAParam(const Input& input) {
    return input.kind == Input::Kind::Send &&
           std::ranges::any_of(input.arguments, [&](const Input::Argument& param) {
               return std::ranges::count(input.arguments, param.name, &Input::Argument::name) > 1;
           });
}

} // namespace

TrialRecorder::TrialRecorder(std::string name, const Definition& definition)
    : m_simulation(std::make_shared<Program>(definition)), m_trial(trialOf(std::move(name), definition)) {}

ScenarioSubject::Report TrialRecorder::apply(const Input& input) {
    if (repeatsAParam(input)) {
        return {};
    }
    if (input.kind == Input::Kind::Variant) {
        m_trial.declarations.push_back({"variant", input.name});
        return m_simulation.apply(input);
    }
    m_trial.calls.push_back(callFor(input));
    if (input.kind == Input::Kind::Restore && !foreseeRestore(input.value.text())) {
        return {};
    }
    Report report = m_simulation.apply(input);
    // An adapter reports the fault of a wrong `set` with the next line.
    report.faults.insert(report.faults.begin(), m_unreportedFaults.begin(), m_unreportedFaults.end());
    m_unreportedFaults = input.mayStep() ? std::vector<std::string>() : report.faults;
    if (input.mayStep()) {
        Report shown = report;
        if (input.kind == Input::Kind::Finish || input.kind == Input::Kind::Fail) {
            // A task's handle does not say what became of the outcome.
            shown.accepted.reset();
        }
        m_trial.lines.push_back(reportToJson(m_simulation, shown));
    }
    return report;
}

bool TrialRecorder::foreseeRestore(std::string_view save) {
    const Result<Machine::Losses> losses = Machine(machine().sharedProgram()).restore(save);
    if (losses) {
        m_trial.lines.emplace_back(Json::Object{{"losses", Json::strings(*losses)}});
        return true;
    }
    m_trial.lines.emplace_back(Json::Object{{"error", gistOfSaveError(losses.error().message)}});
    return false;
}

Json TrialRecorder::callFor(const Input& input) const {
    Json byName = Json::Object();
    Json inOrder = Json::Array();
    for (const Input::Argument& argument : input.arguments) {
        byName.add(argument.name, toJson(argument.value));
        inOrder.append(toJson(argument.value));
    }
    const Definition& definition = m_simulation.definition();
    switch (input.kind) {
    case Input::Kind::Start:
        return Json::Array{"start", Json::Object()};
    case Input::Kind::Send:
        return Json::Array{"send", input.name, byName,
                           input.sender == Value::nobody() ? Json() : toJson(input.sender)};
    case Input::Kind::Wait:
        return Json::Array{"advance", input.amount};
    case Input::Kind::Set:
        return Json::Array{"set", input.name, toJson(input.value)};
    case Input::Kind::Stub:
        return Json::Array{"stub", input.name, inOrder, toJson(input.value)};
    case Input::Kind::Seed:
        return Json::Array{"seed", input.amount};
    case Input::Kind::Roll:
        return Json::Array{"roll", toJson(input.value)};
    case Input::Kind::Jump: {
        const auto& states = definition.states;
        const auto found =
            std::ranges::find(states.begin() + 1, states.end(), input.name, &Definition::State::id);
        return Json::Array{"jump", definition.tree.path(static_cast<StateIndex>(found - states.begin()))};
    }
    case Input::Kind::Finish:
    case Input::Kind::Fail:
        return Json::Array{"finish", input.name, tasksOlderThan(input, machine()),
                           input.kind == Input::Kind::Finish};
    case Input::Kind::Restore:
        return Json::Array{"restore", input.value.text()};
    default:
        return Json::strings({"step"});
    }
}

void TrialRecorder::play(const std::string& scenario) {
    ScenarioRunner runner(*this, "", {});
    for (const std::string& line : split(scenario, '\n')) {
        std::ignore = runner.runLine(line);
    }
    runner.finish();
}

std::string TrialRecorder::save() {
    std::string text = *machine().save();
    m_trial.calls.push_back(Json::strings({"save"}));
    m_trial.lines.emplace_back(Json::Object{{"save", text}});
    return text;
}

void TrialRecorder::askWhetherItCan(const std::string& event) {
    m_trial.calls.emplace_back(Json::Array{"can", event, Json::Object()});
    m_trial.lines.emplace_back(Json::Object{{"answer", machine().can(event)}});
}

} // namespace statewick::test
