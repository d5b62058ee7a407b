#include "core/debug/recording.h"

#include "core/debug/scenario_words.h"
#include "core/debug/scenario_writer.h"
#include "core/scenario/scenario_runner.h"

#include <algorithm>

namespace statewick::inline analysis {
namespace {

/// The inputs that bring a new simulation to where this one is, and then `rest`.
std::vector<Input> inputsResuming(const Simulation& simulation, std::span<const Input> rest) {
    std::vector<Input> inputs = simulation.stubsAndRolls();
    if (const std::string& variant = simulation.machine().program().variantName(); !variant.empty()) {
        inputs.insert(inputs.begin(), Input::variant(variant));
    }
    if (simulation.machine().status() != Status::NotStarted) {
        const std::string save = *simulation.machine().save();
        // A checkpoint drops the rolls, but a recording leaves none between two calls.
        inputs.push_back(simulation.playsARecording() ? Input::checkpoint(save) : Input::restore(save));
    }
    // After the restore, whose tasks start again.
    std::ranges::copy(simulation.waitingInputs(), std::back_inserter(inputs));
    inputs.insert(inputs.end(), rest.begin(), rest.end());
    return inputs;
}

} // namespace

std::string recordScenario(const DebugSession& session, std::string_view chartFile) {
    std::vector<Input> inputs = session.inputsToCursor();
    if (!session.isOnNewestVersion()) {
        inputs.push_back(Input::edit(session.program()));
    }
    Simulation actual(session.program());
    actual.returnTo(session.oldestSnapshot());
    const std::vector<Input> fromOldest = inputsResuming(actual, inputs);
    std::optional<std::vector<Input>> fromLastEdit;
    const auto lastEdit = std::find_if(inputs.rbegin(), inputs.rend(),
                                       [](const Input& input) { return input.kind == Input::Kind::Edit; });
    for (const Input& input : inputs) {
        actual.apply(input);
        if (lastEdit != inputs.rend() && &input == &*lastEdit) {
            fromLastEdit = inputsResuming(actual, {lastEdit.base(), inputs.end()});
        }
    }

    ScenarioWriter whole(session.program());
    whole.write(fromOldest);
    const bool isSameVariant =
        whole.machine().program().variantName() == actual.machine().program().variantName();
    if (!fromLastEdit ||
        (!whole.hasFaults() && isSameVariant && *whole.machine().save() == *actual.machine().save())) {
        return chartLineFor(chartFile) + whole.text();
    }
    ScenarioWriter rest(session.program());
    rest.write(*fromLastEdit);
    return chartLineFor(chartFile) + rest.text();
}

std::string recordWithAllFacts(const DebugSession& session) {
    std::string text = recordScenario(session, "chart");
    // The cursor may be inside a call, which the scenario finishes.
    Simulation played(session.program());
    static_cast<void>(ScenarioRunner(played, {}, {}).runAll(text));
    for (const std::string& fact : factsOf(played.machine(), true)) {
        text.append("expect ").append(fact) += '\n';
    }
    return text;
}

} // namespace statewick::inline analysis
