#include "editor/painting/look.h"

#include <algorithm>

namespace statewick {
namespace {

std::vector<Id> idleSourcesOf(const TransitionShape& transition, const RunOverlay& run) {
    std::vector<Id> sources;
    for (const LineShape& line : transition.lines) {
        sources.push_back(line.isArrow ? Id() : line.state);
    }
    for (const LabelShape& row : transition.labels) {
        sources.push_back(row.card);
    }
    std::erase_if(sources,
                  [&](const Id& source) { return source.empty() || run.activeStates.contains(source); });
    return sources;
}

class LookBuilder {
public:
    LookBuilder(const ChartIndex& index, const Drawing& drawing) : m_index(index), m_drawing(drawing) {}

    Looks build(const Emphasis& emphasis) {
        const std::vector<int> inFocus = transitionsInFocus(emphasis);
        m_looks.usual.isDimmed = emphasis.run.has_value() || !inFocus.empty();
        for (const int transition : inFocus) {
            undimmed(m_drawing.transitions[transition].id).isInFocus =
                !m_drawing.transitions[transition].isRows;
        }
        for (const Id& id : emphasis.selected) {
            undimmed(id).isSelected = true;
            tintSourcesOf(id);
        }
        if (!emphasis.hovered.empty()) {
            lookOf(emphasis.hovered).isHovered = true;
        }
        if (!emphasis.target.empty()) {
            lookOf(emphasis.target).isTarget = true;
        }
        for (const auto& [id, badge] : emphasis.badges) {
            std::optional<Badge::Level>& shown = lookOf(standInOf(id)).badge;
            shown = std::max(shown.value_or(badge.level), badge.level);
        }
        for (const Id& id : emphasis.marks.breakpoints) {
            lookOf(standInOf(id)).hasBreakpoint = true;
        }
        for (const auto& [id, reach] : emphasis.marks.coverage) {
            lookOf(id).reach = reach;
        }
        for (const auto& [id, heat] : emphasis.marks.heat) {
            undimmed(id).heat = heat;
        }
        if (emphasis.run) {
            addRun(*emphasis.run, emphasis.pulse);
        }
        return std::move(m_looks);
    }

private:
    Look& lookOf(const Id& id) { return m_looks.special.try_emplace(id, m_looks.usual).first->second; }
    Look& undimmed(const Id& id) {
        Look& look = lookOf(id);
        look.isDimmed = false;
        return look;
    }

    /// Those that lead into or out of the state that is pointed at, or else the one that is selected.
    std::vector<int> transitionsInFocus(const Emphasis& emphasis) const {
        StateIndex state = m_index.indexOf(emphasis.pointedAt);
        if (state <= rootState && emphasis.selected.size() == 1) {
            state = m_index.indexOf(*emphasis.selected.begin());
        }
        if (state <= m_drawing.page) {
            return {};
        }
        const StateTree& tree = m_index.tree();
        const auto isOwn = [&](StateIndex end) { return tree.isAtOrInside(end, state); };
        const auto holdsIt = [&](StateIndex other) { return tree.isAtOrInside(state, other); };
        std::vector<int> found;
        for (int transition = 0; transition < std::ssize(m_drawing.connections); ++transition) {
            const Connection& connection = m_drawing.connections[transition];
            const bool isCovered = connection.isWildcard && holdsIt(connection.home) &&
                                   std::ranges::none_of(connection.excepted, holdsIt);
            if (isCovered || std::ranges::any_of(connection.sources, isOwn) ||
                std::ranges::any_of(connection.targets, isOwn)) {
                found.push_back(transition);
            }
        }
        return found;
    }

    /// A collapsed state answers for the problems that it hides.
    const Id& standInOf(const Id& id) const {
        StateIndex state = m_index.indexOf(id);
        if (const int position = m_index.positionOf(id);
            position >= 0 && m_drawing.transitions[position].isHidden) {
            const Connection& connection = m_drawing.connections[position];
            state = connection.isRows() ? connection.sources.front() : connection.home;
        }
        while (state > rootState && m_drawing.states[state].isHidden) {
            state = m_index.tree().parent(state);
        }
        return state > rootState && m_drawing.states[state].isCollapsed ? m_drawing.states[state].id : id;
    }

    void tintSourcesOf(const Id& transition) {
        const int position = m_index.positionOf(transition);
        if (position < 0) {
            return;
        }
        const Connection& connection = m_drawing.connections[position];
        if (!connection.isWildcard && connection.sources.size() > 1) {
            for (const StateIndex source : connection.sources) {
                lookOf(m_drawing.states[source].id).isTinted = true;
            }
        }
        if (!connection.isWildcard) {
            return;
        }
        for (StateIndex state = connection.home + 1; state < m_index.tree().end(connection.home);) {
            if (std::ranges::count(connection.excepted, state) > 0) {
                state = m_index.tree().end(state);
            } else {
                lookOf(m_drawing.states[state++].id).isTinted = true;
            }
        }
    }

    void addRun(const RunOverlay& run, double pulse) {
        for (const Id& id : run.activeStates) {
            lookOf(id).isActive = true;
        }
        for (const Id& id : run.enabled) {
            if (const int position = m_index.positionOf(id); position >= 0) {
                undimmed(id).isEnabled = true;
                lookOf(id).idleSources = idleSourcesOf(m_drawing.transitions[position], run);
            }
        }
        for (const RunOverlay::Taken& taken : run.taken) {
            undimmed(taken.transition).takenFrom.push_back(taken.source);
            lookOf(taken.transition).pulse = pulse;
        }
        for (const auto& [id, progress] : run.timerProgress) {
            undimmed(id).timerProgress = progress;
        }
    }

    const ChartIndex& m_index;
    const Drawing& m_drawing;
    Looks m_looks;
};

} // namespace

Looks looksOf(const ChartIndex& index, const Drawing& drawing, const Emphasis& emphasis) {
    return LookBuilder(index, drawing).build(emphasis);
}

} // namespace statewick
