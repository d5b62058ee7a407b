#include "core/world/world_plan.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/check/code_walk.h"
#include "core/expr/suggest.h"
#include "core/runtime/definition/engine_json.h"

#include <algorithm>

namespace statewick::inline worlds {
namespace {

bool tickCanMatter(const Program& program) {
    const Definition& definition = program.definition();
    const auto takesTicks = [](const Definition::Transition& transition) {
        return std::ranges::count(transition.triggers, Definition::Trigger::Kind::Tick,
                                  &Definition::Trigger::kind) > 0;
    };
    const auto hasTickBlock = [](const Definition::State& state) { return state.tick != nullptr; };
    return definition.pacing == Pacing::Stepped || program.features().eventless ||
           std::ranges::any_of(definition.states, hasTickBlock) ||
           std::ranges::any_of(definition.transitions, takesTicks);
}

} // namespace

AgentTemplate::AgentTemplate(std::string name, std::string path, std::shared_ptr<const Program> program)
    : name(std::move(name)), path(std::move(path)), program(std::move(program)),
      needsTicks(tickCanMatter(*this->program)) {
    for (const Definition::HostFunction& declared : definition().host) {
        // What the world does takes no time, so a task is never one of its own.
        functions.push_back(declared.isTask ? WorldFunction::None : worldFunctionNamed(declared.name));
    }
}

bool AgentTemplate::runsLike(const AgentTemplate& other) const {
    return name == other.name && writeEngineJson(definition()) == writeEngineJson(other.definition());
}

const std::shared_ptr<const Program>& blankProgram() {
    static const auto program = [] {
        Definition definition;
        definition.tree = StateTree({{"", noState}, {"World", rootState}});
        definition.states = {{.id = {}, .initial = {1}}, {"world"}};
        return std::make_shared<const Program>(std::move(definition));
    }();
    return program;
}

std::string withThousands(std::int64_t count) {
    std::string digits = std::to_string(count);
    for (auto comma = std::ssize(digits) - 3; comma > 0; comma -= 3) {
        digits.insert(digits.begin() + comma, ',');
    }
    return digits;
}

int WorldPlan::agentCount() const {
    int count = 0;
    for (const AgentGroup& group : groups) {
        count += static_cast<int>(group.names.size());
    }
    return count;
}

bool WorldPlan::runsLike(const WorldPlan& other) const {
    return grid == other.grid && groups == other.groups &&
           std::ranges::equal(templates, other.templates, &AgentTemplate::runsLike);
}

WorldFunction worldFunctionOf(const Node& node, const AgentTemplate& owner) {
    const bool isCall = node.op == Op::Query || node.op == Op::Command;
    return isCall ? owner.functions[node.index] : WorldFunction::None;
}

int WorldPlan::findTemplate(std::string_view name) const {
    const auto found = std::ranges::find(templates, name, &AgentTemplate::name);
    return found == templates.end() ? -1 : static_cast<int>(found - templates.begin());
}

std::string WorldPlan::unknownTemplateMessage(std::string_view name) const {
    Suggestion suggestion(name);
    for (const AgentTemplate& each : templates) {
        suggestion.consider(each.name);
    }
    return phrase("unknown template {}; {}", quote(name),
                  suggestion.advice(phrase("add it to the world's 'templates'")));
}

void WorldPlan::markIndexedTemplates() {
    for (const AgentTemplate& seeker : templates) {
        const auto mark = [&](const Node& node) {
            if (worldFunctionOf(node, seeker) != WorldFunction::Nearest) {
                return;
            }
            const Node& name = node.args.front();
            for (AgentTemplate& sought : templates) {
                sought.needsNearestIndex =
                    sought.needsNearestIndex || name.op != Op::Literal || name.literal.text() == sought.name;
            }
        };
        forEachCodeOf(seeker.definition(),
                      [&](const Node& code, const Definition::Transition*) { forEachNode(code, mark); });
    }
}

} // namespace statewick::inline worlds
