#pragma once

#include "core/world/world_plan.h"

#include <map>
#include <set>

namespace statewick::inline worlds {

/// Works out, from the charts alone, which templates the agents in an expression can be of. It may name too
/// many, but never too few of those that the world itself can bring about.
class RecipientFinder {
public:
    using Templates = std::set<int>;

    explicit RecipientFinder(const WorldPlan& plan);

    /// The templates that the expression `agent` can name, in the code of template `owner`. `transition` is
    /// the one that holds the code, if any.
    Templates templatesOf(const Node& agent, int owner, const Definition::Transition* transition) const;

private:
    void learnFrom(const Node& node, int owner, const Definition::Transition* transition);
    Templates sendersTo(int owner, const Definition::Transition* transition) const;
    void add(Templates& known, const Templates& more);

    const WorldPlan& m_plan;
    Templates m_all;
    /// For each template, who can be in each variable; and below, who can send it each event.
    std::vector<std::map<int, Templates>> m_held;
    std::vector<std::map<std::string, Templates>> m_senders;
    bool m_hasLearned = false;
};

/// The expression after `to`, or null if the node is no message to an agent.
const Node* recipientOf(const Node& node);

} // namespace statewick::inline worlds
