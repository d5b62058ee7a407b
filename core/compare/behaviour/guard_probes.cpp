#include "core/compare/behaviour/guard_probes.h"

#include "core/compare/behaviour/code_form.h"

#include <algorithm>

namespace statewick::inline comparing {
namespace {

/// An expression of the newer version with the indices of the older. False if that lacks something that it
/// needs.
bool carryToOlder(Node& node, const Definition& older, const Definition& newer, const Pairing& pairing) {
    const auto position = [&node](const auto& items, const auto& theirs) {
        const auto found =
            std::ranges::find(items, theirs[node.index].name, [](const auto& item) { return item.name; });
        return found == items.end() ? -1 : static_cast<int>(found - items.begin());
    };
    switch (node.op) {
    case Op::Constant:
        node = Node::of(newer.constants[node.index].values.front());
        return true;
    case Op::Guard:
        node = Node(newer.guards[node.index].code->tree);
        return carryToOlder(node, older, newer, pairing);
    case Op::Variable:
        node.index = pairing.variables.partnerOf(1, node.index);
        return node.index >= 0 && older.variables[node.index].type == node.type;
    case Op::Param:
        node.index = position(older.params, newer.params);
        return node.index >= 0 && older.params[node.index].type == node.type;
    case Op::InState:
    case Op::Elapsed:
        node.index = pairing.states.partnerOf(1, node.index);
        return node.index >= 0 && (node.op == Op::InState || older.states[node.index].isTimed);
    case Op::Query:
        node.index = pairing.host.partnerOf(1, node.index);
        return node.index >= 0 && node.args.empty() && older.host[node.index].params.empty() &&
               older.host[node.index].result && older.host[node.index].result->type == node.type;
    default:
        return !hasIndex(node.op) && std::ranges::all_of(node.args, [&](Node& argument) {
            return carryToOlder(argument, older, newer, pairing);
        });
    }
}

GuardProbe probeAt(Definition definition, std::size_t transition, const Node& newGuard) {
    const auto flag = static_cast<std::int32_t>(definition.variables.size());
    definition.variables.push_back({.name = "differs", .type = Type::Bool, .id = "differs"});
    definition.variants.clear();
    definition.rules.clear();
    Definition::Transition& probed = definition.transitions[transition];
    const Node oldGuard = probed.guard ? probed.guard->tree : Node::of(true);
    const Node note{Op::Assign, Type::Bool, flag, {Node::of(true)}};
    const Node isOther{Op::Not, Type::Bool, 0, {{Op::And, Type::Bool, 0, {oldGuard, newGuard}}}};
    const Node choice{
        Op::If,
        Type::Bool,
        0,
        {isOther, {Op::Block, Type::Bool, 0, {note}}, probed.action ? probed.action->tree : Node{Op::Block}}};
    probed.guard = std::make_shared<const Code>(Code{{}, {Op::Or, Type::Bool, 0, {oldGuard, newGuard}}});
    probed.action = std::make_shared<const Code>(Code{{}, {Op::Block, Type::Bool, 0, {choice}}});
    return {std::make_shared<const Program>(std::move(definition)), {Op::Variable, Type::Bool, flag}};
}

} // namespace

std::vector<GuardProbe> probesOfChangedGuards(const Program& before, const Program& after,
                                              const Pairing& pairing, std::size_t most) {
    const Definition& older = before.definition();
    const Definition& newer = after.definition();
    CodeForm::Dictionary dictionary;
    std::array forms{CodeForm(before, pairing, 0, dictionary), CodeForm(after, pairing, 1, dictionary)};
    std::unordered_map<std::string_view, const Definition::Transition*> partners;
    for (const Definition::Transition& transition : newer.transitions) {
        partners.emplace(transition.id, &transition);
    }
    std::vector<GuardProbe> probes;
    for (std::size_t index = 0; index < older.transitions.size() && probes.size() < most; ++index) {
        const auto partner = partners.find(older.transitions[index].id);
        if (partner == partners.end() ||
            forms[0].of(older.transitions[index].guard) == forms[1].of(partner->second->guard)) {
            continue;
        }
        if (Node guard = partner->second->guard ? partner->second->guard->tree : Node::of(true);
            carryToOlder(guard, older, newer, pairing)) {
            probes.push_back(probeAt(older, index, guard));
        }
    }
    return probes;
}

} // namespace statewick::inline comparing
