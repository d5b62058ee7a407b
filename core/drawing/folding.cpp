#include "core/drawing/folding.h"

#include "core/base/text.h"

#include <algorithm>
#include <utility>

namespace statewick::inline drawings {

Folding::Folding(const ChartIndex& index, StateIndex page)
    : m_tree(index.tree()), m_page(page), m_standIns(m_tree.size(), noState), m_isCollapsed(m_tree.size()),
      m_hidesAnything(page != rootState) {
    for (StateIndex state = page + 1; state < m_tree.end(page); ++state) {
        const StateIndex parent = m_tree.parent(state);
        m_standIns[state] = showsInsideOf(parent) ? state : m_standIns[parent];
        const Placement* placement =
            m_tree.isLeaf(state) ? nullptr : index.chart().layout.find(index.state(state).id);
        m_isCollapsed[state] = placement && placement->isCollapsed;
        m_hidesAnything = m_hidesAnything || m_isCollapsed[state];
    }
}

std::string Folding::moveEnds(std::vector<StateIndex>& ends, std::vector<int>& priorities) const {
    std::vector<StateIndex> shown;
    std::vector<int> shownPriorities;
    std::unordered_set<StateIndex> seen;
    std::vector<std::string> offPage;
    for (std::size_t end = 0; end < ends.size(); ++end) {
        const StateIndex standIn = m_standIns[ends[end]];
        if (standIn == noState) {
            offPage.push_back(m_tree.name(ends[end]));
        } else if (seen.insert(standIn).second) {
            shown.push_back(standIn);
            shownPriorities.push_back(standIn == ends[end] && end < priorities.size() ? priorities[end] : 0);
        }
    }
    ends = std::move(shown);
    priorities = std::move(shownPriorities);
    return join(offPage, ", ");
}

bool Folding::bringIntoSight(Connection& connection) const {
    if (!m_hidesAnything) {
        return true;
    }
    if (connection.isRows()) {
        return std::ranges::any_of(connection.sources,
                                   [this](StateIndex source) { return isInSight(source); });
    }
    const auto isOnPage = [this](StateIndex end) { return m_standIns[end] != noState; };
    const bool isHomeOnPage = m_tree.isAtOrInside(connection.home, m_page);
    if (isHomeOnPage ? !showsInsideOf(connection.home)
                     : std::ranges::none_of(connection.sources, isOnPage) &&
                           std::ranges::none_of(connection.targets, isOnPage)) {
        return false;
    }
    const auto addPill = [&](std::optional<EndPill>& pill, std::string names) {
        if (!names.empty()) {
            pill = pill.value_or(EndPill{EndPill::Kind::OffPage, std::move(names)});
            connection.leavesPage = true;
        }
    };
    if (!connection.isWildcard || !isHomeOnPage) {
        const bool wasWildcard = std::exchange(connection.isWildcard, false);
        addPill(connection.lead, moveEnds(connection.sources, connection.priorities));
        connection.leavesPage = connection.leavesPage || wasWildcard;
    }
    std::vector<int> none;
    addPill(connection.tail, moveEnds(connection.targets, none));
    const auto isFold = [this](StateIndex end) { return m_isCollapsed[end]; };
    connection.hasCollapsedEnd =
        std::ranges::any_of(connection.sources, isFold) || std::ranges::any_of(connection.targets, isFold);
    if (connection.leavesPage && !connection.isWildcard) {
        connection.home = std::max(homeOf(m_tree, connection), m_page);
    }
    return true;
}

void Folding::hideWhatIsOutOfSight(Drawing& drawing) const {
    if (!m_hidesAnything) {
        return;
    }
    const auto boxOfStandIn = [&](StateIndex state) {
        return m_standIns[state] == noState ? Rect() : drawing.states[m_standIns[state]].box;
    };
    for (StateIndex state = rootState + 1; state < m_tree.size(); ++state) {
        StateShape& shape = drawing.states[state];
        shape.isHidden = !isInSight(state);
        shape.isContainer = shape.isContainer && !shape.isCollapsed;
        if (shape.isHidden && state != m_page) {
            shape.box = boxOfStandIn(state);
        }
    }
    for (std::size_t position = 0; position < drawing.transitions.size(); ++position) {
        TransitionShape& shape = drawing.transitions[position];
        Connection& connection = drawing.connections[position];
        if (shape.isHidden) {
            shape.labels = {{boxOfStandIn(shape.isRows ? connection.sources.front() : connection.home), {}}};
            shape.pills.clear();
            continue;
        }
        for (auto source = std::ssize(connection.sources) - 1; shape.isRows && source >= 0; --source) {
            if (!isInSight(connection.sources[source])) {
                shape.labels.erase(shape.labels.begin() + source);
                connection.sources.erase(connection.sources.begin() + source);
                connection.priorities.erase(connection.priorities.begin() + source);
            }
        }
    }
    std::erase_if(drawing.notes, [this](const NoteShape& note) { return !showsInsideOf(note.home); });
}

} // namespace statewick::inline drawings
