#include "core/chart/transition_ids.h"

#include "core/base/text.h"

#include <unordered_map>
#include <unordered_set>

namespace statewick::inline charts {

namespace {

void collectStateIds(const State& parent, std::unordered_set<Id>& ids) {
    for (const Shared<State>& state : parent.children) {
        ids.insert(state->id);
        collectStateIds(*state, ids);
    }
}

} // namespace

std::vector<std::string> idSeedsOf(const std::vector<Transition>& transitions) {
    std::vector<std::string> seeds;
    std::unordered_map<std::string, int> uses;
    for (const Transition& each : transitions) {
        seeds.push_back(join({"transition", join(each.from, ","), join(each.on, ","),
                              each.after.empty() ? "" : "after", join(each.to, ",")},
                             "\n"));
        ++uses[seeds.back()];
    }
    for (std::size_t index = 0; index < seeds.size(); ++index) {
        const Transition& each = transitions[index];
        if (uses[seeds[index]] > 1) {
            seeds[index] = join(
                {seeds[index], each.after, each.guard, each.action, each.cooldown, each.once ? "once" : ""},
                "\n");
        }
    }
    return seeds;
}

std::vector<Id> format1IdsOf(const Chart& chart) {
    std::unordered_set<Id> taken{chart.id};
    for (const Declaration& variable : chart.declared(DeclarationKind::Variable)) {
        taken.insert(variable.id);
    }
    collectStateIds(*chart.root, taken);
    const std::size_t earlier = taken.size();
    for (const Shared<Transition>& transition : *chart.transitions) {
        taken.insert(transition->id);
    }
    std::vector<Id> ids;
    for (const Shared<Transition>& transition : *chart.transitions) {
        Id id;
        if (transition->id.starts_with(derivedTransitionPrefix)) {
            id = derivedId("transition:" + std::to_string(ids.size()));
            while (!taken.insert(id).second) {
                id += std::to_string(earlier + ids.size());
                id = derivedId(id);
            }
        }
        ids.push_back(std::move(id));
    }
    return ids;
}

} // namespace statewick::inline charts
