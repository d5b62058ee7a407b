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
        return std::string(doneEventPrefix) + tree.path(trigger.doneState);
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
    return transition.after ? phrase("{} after {}", text, transition.after->text) : text;
}

bool coversEvent(std::string_view pattern, std::string_view name) {
    return name.starts_with(pattern) && (name.size() == pattern.size() || name[pattern.size()] == '.');
}

bool isBuiltInEvent(std::string_view name) {
    return name == "*" || name.starts_with('@') || name.starts_with(doneEventPrefix);
}

} // namespace statewick
