#include "core/drawing/connections.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/chart/event_patterns.h"

#include <algorithm>
#include <unordered_set>

namespace statewick::inline drawings {
namespace {

/// Ranking compares every pair of a state's transitions.
constexpr std::size_t mostRankedTransitions = 200;

/// The states that references are drawn to, each once. Those that mean nothing are named in `unknown`.
std::vector<StateIndex> drawnEnds(const ChartIndex& index, const References& references,
                                  std::optional<EndPill>& unknown) {
    std::vector<StateIndex> states;
    std::unordered_set<StateIndex> seen;
    for (const std::string& reference : references) {
        StateIndex state = index.resolveSource(reference);
        state = state == noState ? index.includerOf(reference) : state;
        if (state <= rootState) {
            unknown = {EndPill::Kind::Unknown, reference + '?'};
        } else if (seen.insert(state).second) {
            states.push_back(state);
        }
    }
    return states;
}

StateIndex wildcardScopeOf(const ChartIndex& index, const Transition& transition) {
    if (transition.from.size() != 1 || !wildcardScope(transition.from.front())) {
        return noState;
    }
    const StateIndex scope = index.resolveSource(transition.from.front());
    return scope > rootState && index.tree().isLeaf(scope) ? noState : scope;
}

Connection connectionOf(const ChartIndex& index, const Transition& transition) {
    Connection connection;
    connection.targets = drawnEnds(index, transition.to, connection.tail);
    if (transition.pop && !connection.tail) {
        connection.tail = {EndPill::Kind::Pop, "pop"};
    }
    if (const StateIndex scope = wildcardScopeOf(index, transition); scope != noState) {
        connection.isWildcard = true;
        connection.sources = {scope};
        connection.home = scope;
        connection.excepted = drawnEnds(index, transition.except, connection.lead);
        connection.lead = {EndPill::Kind::Any, transition.except.empty()
                                                   ? phrase("Any")
                                                   : phrase("Any but {}", join(transition.except, ", "))};
    } else {
        connection.sources = drawnEnds(index, transition.from, connection.lead);
        if (transition.from.empty()) {
            connection.lead = {EndPill::Kind::Unknown, "?"};
        }
        if (connection.lead || connection.tail || !connection.targets.empty()) {
            connection.home = homeOf(index.tree(), connection);
        }
    }
    connection.priorities.resize(connection.sources.size());
    return connection;
}

/// Whether the order of two transitions of one state decides which is taken. Weights leave it to chance.
bool compete(const Transition& first, const Transition& second) {
    if (first.isEventless() && second.isEventless()) {
        return first.weight.empty() && second.weight.empty();
    }
    return std::ranges::any_of(first.on, [&](const std::string& mine) {
        return std::ranges::any_of(second.on,
                                   [&](const std::string& theirs) { return patternsOverlap(mine, theirs); });
    });
}

struct Departure {
    const Transition* transition;
    int* priority;
};

void rankDepartures(std::vector<Departure>& departures) {
    std::stable_partition(departures.begin(), departures.end(),
                          [](const Departure& one) { return one.transition->first; });
    for (std::size_t later = 1; later < departures.size(); ++later) {
        for (std::size_t earlier = 0; earlier < later; ++earlier) {
            if (compete(*departures[earlier].transition, *departures[later].transition)) {
                int& ahead = *departures[earlier].priority;
                ahead = std::max(ahead, 1);
                *departures[later].priority = std::max(*departures[later].priority, ahead + 1);
            }
        }
    }
}

} // namespace

StateIndex homeOf(const StateTree& tree, const Connection& connection) {
    std::vector<StateIndex> ends = connection.sources;
    ends.insert(ends.end(), connection.targets.begin(), connection.targets.end());
    if (ends.empty()) {
        return rootState;
    }
    const auto [first, last] = std::ranges::minmax(ends);
    return first == last ? tree.parent(first) : tree.commonAncestor(first, last);
}

std::vector<Connection> connectionsOf(const ChartIndex& index) {
    std::vector<Connection> connections;
    connections.reserve(index.chart().transitions->size());
    std::vector<std::vector<Departure>> departures(index.tree().size());
    for (const Shared<Transition>& transition : *index.chart().transitions) {
        Connection& connection = connections.emplace_back(connectionOf(index, *transition));
        for (std::size_t source = 0; source < connection.sources.size(); ++source) {
            departures[connection.sources[source]].push_back({&*transition, &connection.priorities[source]});
        }
    }
    for (std::vector<Departure>& ofOneState : departures) {
        if (ofOneState.size() <= mostRankedTransitions) {
            rankDepartures(ofOneState);
        }
    }
    return connections;
}

} // namespace statewick::inline drawings
