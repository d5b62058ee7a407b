#include "core/compile/named_states.h"

#include <algorithm>

namespace statewick {
namespace {

using NamedStates = std::vector<StateIndex>;

void addNamedIn(const Definition& definition, const Node& node, NamedStates& named) {
    if (node.op == Op::InState) {
        named.push_back(node.index);
    } else if (node.op == Op::Guard || node.op == Op::Action) {
        const auto& list = node.op == Op::Guard ? definition.guards : definition.actions;
        addNamedIn(definition, list[node.index].code->tree, named);
    }
    for (const Node& argument : node.args) {
        addNamedIn(definition, argument, named);
    }
}

NamedStates withNamedIn(const Definition& definition, std::initializer_list<SharedCode> codes,
                        NamedStates named) {
    for (const SharedCode& code : codes) {
        if (code) {
            addNamedIn(definition, code->tree, named);
        }
    }
    return named;
}

/// For each state, what it names under an empty id, and what each of its transitions does under the id that
/// it has in its file.
std::vector<std::multiset<std::pair<Id, NamedStates>>> namedStatesOf(const Compilation& compilation) {
    const Definition& definition = compilation.definition;
    std::vector<std::multiset<std::pair<Id, NamedStates>>> all;
    for (const Definition::State& state : definition.states) {
        all.emplace_back().emplace(
            Id(),
            withNamedIn(definition, {state.entry, state.exit, state.tick, state.leaveIf}, state.initial));
    }
    for (std::size_t index = 0; index < definition.transitions.size(); ++index) {
        const Definition::Transition& transition = definition.transitions[index];
        NamedStates named = transition.targets;
        std::ranges::copy(transition.except, std::back_inserter(named));
        std::ranges::transform(transition.triggers, std::back_inserter(named),
                               &Definition::Trigger::doneState);
        all[transition.source].emplace(
            compilation.transitions[index].written->id,
            withNamedIn(definition,
                        {transition.after, transition.guard, transition.weight, transition.action},
                        std::move(named)));
    }
    return all;
}

} // namespace

StateIndex findChangeInNamedStates(const Compilation& before, const Compilation& after) {
    const auto old = namedStatesOf(before);
    const auto now = namedStatesOf(after);
    const auto changed = std::ranges::mismatch(old, now).in1;
    return changed == old.end() ? noState : static_cast<StateIndex>(changed - old.begin());
}

} // namespace statewick
