#include "core/world/debug/world_recording.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/debug/scenario_words.h"

#include <algorithm>

namespace statewick::inline worlds {
namespace {

constexpr int mostAgentsExpected = 50;

/// Without `tickEvery` each wait ends in a tick, so one long wait may not do what many short ones did.
std::vector<Input> withWaitsJoined(std::vector<Input> inputs, const WorldPlan& plan) {
    if (std::ranges::any_of(plan.templates, &AgentTemplate::ticksAtTheEndOfAWait)) {
        return inputs;
    }
    std::vector<Input> joined;
    for (Input& input : inputs) {
        if (input.kind == Input::Kind::Wait && !joined.empty() && joined.back().kind == Input::Kind::Wait &&
            joined.back().amount + input.amount <= longestWait) {
            joined.back().amount += input.amount;
        } else {
            joined.push_back(std::move(input));
        }
    }
    return joined;
}

std::string lineInWorldFor(const Input& input, const Roster& roster) {
    const bool isTold = !input.agent.empty() && input.kind < Input::Kind::Spawn;
    const std::string line =
        isTold ? scenarioLineFor(input, roster[roster.find(input.agent)].machine) : scenarioLineFor(input);
    return line.empty() ? line : (isTold ? writtenName(input.agent) + ": " : "") + line + '\n';
}

std::string expectationsOf(const Roster& roster) {
    std::vector<std::string> lines;
    for (const AgentGroup& group : roster.plan().groups) {
        for (const std::string& name : group.names) {
            if (roster.find(name) == noAgent && std::ssize(lines) < mostAgentsExpected) {
                lines.push_back("expect gone " + writtenName(name) + '\n');
            }
        }
    }
    for (int agent = 0, left = mostAgentsExpected; agent < roster.size() && left > 0; ++agent) {
        if (roster.isAlive(agent)) {
            const std::string facts = join(factsOf(roster[agent].machine, true), " && ");
            lines.push_back(writtenName(std::string(roster.nameOf(agent).text())) + ": expect " + facts +
                            '\n');
            --left;
        }
    }
    return join(lines, "");
}

} // namespace

Result<std::string> recordWorldScenario(const WorldSession& session, std::string_view worldFile) {
    const std::vector<Input> inputs = session.inputsToCursor();
    if (session.standIn()) {
        return Error{phrase("a scenario has no stand-in, so it cannot hold this run; press Design and then "
                            "Simulate, and record that run")};
    }
    if (session.journal().firstInput() > 0) {
        return Error{
            phrase("this run is so long that its start is forgotten; restart, and record a shorter one")};
    }
    if (session.world().roster().sharedPlan() != session.plan() ||
        std::ranges::count(inputs, Input::Kind::Edit, &Input::kind) > 0) {
        return Error{phrase("the world was edited during this run; restart, and record that run")};
    }
    std::string text = chartLineFor(worldFile);
    // The cursor may be within an instant, which a scenario would finish.
    WorldSession replay(session.plan(), {.rows = 1, .replayBytes = 0});
    for (const Input& input : withWaitsJoined(inputs, *session.plan())) {
        if (input.kind == Input::Kind::Failure) {
            continue;
        }
        if (input.agent.empty() ||
            (replay.world().roster().find(input.agent) == noAgent) == (input.kind == Input::Kind::Spawn)) {
            text += lineInWorldFor(input, replay.world().roster());
            replay.perform(input);
        }
    }
    return text + expectationsOf(replay.world().roster());
}

} // namespace statewick::inline worlds
