#include "core/world/recipients.h"

#include "core/check/code_walk.h"

#include <algorithm>

namespace statewick::inline worlds {

const Node* recipientOf(const Node& node) {
    return node.op == Op::Send && node.args.back().op != Op::Absent ? &node.args.back() : nullptr;
}

RecipientFinder::RecipientFinder(const WorldPlan& plan)
    : m_plan(plan), m_held(plan.templates.size()), m_senders(plan.templates.size()) {
    std::map<std::string_view, int> templateOfAgent;
    for (const AgentGroup& group : plan.groups) {
        for (const std::string& name : group.names) {
            templateOfAgent[name] = group.templateIndex;
        }
    }
    for (const AgentGroup& group : plan.groups) {
        for (const auto& [variable, value] : group.setup) {
            if (const auto named = templateOfAgent.find(value.text());
                value.type() == Type::Agent && named != templateOfAgent.end()) {
                const int index = plan.templates[group.templateIndex].program->findVariable(variable);
                m_held[group.templateIndex][index].insert(named->second);
            }
        }
    }
    for (int owner = 0; owner < std::ssize(plan.templates); ++owner) {
        m_all.insert(owner);
    }
    do {
        m_hasLearned = false;
        for (const int owner : m_all) {
            forEachCodeOf(plan.templates[owner].definition(), [&](const Node& code,
                                                                  const Definition::Transition* transition) {
                forEachNode(code, [&](const Node& node) { learnFrom(node, owner, transition); });
            });
        }
    } while (m_hasLearned);
}

void RecipientFinder::add(Templates& known, const Templates& more) {
    const std::size_t before = known.size();
    known.insert(more.begin(), more.end());
    m_hasLearned = m_hasLearned || known.size() > before;
}

void RecipientFinder::learnFrom(const Node& node, int owner, const Definition::Transition* transition) {
    if (node.op == Op::Assign && node.args.front().type == Type::Agent) {
        add(m_held[owner][node.index], templatesOf(node.args.front(), owner, transition));
    } else if (node.op == Op::Send || node.op == Op::Raise) {
        const Node* recipient = recipientOf(node);
        const Templates recipients =
            recipient ? templatesOf(*recipient, owner, transition) : Templates{owner};
        for (const int receiver : recipients) {
            add(m_senders[receiver][m_plan.templates[owner].definition().events[node.index].name], {owner});
        }
        if (recipient) {
            add(m_senders[owner][std::string(undeliveredEventName)], recipients);
        }
    }
}

RecipientFinder::Templates RecipientFinder::sendersTo(int owner,
                                                      const Definition::Transition* transition) const {
    // Only on named events is it certain which one is current.
    const auto isNamed = [](const Definition::Trigger& trigger) {
        return trigger.kind == Definition::Trigger::Kind::Named;
    };
    const bool isCertain =
        transition && !transition->triggers.empty() && std::ranges::all_of(transition->triggers, isNamed);
    Templates senders;
    for (const auto& entry : m_senders[owner]) {
        const auto takesIt = [&](const Definition::Trigger& trigger) {
            return coversEvent(trigger.name, entry.first);
        };
        if (!isCertain || std::ranges::any_of(transition->triggers, takesIt)) {
            senders.insert(entry.second.begin(), entry.second.end());
        }
    }
    return senders;
}

RecipientFinder::Templates RecipientFinder::templatesOf(const Node& agent, int owner,
                                                        const Definition::Transition* transition) const {
    switch (agent.op) {
    case Op::Literal:
        return agent.literal.isNobody() ? Templates() : m_all;
    case Op::Self:
        return {owner};
    case Op::EventSender:
        return sendersTo(owner, transition);
    case Op::Variable: {
        const auto held = m_held[owner].find(agent.index);
        return held == m_held[owner].end() ? Templates() : held->second;
    }
    case Op::Conditional: {
        Templates either = templatesOf(agent.args[1], owner, transition);
        either.merge(templatesOf(agent.args[2], owner, transition));
        return either;
    }
    default:
        break;
    }
    if (worldFunctionOf(agent, m_plan.templates[owner]) == WorldFunction::Nearest &&
        agent.args.front().op == Op::Literal) {
        const int sought = m_plan.findTemplate(agent.args.front().literal.text());
        return sought < 0 ? Templates() : Templates{sought};
    }
    return m_all;
}

} // namespace statewick::inline worlds
