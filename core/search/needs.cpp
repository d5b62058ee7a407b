#include "core/search/needs.h"

#include "core/search/need_spreader.h"

#include <algorithm>

namespace statewick::search {
namespace {

/// Where a draw can pass from one weighted transition to the next: every sum of some of their weights.
Need needOfWeights(const Definition& definition) {
    constexpr std::size_t mostSums = 256;
    std::map<StateIndex, std::set<double>> sumsBySource;
    Need need;
    for (const Definition::Transition& transition : definition.transitions) {
        if (!transition.weight) {
            continue;
        }
        std::set<double>& sums = sumsBySource[transition.source];
        sums.insert(0);
        const std::set<double> earlier = sums;
        const std::optional<std::set<Need::Cut>> weights =
            possibleValues(definition, transition.weight->tree);
        if (!weights || sums.size() > mostSums ||
            std::ranges::any_of(*weights, [](const Need::Cut& cut) { return cut.first != cut.second; })) {
            return {Need::Level::Everything};
        }
        for (const Need::Cut& weight : *weights) {
            for (const double sum : earlier) {
                const double next = sum + (std::max)(weight.first, 0.0);
                sums.insert(next);
                need.add({Need::Level::Cuts, {{next, next}}});
            }
        }
    }
    return need;
}

/// An eventless transition that was not enabled when the machine came to rest may be at the next event or
/// tick, if it asks the game, draws, or looks at that event.
void studyEventless(const Definition& definition, Needs& needs) {
    const auto study = [&](const SharedCode& code) {
        const auto isVolatile = [](const Node& node) {
            return node.op == Op::Query || node.op == Op::Random || node.op == Op::Chance || readsEvent(node);
        };
        if (code) {
            needs.noticesTicks |= anyPart(definition, code->tree, isVolatile);
            needs.readsParamsUnasked |= anyPart(definition, code->tree, readsEvent);
        }
    };
    const bool hasVetoes = std::ranges::any_of(
        definition.states, [](const Definition::State& state) { return state.leaveIf != nullptr; });
    bool hasEventless = false;
    for (const Definition::Transition& transition : definition.transitions) {
        if (transition.isEventless()) {
            hasEventless = true;
            study(transition.guard);
            study(transition.weight);
            needs.noticesTicks |= transition.weight && hasVetoes;
        }
    }
    for (const Definition::State& state : definition.states) {
        study(hasEventless ? state.leaveIf : nullptr);
    }
}

} // namespace

bool Need::add(const Need& other) {
    const std::pair before(level, cuts.size());
    level = (std::max)(level, other.level);
    cuts.insert(other.cuts.begin(), other.cuts.end());
    return before != std::pair(level, cuts.size());
}

bool readsEvent(const Node& node) {
    return node.op == Op::Param || node.op == Op::EventName || node.op == Op::EventSender ||
           node.op == Op::EventDt;
}

bool anyPart(const Definition& definition, const Node& code, const std::function<bool(const Node&)>& test) {
    const auto holdsInside = [&](const Node& part) { return anyPart(definition, part, test); };
    if (test(code)) {
        return true;
    }
    if (code.op == Op::Guard || code.op == Op::Action) {
        return holdsInside(
            (code.op == Op::Guard ? definition.guards : definition.actions)[code.index].code->tree);
    }
    return std::ranges::any_of(code.args, holdsInside);
}

Needs findNeeds(const Definition& definition, std::span<const Node* const> conditions) {
    Needs needs{std::vector<Need>(definition.variables.size()), std::vector<Need>(definition.params.size()),
                std::vector<Need>(definition.host.size())};
    NeedSpreader spreader(definition, needs);
    do {
        for (const Node* condition : conditions) {
            spreader.require(*condition);
        }
        for (const Definition::State& state : definition.states) {
            spreader.require(state.leaveIf);
            spreader.matters(state.entry);
            spreader.matters(state.exit);
            needs.noticesTicks |= spreader.matters(state.tick);
        }
        for (const Definition::Transition& transition : definition.transitions) {
            spreader.require(transition.guard);
            spreader.require(transition.after);
            spreader.require(transition.weight);
            spreader.matters(transition.action);
            for (const Definition::Trigger& trigger : transition.triggers) {
                needs.noticesTicks |= trigger.kind == Definition::Trigger::Kind::Tick;
            }
        }
    } while (spreader.beginAnotherRound());
    needs.weightedDraws = needOfWeights(definition);
    studyEventless(definition, needs);
    return needs;
}

} // namespace statewick::search
