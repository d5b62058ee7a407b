#include "core/compare/save_losses.h"

#include "core/base/phrase.h"
#include "core/runtime/saving/save_matcher.h"

#include <algorithm>
#include <set>

namespace statewick::inline comparing {
namespace {

/// Asks the runtime's own matcher about everything that a save could name.
class LossLister {
public:
    LossLister(const Program& before, const Program& after)
        : m_before(before), m_after(after), m_old(before.definition()), m_new(after.definition()),
          m_matcher(m_saved, after) {
        for (StateIndex state = rootState + 1; state < m_old.tree.size(); ++state) {
            m_saved.paths.emplace(m_old.states[state].id, m_old.tree.path(state));
        }
    }

    std::vector<std::string> list() {
        for (StateIndex state = rootState; state < m_old.tree.size(); ++state) {
            checkState(state);
        }
        std::ranges::for_each(m_old.variables,
                              [this](const Definition::Field& variable) { checkVariable(variable); });
        std::ranges::for_each(m_old.transitions, [this](const Definition::Transition& transition) {
            checkTransition(transition);
        });
        for (const int event : eventsThatCanWait()) {
            checkEvent(m_old.events[event]);
        }
        return std::move(m_losses);
    }

private:
    void lose(std::string sentence) {
        if (m_said.insert(sentence).second) {
            m_losses.push_back(std::move(sentence));
        }
    }

    StateIndex stateNow(StateIndex state) const {
        const StateIndex now = m_matcher.state(state == rootState ? "" : m_old.states[state].id);
        return now != noState && isHistory(m_new.kindOf(now)) ? noState : now;
    }

    bool canBeTogetherNow(StateIndex first, StateIndex second) const {
        const StateIndex common = m_new.tree.commonAncestor(first, second);
        return common == first || common == second || m_new.isParallel(common);
    }

    void checkState(StateIndex state) {
        const StateTree& tree = m_old.tree;
        if (isHistory(m_old.kindOf(state)) || m_old.kindOf(state) == StateKind::Choice) {
            return;
        }
        const StateIndex now = stateNow(state);
        if (now == noState) {
            return lose(phrase("the state {} is gone, so a save that is in it goes on from {}",
                               tree.path(state), placeInstead(state)));
        }
        for (StateIndex outer = state; outer != rootState; outer = tree.parent(outer)) {
            checkCompany(state, outer);
        }
        if (m_before.facts(state).historyBit != 0 && m_after.facts(now).historyBit == 0) {
            lose(phrase("{} has no history any more, so a save forgets where to go back to", nameOf(state)));
        }
        if (m_before.features().stacks && m_old.isRegion(state) && !m_new.isRegion(now)) {
            lose(phrase("{} is no region any more, so a save forgets the way back in it", nameOf(state)));
        }
        if (m_old.states[state].task && !m_new.states[now].task && m_old.pacing == Pacing::Stepped) {
            lose(phrase("{} has no task any more, so a save drops an outcome that waits", nameOf(state)));
        }
    }

    /// `outer` is the state or an ancestor. Its parent, and the regions beside it, are active too.
    void checkCompany(StateIndex state, StateIndex outer) {
        const StateTree& tree = m_old.tree;
        const StateIndex parent = tree.parent(outer);
        const StateIndex now = stateNow(state);
        if (outer == state && stateNow(parent) != noState && !m_new.tree.isInside(now, stateNow(parent)) &&
            !canBeTogetherNow(now, stateNow(parent))) {
            lose(phrase("{} has moved out of {}, so a save that is in it leaves that without its exit action",
                        nameOf(state), nameOf(parent)));
        }
        for (StateIndex other = tree.end(outer); m_old.isParallel(parent) && other < tree.end(parent);
             ++other) {
            if (stateNow(other) != noState && !isHistory(m_old.kindOf(other)) &&
                !canBeTogetherNow(now, stateNow(other))) {
                return lose(phrase("states of {} and of {} cannot be active together any more, so a save "
                                   "keeps only the latter",
                                   nameOf(outer), nameOf(tree.childToward(parent, other))));
            }
        }
    }

    std::string nameOf(StateIndex state) const {
        return state == rootState ? phrase("the chart") : m_old.tree.path(state);
    }

    std::string placeInstead(StateIndex gone) const {
        for (StateIndex inner = gone + 1; inner < m_old.tree.end(gone); ++inner) {
            if (stateNow(inner) != noState) {
                return phrase("the states that were inside it");
            }
        }
        while (stateNow(gone) == noState) {
            gone = m_old.tree.parent(gone);
        }
        return gone == rootState ? phrase("the chart's first state")
                                 : phrase("the first state of {}", m_new.tree.path(stateNow(gone)));
    }

    /// What a value of the old field may be that the new one cannot hold.
    std::optional<std::string> misfitOf(const Definition::Field& old, const Definition::Field& now,
                                        bool isClamped) const {
        if (!old.initialValue().as(now.type)) {
            return phrase("is now {}", withArticle(now.type));
        }
        if (old.enumeration < 0 && now.enumeration >= 0) {
            return phrase("now holds only the values of {}", m_new.enums[now.enumeration].name);
        }
        for (const auto& item : old.enumeration < 0 ? std::vector<Definition::Enumeration::Item>()
                                                    : m_old.enums[old.enumeration].values) {
            if (!m_matcher.value({{}, {}, Value(item.name), item.id}, now)) {
                return phrase("cannot be {} any more", item.name);
            }
        }
        if (isClamped && now.min && (!old.min || old.min->asFloat() < now.min->asFloat())) {
            return phrase("cannot be below {} any more", toLiteral(*now.min));
        }
        if (isClamped && now.max && (!old.max || old.max->asFloat() > now.max->asFloat())) {
            return phrase("cannot be above {} any more", toLiteral(*now.max));
        }
        return std::nullopt;
    }

    void checkVariable(const Definition::Field& variable) {
        const int now = m_matcher.variable({variable.id, variable.name, {}});
        if (now < 0) {
            lose(phrase("the variable {} is gone, so a save loses its value", variable.name));
        } else if (const std::optional<std::string> misfit = misfitOf(variable, m_new.variables[now], true)) {
            lose(phrase("the variable {} {}, so a save may lose its value", variable.name, *misfit));
        }
    }

    void checkTransition(const Definition::Transition& transition) {
        const StateIndex source = stateNow(transition.source);
        if (transition.after && source != noState && m_matcher.timer(source, transition.id) < 0) {
            lose(phrase("the timer of {} is gone, so a save loses the time that it has waited",
                        m_old.describe(transition)));
        }
        const int ration = transition.isRationed() ? m_matcher.ration(transition.id) : 0;
        if (transition.once && (ration < 0 || !m_new.transitions[ration].once)) {
            lose(phrase("a save forgets that {} was taken once", m_old.describe(transition)));
        } else if (ration < 0) {
            lose(phrase("the cooldown of {} is gone, so a save drops it", m_old.describe(transition)));
        }
    }

    std::set<int> eventsThatCanWait() const {
        const bool isStepped = m_old.pacing == Pacing::Stepped;
        std::set<int> events;
        for (int event = 0; isStepped && std::cmp_less(event, m_old.events.size()); ++event) {
            events.insert(event);
        }
        m_old.forEachCode([&events](const Code& code) {
            forEachNode(code.tree, [&events](const Node& node) {
                if (node.op == Op::Send && node.args[node.args.size() - 2].op != Op::Absent) {
                    events.insert(node.index);
                }
            });
        });
        return events;
    }

    void checkEvent(const Definition::Event& event) {
        const int now = m_matcher.event({.event = event.name, .eventId = event.id});
        if (now < 0) {
            return lose(phrase("the event {} is gone, so a save drops one that waits", event.name));
        }
        for (const Definition::Field& param : event.params) {
            const int position = m_matcher.param(now, {param.id, param.name, {}});
            const std::optional<std::string> misfit =
                position < 0 ? phrase("is gone") : misfitOf(param, m_new.events[now].params[position], false);
            if (misfit) {
                lose(phrase("the param {} of {} {}, so an event that waits in a save may lose it", param.name,
                            event.name, *misfit));
            }
        }
    }

    const Program& m_before;
    const Program& m_after;
    const Definition& m_old;
    const Definition& m_new;
    SavedMachine m_saved;
    SaveMatcher m_matcher;
    std::vector<std::string> m_losses;
    std::set<std::string> m_said;
};

} // namespace

std::vector<std::string> listSaveLosses(const Program& before, const Program& after) {
    return LossLister(before, after).list();
}

} // namespace statewick::inline comparing
