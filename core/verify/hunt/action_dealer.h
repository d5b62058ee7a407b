#pragma once

#include "core/verify/abstraction/precision.h"
#include "core/verify/abstraction/skeleton.h"
#include "core/verify/hunt/trial_game.h"

namespace statewick::search {

/// Makes up what a game does next, with values from around those that the chart tells apart.
class ActionDealer {
public:
    ActionDealer(const abstraction::Skeleton& skeleton, const abstraction::Precision& precision);

    /// It keeps most of the answers of `last`, which may be null.
    Action deal(const Machine& machine, const Action* last);
    /// Lets time pass for a second, and ends the running tasks. The game sends nothing.
    std::vector<Action> dealIdleSecond(const Machine& machine, const Action& model, bool doTasksFail) const;

    const std::vector<std::vector<Value>>& answers() const { return m_answers; }
    std::size_t below(std::size_t count) { return m_random() % count; }
    bool oneIn(std::size_t count) { return below(count) == 0; }

private:
    using Values = std::vector<Value>;

    Values valuesOf(const Definition::Field& field, const abstraction::Partition& partition) const;
    Value oneOf(const Values& values, const Machine& machine);
    PlayStep dealEvent(const Machine& machine);
    std::int64_t dealWait(const Machine& machine);
    Reaction dealReaction(const Machine& machine);

    const abstraction::Skeleton& m_skeleton;
    const Definition& m_definition;
    std::mt19937 m_random;
    std::vector<Values> m_answers;
    std::vector<int> m_queries;
    std::vector<std::pair<int, Values>> m_inputs;
    std::vector<std::vector<Values>> m_params;
    Values m_senders{Value::nobody()};
};

} // namespace statewick::search
