#include "core/base/text.h"
#include "core/world/world_edits.h"
#include "core/world/world_scenario.h"
#include "core/world/world_text.h"
#include "tests/fuzz/readers.h"

#include <algorithm>

namespace statewick::fuzz {
namespace {

/// A world may rightly be large and run for long, which only keeps the fuzzer waiting.
constexpr int mostAgentsPlayed = 100;
constexpr int mostRoundsPlayed = 200;

void playBriefly(const std::shared_ptr<const WorldPlan>& plan, const std::string& scenario) {
    World world(plan, {.log = [](const AgentRow& each) { formatRow(each.row, each.agent.text()); },
                       .keepsCalls = true});
    int rounds = 0;
    world.debugHooks().afterRound = [&rounds](int) { return ++rounds > mostRoundsPlayed; };
    const auto print = [&world](const std::vector<std::string>& faults) { worldToJson(world, faults); };
    WorldScenarioRunner runner(world, "", {print, [](const Error&) {}, [](const std::string&) {}});
    for (const std::string& line : split(scenario, '\n')) {
        if (runner.runLine(line) || rounds > mostRoundsPlayed) {
            return;
        }
    }
    runner.finish();
}

} // namespace

void readAsWorld(const std::string& text) {
    const Result<WorldFile> file = readWorld(text, samplePath("input.world.json"));
    if (!file) {
        return;
    }
    required(readWorld(writeWorld(file->json), file->path), "a saved world opens");
    const auto isCrowd = [](const WorldFile::Agents& agents) { return agents.count > mostAgentsPlayed; };
    if (std::ranges::any_of(file->templates, leavesItsFolder, &WorldFile::Template::path) ||
        std::ranges::any_of(file->agents, isCrowd)) {
        return;
    }
    if (const CheckedWorld checked = checkWorld(*file); checked.plan) {
        playBriefly(checked.plan, "wait 300ms\nlist\ngrid");
    }
}

void readAsWorldScenario(const std::string& text) {
    static const CheckedWorld sample =
        required(loadWorld(samplePath("format-1.world.json")), "the sample opens");
    playBriefly(sample.plan, text);
}

} // namespace statewick::fuzz
