#include "core/check/finders.h"

#include "core/base/phrase.h"
#include "core/chart/event_patterns.h"
#include "core/check/task_outcomes.h"
#include "core/compile/graph.h"

#include <algorithm>

namespace statewick::inline analysis {
namespace {

class SurpriseFinder {
public:
    explicit SurpriseFinder(Compilation& compilation)
        : m_compilation(compilation), m_definition(compilation.definition), m_tree(m_definition.tree),
          m_events(eventsByPattern(m_definition)), m_canFinish(m_tree.size()) {
        for (const Definition::Transition& transition : m_definition.transitions) {
            for (const Definition::Trigger& trigger : transition.triggers) {
                // An interrupt comes first on purpose.
                if (!transition.first) {
                    m_listeners[m_definition.describe(trigger)].push_back(transition.source);
                }
            }
            m_hasPop = m_hasPop || transition.pop;
        }
        for (auto& entry : m_listeners) {
            std::ranges::sort(entry.second);
        }
        for (StateIndex state = 1; state < m_tree.size(); ++state) {
            const StateIndex parent = m_tree.parent(state);
            if (m_definition.kindOf(state) == StateKind::Final && parent != rootState) {
                m_canFinish[parent] = true;
                if (m_definition.isRegion(parent) && m_tree.parent(parent) != rootState) {
                    m_canFinish[m_tree.parent(parent)] = true;
                }
            }
        }
    }

    void find() {
        for (m_index = 0; m_index < m_definition.transitions.size(); ++m_index) {
            const Definition::Transition& transition = m_definition.transitions[m_index];
            for (const Definition::Trigger& trigger : transition.triggers) {
                overriddenWildcard(transition, trigger);
                widerThanItLooks(trigger);
                neverFinishes(trigger);
            }
            resetsRegions(transition);
            runsTwice(transition);
            if (transition.push && !m_hasPop) {
                hint("push",
                     phrase("this remembers where it came from, but nothing ever goes back; add a 'pop', or "
                            "remove the 'push'"));
            }
        }
    }

private:
    void hint(const char* key, std::string message, Clue::Kind clue = Clue::Kind::None) {
        m_compilation.report(ProblemCode::Surprise, m_compilation.transitions[m_index], atKey(key),
                             std::move(message), {clue});
    }

    void overriddenWildcard(const Definition::Transition& transition, const Definition::Trigger& trigger) {
        if (!transition.wildcard || transition.first || isTaskOutcome(m_definition, trigger)) {
            return;
        }
        const std::string event = m_definition.describe(trigger);
        const std::vector<StateIndex>& listeners = m_listeners[event];
        auto inner = std::ranges::upper_bound(listeners, transition.source);
        while (inner != listeners.end() && isOffIn(m_definition, transition, *inner)) {
            ++inner;
        }
        if (inner != listeners.end() && m_tree.isInside(*inner, transition.source)) {
            hint("from",
                 phrase("{} has its own transition for {}, which comes before this wildcard; if the "
                        "wildcard should win, turn on Interrupt ('first' in the file)",
                        quote(m_tree.path(*inner)), quote(event)),
                 Clue::Kind::OverriddenWildcard);
        }
    }

    void widerThanItLooks(const Definition::Trigger& trigger) {
        const auto covered = m_events.find(trigger.name);
        if (trigger.kind != Definition::Trigger::Kind::Named || covered == m_events.end()) {
            return;
        }
        const auto isExact = [&](int event) { return m_definition.events[event].name == trigger.name; };
        const auto longer = std::ranges::find_if_not(covered->second, isExact);
        if (longer != covered->second.end() && std::ranges::any_of(covered->second, isExact)) {
            hint("on", phrase("{} also matches {}; if that is not meant, rename one of the events",
                              quote(trigger.name), quote(m_definition.events[*longer].name)));
        } else if (coversEvent(trigger.name, doneEventPrefix) &&
                   std::ranges::find(m_canFinish, true) != m_canFinish.end()) {
            hint("on",
                 phrase("{} also matches the done.state events of states that finish; if that is not meant, "
                        "rename the event",
                        quote(trigger.name)));
        }
    }

    void neverFinishes(const Definition::Trigger& trigger) {
        if (trigger.kind == Definition::Trigger::Kind::Done && !m_canFinish[trigger.doneState] &&
            !m_definition.states[trigger.doneState].task) {
            hint("on",
                 trigger.doneState == rootState
                     ? phrase(
                           "the chart itself raises no done event; listen on a state that has a final child")
                     : phrase("{} never finishes; give it a final child",
                              quote(m_tree.path(trigger.doneState))));
        }
    }

    void resetsRegions(const Definition::Transition& transition) {
        if (transition.targets.size() != 1 ||
            (transition.targets[0] == transition.source && m_definition.isParallel(transition.source))) {
            return;
        }
        const StateIndex domain = m_definition.domainOf(transition, transition.targets);
        StateIndex state = m_tree.commonAncestor(transition.source, transition.targets[0]);
        while (state > domain && !m_definition.isParallel(state)) {
            state = m_tree.parent(state);
        }
        if (m_definition.isParallel(state) && !m_tree.isLeaf(state) &&
            m_tree.end(state + 1) < m_tree.end(state)) {
            hint("to",
                 phrase("this leaves and re-enters every region of {}, so the others start again; to leave "
                        "them alone, keep both of its ends inside one region",
                        state == rootState ? phrase("the chart") : quote(m_tree.path(state))));
        }
    }

    /// Sources with a common target conflict, so only a transition that stays can run for two of them.
    void runsTwice(const Definition::Transition& transition) {
        const TransitionOrigin& origin = m_compilation.transitions[m_index];
        const auto isOwnEnd = [](const std::string& event) {
            return event == ownDoneEventName || event == failedEventName;
        };
        const std::vector<std::string>& events = origin.written->on;
        if (origin.sourceItem > 0 || origin.written->from.size() < 2 || !transition.targets.empty() ||
            transition.after || (!events.empty() && std::ranges::all_of(events, isOwnEnd))) {
            return;
        }
        std::vector<StateIndex> sources;
        for (const Definition::Transition& each :
             std::span(m_definition.transitions).subspan(m_index, origin.written->from.size())) {
            sources.push_back(each.source);
        }
        std::ranges::sort(sources);
        const auto together =
            std::ranges::adjacent_find(sources, [this](StateIndex first, StateIndex second) {
                const StateIndex common = m_tree.commonAncestor(first, second);
                return first != second && m_definition.isParallel(common);
            });
        if (together != sources.end()) {
            hint("from",
                 phrase("{} and {} can be active together, so this can run twice for one event; to run it "
                        "once, move it to the parallel state around them",
                        quote(m_tree.path(*together)), quote(m_tree.path(*std::next(together)))));
        }
    }

    Compilation& m_compilation;
    const Definition& m_definition;
    const StateTree& m_tree;
    std::unordered_map<std::string_view, std::vector<int>> m_events;
    /// For each trigger, the sources that have a transition for it that is no interrupt, in document order.
    std::unordered_map<std::string, std::vector<StateIndex>> m_listeners;
    std::vector<bool> m_canFinish;
    bool m_hasPop = false;
    std::size_t m_index = 0;
};

} // namespace

void findSurprisingTransitions(Compilation& compilation) {
    SurpriseFinder(compilation).find();
}

} // namespace statewick::inline analysis
