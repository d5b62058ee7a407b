#include "core/compare/behaviour/normal_form.h"

#include "core/compare/behaviour/code_form.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace statewick::inline comparing {
namespace {

/// The normal form of one version. A **plain group** does nothing but hold states, and has no part in it.
class NormalForm {
public:
    NormalForm(const Program& program, const Pairing& pairing, std::size_t version,
               CodeForm::Dictionary& dictionary, const std::set<std::string>& openNames)
        : m_program(program), m_definition(program.definition()), m_tree(m_definition.tree),
          m_code(program, pairing, version, dictionary), m_isPlain(m_tree.size()) {
        for (StateIndex state = rootState + 1; state < m_tree.size(); ++state) {
            m_isPlain[state] = isPlainGroup(state);
        }
        listEvents(openNames);
        for (StateIndex state = rootState; state < m_tree.size(); ++state) {
            if (!m_isPlain[state]) {
                states.emplace(m_code.numberOf(state), state);
            }
        }
        for (const auto& [number, state] : states) {
            forms.emplace(number, formOf(state));
        }
    }

    /// Both by the numbers that partners share.
    std::map<int, StateIndex> states;
    std::map<int, std::string> forms;

private:
    enum class Activity : std::uint8_t { Active, Inactive, Unknown };

    bool hasChildOfKind(StateIndex state, StateKind kind) const {
        return std::ranges::any_of(m_tree.children(state),
                                   [&](StateIndex child) { return m_definition.kindOf(child) == kind; });
    }

    bool isPlainGroup(StateIndex state) const {
        const Definition::State& own = m_definition.states[state];
        const StateIndex parent = m_tree.parent(state);
        if (m_tree.isLeaf(state) || own.entry || own.exit || own.tick || own.leaveIf || own.task ||
            own.isTimed || !m_program.facts(state).timers.empty() || m_program.facts(state).historyBit != 0 ||
            hasChildOfKind(state, StateKind::Final) ||
            (m_program.facts(parent).historyBit != 0 && hasChildOfKind(parent, StateKind::History))) {
            return false;
        }
        if (!m_definition.isParallel(state)) {
            return !m_definition.isParallel(parent);
        }
        const auto mayFinish = [](const Definition::State& inner) { return inner.kind == StateKind::Final; };
        return m_definition.isParallel(parent) && own.initial.empty() &&
               m_program.facts(state).transitions.empty() &&
               std::none_of(m_definition.states.begin() + state,
                            m_definition.states.begin() + m_tree.end(state), mayFinish);
    }

    int keptAround(StateIndex state) const {
        while (m_isPlain[state]) {
            state = m_tree.parent(state);
        }
        return m_code.numberOf(state);
    }

    void listEvents(const std::set<std::string>& openNames) {
        m_events = {{"always", {Event::Kind::None}}, {"tick", {Event::Kind::Tick}}};
        for (int event = 0; std::cmp_less(event, m_definition.events.size()); ++event) {
            m_events.emplace("event " + m_code.ofEvent(event), Event{Event::Kind::Declared, event});
        }
        for (StateIndex state = rootState + 1; state < m_tree.size(); ++state) {
            const StateIndex parent = m_tree.parent(state);
            if (m_definition.kindOf(state) == StateKind::Final && parent != rootState) {
                for (const StateIndex done :
                     {parent, m_definition.isRegion(parent) ? m_tree.parent(parent) : parent}) {
                    m_events.emplace(fmt::format("done {}", m_code.numberOf(done)),
                                     Event{Event::Kind::Done, done});
                }
            }
        }
        for (const std::string& name : m_definition.openEvents ? openNames : std::set<std::string>()) {
            m_events.emplace("open " + name, Event{Event::Kind::Undeclared});
        }
    }

    /// The leaves and histories that entering `state` ends in, on the way to `targets`.
    void collectEnds(StateIndex state, std::vector<StateIndex> targets, std::set<int>& ends) const {
        std::erase_if(targets, [&](StateIndex target) { return !m_tree.isInside(target, state); });
        if (m_tree.isLeaf(state)) {
            ends.insert(m_code.numberOf(state));
            return;
        }
        targets = targets.empty() ? m_definition.states[state].initial : targets;
        const auto ownHistory = std::ranges::find_if(targets, [&](StateIndex target) {
            return m_tree.parent(target) == state && isHistory(m_definition.kindOf(target));
        });
        if (ownHistory != targets.end()) {
            ends.insert(m_code.numberOf(*ownHistory));
        } else if (!m_definition.isParallel(state)) {
            collectEnds(m_tree.childToward(state, targets.front()), targets, ends);
        } else {
            for (const StateIndex region : m_tree.children(state)) {
                if (!isHistory(m_definition.kindOf(region))) {
                    collectEnds(region, targets, ends);
                }
            }
        }
    }

    std::string endsOf(const std::vector<StateIndex>& targets) const {
        std::set<int> ends;
        for (const StateIndex target : targets) {
            collectEnds(target, targets, ends);
        }
        return fmt::format("{}", ends);
    }

    /// What is known of `state` while `active` is active.
    Activity activityOf(StateIndex state, StateIndex active) const {
        if (m_tree.isAtOrInside(active, state)) {
            return Activity::Active;
        }
        const StateIndex common = m_tree.commonAncestor(state, active);
        const bool mayBe =
            !isHistory(m_definition.kindOf(state)) && (common == active || m_definition.isParallel(common));
        return mayBe ? Activity::Unknown : Activity::Inactive;
    }

    /// The states that turn it off by being active, as far as that is open. Nothing if it is surely off.
    std::optional<std::string> conditionsOf(const Definition::Transition& transition, StateIndex active) {
        std::set<int> excepted;
        for (const StateIndex state : transition.except) {
            if (activityOf(state, active) == Activity::Active) {
                return std::nullopt;
            }
            if (activityOf(state, active) == Activity::Unknown) {
                excepted.insert(m_code.ofLeavesIn(state));
            }
        }
        std::set<int> spared;
        const auto isInactive = [&](StateIndex target) {
            return activityOf(target, active) == Activity::Inactive;
        };
        if (transition.sparesItsTargets() && std::ranges::none_of(transition.targets, isInactive)) {
            for (const StateIndex target : transition.targets) {
                if (activityOf(target, active) == Activity::Unknown) {
                    spared.insert(m_code.ofLeavesIn(target));
                }
            }
            if (spared.empty()) {
                return std::nullopt;
            }
        }
        return fmt::format("{}{}", excepted, spared);
    }

    /// What it leaves. Where that depends on a history or a stack, it is where the search for it starts.
    std::string domainOf(const Definition::Transition& transition) const {
        const auto isHistoryState = [this](StateIndex target) {
            return isHistory(m_definition.kindOf(target));
        };
        if (transition.pop || std::ranges::any_of(transition.targets, isHistoryState)) {
            const bool startsAtSource =
                transition.source == rootState ||
                ((transition.internal || transition.wildcard) && !m_tree.isLeaf(transition.source));
            return fmt::format(
                "from {}", keptAround(startsAtSource ? transition.source : m_tree.parent(transition.source)));
        }
        return transition.targets.empty()
                   ? ""
                   : std::to_string(keptAround(m_definition.domainOf(transition, transition.targets)));
    }

    std::string formOfTransition(int index, StateIndex active) {
        const Definition::Transition& transition = m_definition.transitions[index];
        const std::optional<std::string> conditions = conditionsOf(transition, active);
        if (!conditions) {
            return {};
        }
        // One that several regions share is taken once for all of them.
        int sharedBy = -1;
        for (StateIndex state = active; state != noState && m_tree.isAtOrInside(state, transition.source);
             state = m_tree.parent(state)) {
            sharedBy = m_definition.isParallel(state) && !m_tree.isLeaf(state) ? keptAround(state) : sharedBy;
        }
        StateIndex stack = transition.pop || transition.forget ? transition.source : rootState;
        while (stack != rootState && !m_definition.isRegion(stack)) {
            stack = m_tree.parent(stack);
        }
        const int ration =
            transition.isRationed()
                ? m_rations.try_emplace(transition.id, static_cast<int>(m_rations.size())).first->second
                : -1;
        const std::array code{m_code.of(transition.guard), m_code.of(transition.action),
                              m_code.of(transition.after), m_code.of(transition.weight),
                              m_code.of(transition.cooldown)};
        const std::array flags{transition.force,   transition.push, transition.pop,   transition.forget,
                               transition.repeats, transition.once, transition.resume};
        return fmt::format("({} {} {} {} {} {} {} {})", *conditions, code, flags, sharedBy, keptAround(stack),
                           ration, domainOf(transition), endsOf(transition.targets));
    }

    std::string formOfCandidates(StateIndex leaf, const std::string& name, Event event) {
        const std::array<Value, 1> openName{Value(name.substr(name.find(' ') + 1))};
        const std::span<const int> candidates = m_program.candidates(leaf, event, openName, m_scratch);
        std::string form;
        bool isInADraw = false;
        for (const int index : candidates) {
            // Weighted neighbours share one draw, and even a transition that is off parts them.
            const bool wasInADraw =
                std::exchange(isInADraw, m_definition.transitions[index].weight != nullptr);
            form += isInADraw && !wasInADraw ? "draw" : "";
            form += formOfTransition(index, leaf);
        }
        return form.empty() ? form : fmt::format("\n{}: {}", name, form);
    }

    std::string formOfLeaf(StateIndex leaf) {
        std::string form;
        for (const auto& [name, event] : m_events) {
            form += formOfCandidates(leaf, name, event);
        }
        for (StateIndex state = leaf; state != rootState; state = m_tree.parent(state)) {
            if (m_definition.states[state].task) {
                form += formOfCandidates(leaf, fmt::format("finished {}", m_code.numberOf(state)),
                                         {Event::Kind::TaskDone, state});
                form += formOfCandidates(leaf, fmt::format("failed {}", m_code.numberOf(state)),
                                         {Event::Kind::TaskFailed, state});
            }
        }
        std::set<std::pair<int, int>> alarms;
        for (const Definition::Alarm& alarm : m_definition.alarms) {
            if (m_tree.isAtOrInside(leaf, alarm.source)) {
                alarms.emplace(m_code.numberOf(alarm.state), alarm.at);
            }
        }
        return fmt::format("{}\nalarms {}", form, alarms);
    }

    void collectRegions(StateIndex state, std::vector<int>& regions) const {
        for (const StateIndex child : m_tree.children(state)) {
            m_isPlain[child] ? collectRegions(child, regions) : regions.push_back(m_code.numberOf(child));
        }
    }

    std::string formOf(StateIndex state) {
        const Definition::State& own = m_definition.states[state];
        std::vector<int> regions;
        if (m_definition.isParallel(state)) {
            collectRegions(state, regions);
        }
        const std::array code{m_code.of(own.entry), m_code.of(own.exit), m_code.of(own.tick),
                              m_code.of(own.leaveIf), m_code.of(own.task)};
        std::string form =
            fmt::format("{} {} {} {} {}", wordFor(own.kind), wordFor(own.outcome), code, regions,
                        endsOf(isHistory(own.kind) ? own.initial : std::vector{state}));
        form += state == rootState ? fmt::format(" {} {} {}", wordFor(m_definition.pacing),
                                                 m_definition.tickEvery, m_definition.openEvents)
                                   : fmt::format(" in {}", keptAround(m_tree.parent(state)));
        for (const int timer : m_program.facts(state).timers) {
            form += fmt::format("\ntimer {} {} {}", m_code.of(m_definition.transitions[timer].after),
                                m_definition.transitions[timer].repeats, formOfTransition(timer, state));
        }
        return m_tree.isLeaf(state) && !isHistory(own.kind) ? form + formOfLeaf(state) : form;
    }

    const Program& m_program;
    const Definition& m_definition;
    const StateTree& m_tree;
    CodeForm m_code;
    std::vector<bool> m_isPlain;
    std::map<std::string, Event> m_events;
    /// The transitions that share a cooldown, numbered as they are met, which is in the same order in both
    /// versions.
    std::map<std::string, int> m_rations;
    std::vector<int> m_scratch;
};

/// Undeclared events differ only in which triggers they match, so one below each trigger's name stands for
/// all.
std::set<std::string> namesOfOpenEvents(const Definition& before, const Definition& after) {
    std::set<std::string> names{"?"};
    for (const Definition* definition : {&before, &after}) {
        for (const Definition::Transition& transition : definition->transitions) {
            for (const Definition::Trigger& trigger : transition.triggers) {
                names.insert(trigger.name + ".?");
            }
        }
    }
    return names;
}

} // namespace

StructuralGap findStructuralGap(const Program& before, const Program& after, const Pairing& pairing) {
    CodeForm::Dictionary dictionary;
    const std::set<std::string> openNames = namesOfOpenEvents(before.definition(), after.definition());
    const std::array forms{NormalForm(before, pairing, 0, dictionary, openNames),
                           NormalForm(after, pairing, 1, dictionary, openNames)};
    StructuralGap gap;
    for (std::size_t version = 0; version < forms.size(); ++version) {
        for (const auto& [number, form] : forms[version].forms) {
            const auto partner = forms[1 - version].forms.find(number);
            if (partner == forms[1 - version].forms.end() || partner->second != form) {
                gap.states[version].push_back(forms[version].states.at(number));
            }
        }
    }
    // A game may go on sending an event that nothing handles. It does not send one that is new.
    const CodeForm older(before, pairing, 0, dictionary);
    const CodeForm newer(after, pairing, 1, dictionary);
    for (int event = 0; std::cmp_less(event, before.definition().events.size()); ++event) {
        const int partner = pairing.events.partnerOf(0, event);
        if (!before.definition().events[event].isPrivate &&
            (partner < 0 || older.ofEvent(event) != newer.ofEvent(partner))) {
            gap.states[0].push_back(rootState);
        }
    }
    if (after.definition().openEvents &&
        after.definition().events.size() != before.definition().events.size()) {
        gap.states[1].push_back(rootState);
    }
    gap.isNone = gap.states[0].empty() && gap.states[1].empty();
    return gap;
}

} // namespace statewick::inline comparing
