#include "tests/conformance/recorded_trials.h"

#include "core/base/text.h"
#include "core/runtime/definition/engine_json.h"
#include "core/runtime/game/game_machine.h"
#include "core/scenario/scenario_runner.h"
#include "tests/conformance/cpp_adapter.h"

#include <fmt/format.h>

#include <algorithm>

namespace statewick::test {
namespace {

RecordedTrial recordedTrial(Trial trial, int limit, const char* how) {
    trial.name += how;
    trial.calls.insert(trial.calls.begin(), Json::Array{"record", limit});
    // The last step gives a line with all that came before it.
    trial.calls.push_back(Json::strings({"step"}));
    trial.calls.push_back(Json::strings({"recording"}));
    takeLinesFromCpp(trial);
    return {trial, trial.exportText, false};
}

/// Half of one trial, and then half of the other on its chart.
RecordedTrial reloadingTrial(const Trial& first, const Trial& second) {
    Trial trial = first;
    trial.calls.resize(first.calls.size() / 2);
    // The last state is often one that the other chart lacks.
    const std::shared_ptr<const Program> program = *loadProgram(first.exportText);
    const StateTree& tree = program->definition().tree;
    trial.calls.emplace_back(Json::Array{"hook", "last", "enter", tree.path(tree.size() - 1), "*", Json()});
    Json::Object keys = second.declarations;
    std::erase_if(
        keys, [](const Json::Member& member) { return member.key == "queries" || member.key == "variant"; });
    trial.calls.emplace_back(Json::Array{"reload", second.exportText, keys});
    const bool isTaken = !playInCpp(trial).back().find("error");
    const Json::Array& rest = (isTaken ? second : first).calls;
    trial.calls.insert(trial.calls.end(), rest.begin() + std::ssize(rest) / 2, rest.end());
    RecordedTrial recorded = recordedTrial(std::move(trial), 10'000, ", reloaded");
    recorded.lastExport = (isTaken ? second : first).exportText;
    return recorded;
}

/// Without what hooks were told. Tasks that are cancelled together come in any order after a checkpoint.
std::vector<std::string> callsIn(const Json::Array& lines, const Program& program) {
    std::vector<std::string> calls;
    for (const Json& line : lines) {
        for (const Json& call : line.find("calls") ? line.find("calls")->items() : Json::Array()) {
            const std::string& name = call.items()[0].text();
            if (name != "@send" && name != "@cancel" && program.findHostFunction(name) < 0) {
                continue;
            }
            std::string text;
            for (const Json& part : call.items()) {
                text += (part.isNumber() ? fmt::format("{}", *part.toDouble() + 0.0) : toText(part)) + ' ';
            }
            calls.push_back(name == "@cancel" ? name : text);
        }
    }
    return calls;
}

bool isPartOf(const std::vector<std::string>& some, const std::vector<std::string>& all) {
    auto next = all.begin();
    return std::ranges::all_of(some, [&](const std::string& call) {
        next = std::find(next, all.end(), call);
        return next != all.end() && *next++ == call;
    });
}

} // namespace

std::vector<RecordedTrial> recordedTrials(const std::vector<Trial>& random) {
    constexpr int smallBuffer = 24;
    std::vector<RecordedTrial> trials;
    for (std::size_t index = 0; index < random.size(); ++index) {
        trials.push_back(recordedTrial(random[index], 10'000, ", recorded"));
        trials.back().isWhole = true;
        // Every fourth has hooks, so these come round to every kind.
        if (index % 5 == 0) {
            trials.push_back(recordedTrial(random[index], smallBuffer, ", in a small buffer"));
        }
        if (index % 5 == 1) {
            trials.push_back(reloadingTrial(
                random[index], random[index % 3 == 0 ? index : (index + 2) / 4 * 4 % random.size()]));
        }
    }
    const auto addRefused = [&](const auto& spoil) {
        Definition definition = *readEngineJson(random[0].exportText);
        spoil(definition);
        trials.push_back(reloadingTrial(random[0], trialOf("refused", definition)));
    };
    addRefused([](Definition& definition) { definition.id = "another"; });
    addRefused([](Definition& definition) { definition.host.push_back({.name = "unheardOf"}); });
    return trials;
}

Replay replayOf(const RecordedTrial& recorded, const Json::Array& lines) {
    const std::string& recording = lines.back().find("recording")->text();
    const std::vector<std::string> written = split(recording, '\n');
    const auto startsWith = [&written](const char* word) {
        return std::ranges::count_if(written,
                                     [word](const std::string& line) { return line.starts_with(word); });
    };
    Replay replay{{}, startsWith("checkpoint ") > 1, startsWith("start") == 0};
    const auto depart = [&](const std::string& how) {
        if (replay.departure.empty()) {
            replay.departure = fmt::format("{}: {}\n{:.6000}", recorded.trial.name, how, recording);
        }
    };
    Simulation simulation(*loadProgram(recorded.lastExport));
    Json::Array replayed;
    ScenarioRunner runner(
        simulation, "the recording",
        {.stepped =
             [&](const Simulation::Report& report) { replayed.push_back(reportToJson(simulation, report)); },
         .failed =
             [&](const Error& failure) {
                 failure.message.starts_with("fault: ") ? void() : depart(failure.toString());
             }});
    for (const std::string& line : written) {
        if (const std::optional<Error> error = runner.runLine(line)) {
            depart(error->toString());
        }
    }
    const auto last =
        std::find_if(lines.rbegin(), lines.rend(), [](const Json& line) { return line.find("vars"); });
    const Json reached = reportToJson(simulation, {});
    for (const char* key : {"time", "status", "active", "vars"}) {
        const Trial wanted{.name = key, .exportText = {}, .lines = {*last->find(key)}};
        if (const std::string departure = departureFrom(wanted, {*reached.find(key)}); !departure.empty()) {
            depart(departure);
        }
    }
    const std::vector<std::string> made = callsIn(lines, simulation.machine().program());
    const std::vector<std::string> remade = callsIn(replayed, simulation.machine().program());
    const bool endsAlike =
        remade.size() <= made.size() && std::equal(remade.rbegin(), remade.rend(), made.rbegin());
    if (replay.leavesACallOut ? !isPartOf(remade, made)
                              : !endsAlike || (recorded.isWhole && remade.size() != made.size())) {
        depart(fmt::format("it made the calls\n{:.1500}\nand not\n{:.1500}", join(remade, "; "),
                           join(made, "; ")));
    }
    if (last->find("status")->text() != "not started" &&
        !written.at(written.size() - 2).starts_with("expect ")) {
        depart("it expects nothing at its end");
    }
    return replay;
}

} // namespace statewick::test
