#include "core/runtime/definition/definition.h"

#include "core/base/phrase.h"
#include "core/base/text.h"

#include <algorithm>
#include <cmath>

namespace statewick {

Value Definition::Field::clamped(Value given) const {
    // NaN compares false with everything, and must not slip past the range.
    const bool isNan = std::isnan(given.asFloat());
    if (min && (isNan || given.asFloat() < min->asFloat())) {
        return *min;
    }
    if (max && (isNan || given.asFloat() > max->asFloat())) {
        return *max;
    }
    return given;
}

bool Definition::Enumeration::has(std::string_view value) const {
    return std::ranges::find(values, value, &Item::name) != values.end();
}

std::string Definition::Enumeration::listOfValues() const {
    std::vector<std::string> names(values.size());
    std::ranges::transform(values, names.begin(), &Item::name);
    return join(names, ", ");
}

Definition Definition::inVariant(const Variant& variant) const {
    Definition changed = *this;
    changed.variants.clear();
    changed.alarms = variant.alarms;
    for (const auto& [index, values] : variant.constants) {
        changed.constants[index].values = values;
    }
    for (const auto& [index, value] : variant.variables) {
        changed.variables[index].value = value;
    }
    return changed;
}

void Definition::forEachCode(const std::function<void(const Code&)>& visit) const {
    const auto visitAll = [&visit](const auto&... codes) { ((codes ? visit(*codes) : void()), ...); };
    for (const auto* list : {&guards, &actions}) {
        for (const NamedCode& named : *list) {
            visitAll(named.code);
        }
    }
    for (const State& state : states) {
        visitAll(state.entry, state.exit, state.tick, state.leaveIf, state.task);
    }
    const Transition* previous = nullptr;
    for (const Transition& transition : transitions) {
        const auto ownOf = [&](SharedCode Transition::*key) {
            return previous && previous->*key == transition.*key ? nullptr : (transition.*key).get();
        };
        visitAll(ownOf(&Transition::after), ownOf(&Transition::guard), ownOf(&Transition::weight),
                 ownOf(&Transition::cooldown), ownOf(&Transition::action));
        previous = &transition;
    }
    for (const Rule& rule : rules) {
        visitAll(rule.condition);
    }
}

StateIndex Definition::domainOf(const Transition& transition, std::span<const StateIndex> targets) const {
    const auto canBeDomain = [&](StateIndex state) {
        const auto isInside = [&](StateIndex target) { return tree.isInside(target, state); };
        return state == rootState || (!isParallel(state) && std::ranges::all_of(targets, isInside));
    };
    StateIndex domain = transition.source;
    if (domain != rootState && !transition.internal && !transition.wildcard) {
        domain = tree.parent(domain);
    }
    while (!canBeDomain(domain)) {
        domain = tree.parent(domain);
    }
    return domain;
}

std::optional<std::pair<StateIndex, StateIndex>>
Definition::findClash(std::span<const StateIndex> targets) const {
    if (targets.size() < 2) {
        return std::nullopt;
    }
    // A history may stand for anything inside its parent.
    const auto extent = [this](StateIndex state) {
        return isHistory(kindOf(state)) ? tree.parent(state) : state;
    };
    std::vector<StateIndex> sorted(targets.begin(), targets.end());
    std::ranges::stable_sort(sorted, {}, extent);
    for (std::size_t index = 1; index < sorted.size(); ++index) {
        const StateIndex earlier = extent(sorted[index - 1]);
        const StateIndex common = tree.commonAncestor(earlier, extent(sorted[index]));
        if (common == earlier || !isParallel(common)) {
            return std::pair(sorted[index - 1], sorted[index]);
        }
    }
    return std::nullopt;
}

std::string Definition::describe(const Trigger& trigger) const {
    switch (trigger.kind) {
    case Trigger::Kind::Any:
        return "*";
    case Trigger::Kind::Tick:
        return std::string(tickEventName);
    case Trigger::Kind::Done:
        return states[trigger.doneState].task ? std::string(ownDoneEventName)
                                              : std::string(doneEventPrefix) + tree.path(trigger.doneState);
    case Trigger::Kind::Failed:
        return std::string(failedEventName);
    case Trigger::Kind::Named:
        break;
    }
    return trigger.name;
}

std::string Definition::describe(const Transition& transition) const {
    std::string text = tree.path(transition.source);
    if (transition.wildcard) {
        text += transition.source == rootState ? "*" : "/*";
    }
    std::vector<std::string> parts;
    for (const StateIndex target : transition.targets) {
        parts.push_back(tree.path(target));
    }
    if (transition.pop || !parts.empty()) {
        text += " → " + (transition.pop ? phrase("(back)") : join(parts, ", "));
    }
    parts.clear();
    for (const Trigger& trigger : transition.triggers) {
        parts.push_back(describe(trigger));
    }
    if (!parts.empty()) {
        text = phrase("{} on {}", text, join(parts, ", "));
    }
    if (transition.repeats) {
        return phrase("{} every {}", text, transition.after->text);
    }
    return transition.after ? phrase("{} after {}", text, transition.after->text) : text;
}

bool coversEvent(std::string_view pattern, std::string_view name) {
    return name.starts_with(pattern) && (name.size() == pattern.size() || name[pattern.size()] == '.');
}

bool isBuiltInEvent(std::string_view name) {
    return name == "*" || name.starts_with('@') || name.starts_with(doneEventPrefix);
}

} // namespace statewick
