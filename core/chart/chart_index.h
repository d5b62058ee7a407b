#pragma once

#include "core/chart/chart.h"
#include "core/runtime/definition/state_tree.h"

#include <unordered_map>

namespace statewick::inline charts {

/// Finds a chart's elements by id or reference. It sees one file: included charts are not opened.
class ChartIndex {
public:
    explicit ChartIndex(Chart chart);

    const Chart& chart() const { return m_chart; }
    const StateTree& tree() const { return m_tree; }
    const State& state(StateIndex index) const { return *m_states[index]; }

    /// The root's id is empty. noState if there is no such state.
    StateIndex indexOf(const Id& state) const;
    const State* findState(const Id& id) const;
    /// The transition's position in the chart's list, or -1.
    int positionOf(const Id& transition) const;
    const Transition* findTransition(const Id& id) const;

    /// The state that a reference means; noState if none does, or two do.
    StateIndex resolve(std::string_view reference) const { return m_tree.find(reference).unique(); }
    /// As resolve(), but a wildcard gives its scope.
    StateIndex resolveSource(std::string_view source) const;
    /// The including state that a path such as `Combat/Attack` leads into, or noState.
    StateIndex includerOf(std::string_view reference) const;
    /// What `state` starts in: its `initial`, or else its first child that is not a history.
    std::vector<StateIndex> initialStates(StateIndex state) const;

private:
    Chart m_chart;
    std::vector<const State*> m_states;
    StateTree m_tree;
    std::unordered_map<std::string_view, StateIndex> m_stateById;
    std::unordered_map<std::string_view, int> m_transitionById;
};

} // namespace statewick::inline charts
