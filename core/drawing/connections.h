#pragma once

#include "core/chart/chart_index.h"

namespace statewick::inline drawings {

/// A small pill beside a label, standing for an end that is no state on the page.
struct EndPill {
    enum class Kind : std::uint8_t { Any, Pop, Unknown, OffPage };

    Kind kind;
    std::string text;

    bool operator==(const EndPill&) const = default;
};

/// What a transition joins, as far as its references can be followed.
struct Connection {
    std::vector<StateIndex> sources;
    /// For each source, its rank among the transitions that compete there; 0 if none does.
    std::vector<int> priorities;
    std::vector<StateIndex> targets;
    /// If so, its only source is the wildcard's scope.
    bool isWildcard = false;
    std::vector<StateIndex> excepted;
    /// The pills before and after the label, for a source and a target that are no state on the page.
    std::optional<EndPill> lead;
    std::optional<EndPill> tail;
    /// The state whose area holds the label; noState if the transition is rows in its sources' cards.
    StateIndex home = noState;
    /// It has an end that is not on the page, so it has another place there than in the whole chart.
    bool leavesPage = false;
    /// An end is collapsed, so its label's place may have been meant for a larger box.
    bool hasCollapsedEnd = false;
    /// How many transitions join the same two states, and how many of them come before it. Arrangement sets
    /// these.
    int laneCount = 1;
    int lane = 0;

    bool isRows() const { return home == noState; }
    bool isLoop() const { return !isWildcard && sources.size() == 1 && sources == targets; }
};

/// The innermost state that holds all the ends.
StateIndex homeOf(const StateTree& tree, const Connection& connection);

/// One for each transition, in the same order.
std::vector<Connection> connectionsOf(const ChartIndex& index);

} // namespace statewick::inline drawings
