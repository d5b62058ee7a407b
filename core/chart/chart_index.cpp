#include "core/chart/chart_index.h"

namespace statewick::inline charts {
namespace {

void listStates(const State& state, StateIndex parent, std::vector<const State*>& states,
                std::vector<StateTree::Entry>& entries) {
    const auto index = static_cast<StateIndex>(states.size());
    states.push_back(&state);
    entries.push_back({state.name, parent});
    for (const Shared<State>& child : state.children) {
        listStates(*child, index, states, entries);
    }
}

} // namespace

ChartIndex::ChartIndex(Chart chart) : m_chart(std::move(chart)) {
    std::vector<StateTree::Entry> entries;
    listStates(*m_chart.root, noState, m_states, entries);
    m_tree = StateTree(std::move(entries));
    m_stateById.reserve(m_states.size());
    for (StateIndex index = rootState; index < m_tree.size(); ++index) {
        m_stateById.emplace(state(index).id, index);
    }
    m_transitionById.reserve(m_chart.transitions->size());
    int position = 0;
    for (const Shared<Transition>& transition : *m_chart.transitions) {
        m_transitionById.emplace(transition->id, position++);
    }
}

StateIndex ChartIndex::indexOf(const Id& state) const {
    const auto found = m_stateById.find(state);
    return found == m_stateById.end() ? noState : found->second;
}

const State* ChartIndex::findState(const Id& id) const {
    const StateIndex index = indexOf(id);
    return index == noState ? nullptr : m_states[index];
}

int ChartIndex::positionOf(const Id& transition) const {
    const auto found = m_transitionById.find(transition);
    return found == m_transitionById.end() ? -1 : found->second;
}

const Transition* ChartIndex::findTransition(const Id& id) const {
    const int position = positionOf(id);
    return position < 0 ? nullptr : &*(*m_chart.transitions)[position];
}

StateIndex ChartIndex::resolveSource(std::string_view source) const {
    const std::optional<std::string_view> scope = wildcardScope(source);
    if (!scope) {
        return resolve(source);
    }
    return scope->empty() ? rootState : resolve(*scope);
}

StateIndex ChartIndex::includerOf(std::string_view reference) const {
    for (std::size_t slash = reference.find('/'); slash != std::string_view::npos;
         slash = reference.find('/', slash + 1)) {
        const StateIndex found = resolve(reference.substr(0, slash));
        if (found != noState && !state(found).includedChart.empty()) {
            return found;
        }
    }
    return noState;
}

std::vector<StateIndex> ChartIndex::initialStates(StateIndex owner) const {
    std::vector<StateIndex> found;
    for (const std::string& reference : state(owner).initial) {
        if (const StateTree::Match match = m_tree.findInside(reference, owner); match.isUnique()) {
            found.push_back(match.state);
        }
    }
    if (!state(owner).initial.empty() || state(owner).kind == StateKind::Parallel) {
        return found;
    }
    for (StateIndex child = owner + 1; child < m_tree.end(owner); child = m_tree.end(child)) {
        if (!isHistory(state(child).kind)) {
            return {child};
        }
    }
    return found;
}

} // namespace statewick::inline charts
