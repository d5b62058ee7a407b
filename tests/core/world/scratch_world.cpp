#include "tests/core/world/scratch_world.h"

#include "core/base/text.h"
#include "core/world/world_scenario.h"
#include "core/world/world_text.h"
#include "tests/support/charts.h"

namespace statewick::test {
namespace {

constexpr const char* worldFunctionsModule =
    "{`statewick`: 1, `states`: [], `host`: ["
    "{`name`: `nearest`, `params`: [{`name`: `kind`, `type`: `string`}], `returns`: `agent`},"
    "{`name`: `distance`, `params`: [{`name`: `other`, `type`: `agent`}], `returns`: `int`},"
    "{`name`: `alive`, `params`: [{`name`: `other`, `type`: `agent`}], `returns`: `bool`},"
    "{`name`: `stepToward`, `params`: [{`name`: `other`, `type`: `agent`}]}, {`name`: `wander`},"
    "{`name`: `spawn`, `params`: [{`name`: `kind`, `type`: `string`}]},"
    "{`name`: `destroy`, `params`: [{`name`: `other`, `type`: `agent`}]}]}";

} // namespace

WorldTranscript playWorld(const std::shared_ptr<const WorldPlan>& plan, const std::string& scenario,
                          int threads, bool logs) {
    WorldTranscript transcript;
    World::Options options{.threads = threads,
                           .keepsCoverage = logs,
                           .keepsCalls = logs,
                           .timesEveryState = mayAskForElapsed(scenario)};
    if (logs) {
        options.log = [&](const AgentRow& each) { transcript.log += formatRow(each.row, each.agent.text()); };
    }
    World world(plan, options);
    const auto fail = [&](const Error& error) {
        transcript.failures += std::to_string(error.position.line) + ": " + error.message + '\n';
    };
    const auto print = [&](const std::vector<std::string>& faults) {
        // A world at its limit would fill the memory.
        if (world.roster().livingCount() < 100'000) {
            transcript.json += toText(worldToJson(world, faults)) + '\n';
        }
    };
    const auto show = [&](const std::string& text) { transcript.printed += text; };
    const auto warn = [&](const Error& warning) {
        transcript.warnings += std::to_string(warning.position.line) + ": " + warning.message + '\n';
    };
    WorldScenarioRunner runner(world, "test",
                               {.stepped = print, .failed = fail, .printed = show, .warned = warn});
    if (const std::optional<Error> error = runner.runAll(withQuotes(scenario))) {
        fail(*error);
    }
    return transcript;
}

ScratchWorld& ScratchWorld::addTemplate(const std::string& name, const std::string& members) {
    writeScratch(folder, "functions.fsm.json", withQuotes(worldFunctionsModule));
    writeScratch(folder, name + ".fsm.json",
                 withQuotes("{`statewick`: 2, `uses`: [`functions.fsm.json`], " + members + '}'));
    templates.push_back('`' + name + "`: `" + name + ".fsm.json`");
    return *this;
}

Result<CheckedWorld> ScratchWorld::check(const std::string& agents, const std::string& grid) const {
    return loadWorld(writeScratch(folder, "test.world.json",
                                  withQuotes("{`statewickWorld`: 2, `grid`: {" + grid + "},\n`templates`: {" +
                                             join(templates, ", ") + "},\n`agents`: [" + agents + "]}")));
}

std::string ScratchWorld::problems(const std::string& agents) const {
    const Result<CheckedWorld> world = check(agents);
    if (!world) {
        return "unreadable: " + world.error().message;
    }
    std::vector<std::string> lines;
    for (const Problem& problem : world->problems) {
        if (problem.file.ends_with(".world.json") || problem.severity() == Severity::Error) {
            lines.push_back(std::string(wordFor(problem.code)) + ": " + problem.where + ": " +
                            problem.message);
        }
    }
    return join(lines, "\n");
}

WorldTranscript ScratchWorld::play(const std::string& agents, const std::string& scenario) const {
    const Result<CheckedWorld> world = check(agents);
    if (!world || !world->plan) {
        qFatal("%s", problems(agents).c_str());
    }
    return playWorld(world->plan, scenario);
}

} // namespace statewick::test
