#pragma once

#include "core/runtime/machine/program.h"
#include "core/world/grid.h"
#include "core/world/world_functions.h"

namespace statewick::inline worlds {

/// A chart that agents are made from.
struct AgentTemplate {
    AgentTemplate(std::string name, std::string path, std::shared_ptr<const Program> program);

    std::string name;
    std::string path;
    std::shared_ptr<const Program> program;
    /// Which of the world's functions each of the chart's host functions is.
    std::vector<WorldFunction> functions;
    /// Whether a tick can change anything.
    bool needsTicks;
    /// Whether some chart may ask for the `nearest` of these.
    bool needsNearestIndex = false;

    const Definition& definition() const { return program->definition(); }
    bool ticksAtTheEndOfAWait() const { return needsTicks && definition().tickEvery == 0; }
    bool runsLike(const AgentTemplate& other) const;
};

/// One entry of a world's `agents`.
struct AgentGroup {
    std::vector<std::string> names;
    int templateIndex = 0;
    std::optional<GridCell> at = {};
    std::vector<std::pair<std::string, Value>> setup = {};
    std::int32_t tickOffset = 0;
    std::string variant = {};

    bool operator==(const AgentGroup&) const = default;
};

/// A correct world, with its charts compiled. It never changes, so any number of runs share one.
struct WorldPlan {
    Grid grid;
    std::vector<AgentTemplate> templates;
    std::vector<AgentGroup> groups;

    int agentCount() const;
    /// Whether a run would be the same under both.
    bool runsLike(const WorldPlan& other) const;
    /// -1 if there is none.
    int findTemplate(std::string_view name) const;
    /// A message that no template has this name, with a suggestion.
    std::string unknownTemplateMessage(std::string_view name) const;
    /// Sets each template's `needsNearestIndex`, once they are all there.
    void markIndexedTemplates();
};

/// Calls `visit` with each piece of a definition's code, and the transition that it belongs to, if any.
template <class Visit>
void forEachCodeOf(const Definition& definition, const Visit& visit) {
    const auto offer = [&](std::initializer_list<const SharedCode*> codes,
                           const Definition::Transition* owner) {
        for (const SharedCode* code : codes) {
            if (*code) {
                visit((*code)->tree, owner);
            }
        }
    };
    for (const Definition::State& state : definition.states) {
        offer({&state.entry, &state.exit, &state.tick, &state.leaveIf, &state.task}, nullptr);
    }
    for (const Definition::Transition& transition : definition.transitions) {
        offer({&transition.after, &transition.guard, &transition.weight, &transition.cooldown,
               &transition.action},
              &transition);
    }
    for (const std::vector<Definition::NamedCode>* named : {&definition.guards, &definition.actions}) {
        for (const Definition::NamedCode& each : *named) {
            offer({&each.code}, nullptr);
        }
    }
}

/// A chart with nothing in it, for code that is about no agent.
const std::shared_ptr<const Program>& blankProgram();

/// Writes a count with commas, as in `20,000`.
std::string withThousands(std::int64_t count);

/// The function that a node calls, if it is one of the world's.
WorldFunction worldFunctionOf(const Node& node, const AgentTemplate& owner);

} // namespace statewick::inline worlds
