#include "core/chart/edits/group_edits.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/chart/edits/placement_edits.h"
#include "core/chart/edits/state_edits.h"
#include "core/chart/edits/transition_edits.h"
#include "core/chart/references.h"
#include "core/chart/rewrite.h"
#include "core/chart/usages.h"

#include <fmt/format.h>

#include <algorithm>

namespace statewick::inline charts {
namespace {

std::vector<Id> idsOfStates(const ChartIndex& index, const std::vector<StateIndex>& states) {
    std::vector<Id> ids(states.size());
    std::ranges::transform(states, ids.begin(), [&](StateIndex state) { return index.state(state).id; });
    return ids;
}

/// Writes `initial` only if `owner` would otherwise start elsewhere.
Chart startingIn(Chart chart, const Id& owner, const std::vector<Id>& states) {
    const ChartIndex index(chart);
    const StateIndex holder = index.indexOf(owner);
    if (!states.empty() && idsOfStates(index, index.initialStates(holder)) != states) {
        References& initial = editState(chart, index, holder).initial = {};
        for (const Id& state : states) {
            initial.push_back(index.tree().path(index.indexOf(state)));
        }
    }
    return chart;
}

bool hasChildOfKind(const State& state, StateKind kind) {
    return std::ranges::any_of(state.children,
                               [kind](const Shared<State>& child) { return child->kind == kind; });
}

/// Finals and histories speak for their parent, so they cannot change level and mean the same.
std::optional<Error> refuseAsNewLevel(const State& parent, const State& group) {
    for (const Shared<State>& child : group.children) {
        if (child->kind == StateKind::Final) {
            return Error{phrase("{} is final, and would finish another parent than it does now; if you want "
                                "that, drag it there",
                                quote(child->name))};
        }
        if (isHistory(child->kind)) {
            return Error{phrase("{} is a history, and would remember for another parent than it does now; if "
                                "you want that, drag it there",
                                quote(child->name))};
        }
    }
    for (const Shared<State>& sibling : parent.children) {
        if (sibling->kind == StateKind::History && group.children.size() > 1 &&
            group.kind != StateKind::Parallel) {
            return Error{
                phrase("the history {} remembers one level only, and would come back to other states "
                       "than it does now; make it a deep history first",
                       quote(sibling->name))};
        }
    }
    return std::nullopt;
}

/// A region that finishes tells the parallel state that holds it, and none further out.
std::optional<Error> refuseAsRegions(const ChartIndex& index, StateIndex parent, const State& group) {
    if (parent == rootState || group.kind != StateKind::Parallel) {
        return std::nullopt;
    }
    for (const Shared<State>& region : group.children) {
        if (hasChildOfKind(*region, StateKind::Final)) {
            return Error{phrase("in a group, {} could no longer finish {}; leave it out", quote(region->name),
                                quote(index.state(parent).name))};
        }
    }
    return std::nullopt;
}

/// Hands what refers to a group over to its children, while the group is still there.
class Succession {
public:
    Succession(const ChartIndex& index, StateIndex group) : m_index(index), m_group(group) {
        m_entered = isParallel() ? std::vector{group + 1} : index.initialStates(group);
    }

    const std::vector<StateIndex>& entered() const { return m_entered; }

    std::optional<Error> refusal() const {
        const State& group = m_index.state(m_group);
        const std::string name = quote(group.name);
        if (!(group.entry + group.exit + group.tick + group.leaveIf).empty() || group.data) {
            return Error{phrase("{} has code or data of its own, which would be lost; move or clear that "
                                "first",
                                name)};
        }
        if (!group.task.empty()) {
            return Error{phrase("{} has a task, which would be lost; move or clear that first", name)};
        }
        if (std::ranges::any_of(*m_index.chart().transitions,
                                [this](const Shared<Transition>& each) { return wouldPartARation(*each); })) {
            return Error{phrase("{} shares a cooldown or a 'once' with the other sources of a transition, "
                                "and its states would not; change that transition first",
                                name)};
        }
        if (group.children.size() > 1 && group.kind != m_index.state(m_index.tree().parent(m_group)).kind) {
            return Error{phrase("only one of {} and its parent is parallel, so its states would run "
                                "differently; change its kind first",
                                name)};
        }
        if (!std::ranges::all_of(*m_index.chart().transitions,
                                 [this](const Shared<Transition>& each) { return canHandOver(*each); })) {
            return Error{phrase("a transition needs {} as a whole, such as to time it or to wait until it "
                                "is done; change or delete that transition first",
                                name)};
        }
        const auto isInCode = [](const Place& place) { return place.offset.has_value(); };
        if (std::ranges::any_of(findUsages(m_index, Element::state(group.id)), isInCode)) {
            return Error{phrase("some code tests {}; find its usages, and change them first", name)};
        }
        return refuseAsNewLevel(m_index.state(m_index.tree().parent(m_group)), group);
    }

    Chart handedOver() const {
        Chart chart = m_index.chart();
        // A parent's interrupts come before its children's transitions, and its others after them.
        std::vector<Shared<Transition>> interrupts;
        std::vector<Shared<Transition>> others;
        std::vector<Shared<Transition>> fallbacks;
        for (Shared<Transition> transition : *m_index.chart().transitions) {
            if (names(transition->to) || names(transition->from) || names(transition->except)) {
                forgetRoute(chart.layout, transition->id);
                if (sparesGroup(*transition)) {
                    exceptOtherChildren(transition.edit());
                }
                replaceGroup(transition.edit().to, m_entered);
                replaceGroup(transition.edit().except, m_index.tree().children(m_group));
            }
            if (names(transition->from)) {
                Transition inherited = inheritedFrom(*transition);
                replaceGroup(transition.edit().from, {});
                if (!transition->from.empty()) {
                    inherited.id = randomId();
                    inherited.repeatedId.clear();
                }
                (inherited.first ? interrupts : fallbacks).emplace_back(std::move(inherited));
                if (transition->from.empty()) {
                    continue;
                }
            }
            others.push_back(std::move(transition));
        }
        others.insert(others.begin(), interrupts.begin(), interrupts.end());
        others.insert(others.end(), fallbacks.begin(), fallbacks.end());
        chart.transitions = std::move(others);
        return rewritten(chart, {.reference = std::bind_front(&Succession::startOrDefault, this)});
    }

private:
    bool isParallel() const { return m_index.state(m_group).kind == StateKind::Parallel; }
    bool isGroup(const std::string& reference) const { return m_index.resolveSource(reference) == m_group; }
    bool names(const References& references) const {
        return std::ranges::any_of(references, std::bind_front(&Succession::isGroup, this));
    }

    /// What the children inherit becomes a transition of its own.
    bool wouldPartARation(const Transition& transition) const {
        return transition.isRationed() && transition.from.size() > 1 && names(transition.from);
    }

    void replaceGroup(References& references, const std::vector<StateIndex>& heirs) const {
        if (std::erase_if(references, std::bind_front(&Succession::isGroup, this)) > 0) {
            for (const StateIndex heir : heirs) {
                references.push_back(m_index.tree().path(heir));
            }
        }
    }

    /// Whether it is a wildcard that is off while the group, its target, is active.
    bool sparesGroup(const Transition& transition) const {
        return isWildcard(transition) && !transition.reenter && names(transition.to) && !isParallel();
    }

    /// Its new target keeps it off in one child only.
    void exceptOtherChildren(Transition& wildcard) const {
        for (const StateIndex child : m_index.tree().children(m_group)) {
            if (m_entered != std::vector{child} && !names(wildcard.except) &&
                !isException(m_index, wildcard, child)) {
                wildcard.except.push_back(m_index.tree().path(child));
            }
        }
    }

    std::string startOrDefault(const std::string& reference, const State* owner) const {
        const StateTree& tree = m_index.tree();
        const bool meansGroup =
            owner && tree.findInside(reference, m_index.indexOf(owner->id)).unique() == m_group;
        return meansGroup && !m_entered.empty() ? tree.path(m_entered.front()) : reference;
    }

    /// The states that turn a wildcard off while they are active.
    std::vector<StateIndex> sparedBy(const Transition& transition) const {
        References references = transition.except;
        if (isWildcard(transition) && !transition.reenter) {
            references.insert(references.end(), transition.to.begin(), transition.to.end());
        }
        std::vector<StateIndex> spared(references.size());
        std::ranges::transform(references, spared.begin(),
                               [this](const std::string& reference) { return m_index.resolve(reference); });
        return spared;
    }

    Transition inheritedFrom(Transition transition) const {
        const std::vector<StateIndex> spared = sparedBy(transition);
        transition.from.clear();
        transition.except.clear();
        transition.internal = transition.reenter = false;
        for (const StateIndex child : m_index.tree().children(m_group)) {
            const StateKind kind = m_index.state(child).kind;
            const bool canBeLeft = kind == StateKind::Ordinary || kind == StateKind::Parallel;
            // Regions are active together, so one stands for all.
            const bool isCovered = isParallel() && !transition.from.empty();
            if (canBeLeft && !isCovered && std::ranges::find(spared, child) == spared.end()) {
                transition.from.push_back(m_index.tree().path(child));
            }
        }
        return transition;
    }

    bool canHandOver(const Transition& transition) const {
        const bool leaves = names(transition.from);
        const auto waitsForGroup = [&](const std::string& event) {
            return event.starts_with(doneEventPrefix) ? isGroup(event.substr(doneEventPrefix.size()))
                                                      : leaves && event == ownDoneEventName;
        };
        if (std::ranges::any_of(transition.on, waitsForGroup) ||
            (names(transition.to) && m_entered.empty())) {
            return false;
        }
        // A fork is off only while all its targets are active, which no exception can say.
        if (sparesGroup(transition) && transition.to.size() > 1) {
            return false;
        }
        if (!leaves) {
            return true;
        }
        const StateTree& tree = m_index.tree();
        const auto isChild = [&](StateIndex state) {
            return state > rootState && tree.parent(state) == m_group && !isParallel();
        };
        const auto isChildOrOutside = [&](StateIndex state) {
            return isChild(state) || !tree.isAtOrInside(state, m_group);
        };
        const auto namesChild = [&](const std::string& name) { return isChild(m_index.resolve(name)); };
        return transition.after.empty() && !inheritedFrom(transition).from.empty() &&
               std::ranges::all_of(transition.except, namesChild) &&
               std::ranges::all_of(sparedBy(transition), isChildOrOutside);
    }

    const ChartIndex& m_index;
    StateIndex m_group;
    std::vector<StateIndex> m_entered;
};

/// `chart` has the states of `index`. Children whose names are taken outside get free ones.
void liftChildren(Chart& chart, const ChartIndex& index, StateIndex group) {
    std::vector<Shared<State>>& siblings = editState(chart, index, index.tree().parent(group)).children;
    const auto isGroup = [&](const Shared<State>& state) { return state->id == index.state(group).id; };
    const auto place = siblings.erase(std::ranges::find_if(siblings, isGroup));
    std::unordered_set<std::string> outside;
    for (const Shared<State>& sibling : siblings) {
        outside.insert(sibling->name);
    }
    std::vector<Shared<State>> children = index.state(group).children;
    for (Shared<State>& child : children) {
        if (const std::string wanted = child->name; outside.contains(wanted)) {
            std::string& name = child.edit().name;
            for (int number = 2; outside.contains(name) || index.tree().atPath(name, group) != noState;
                 ++number) {
                name = fmt::format("{} {}", wanted, number);
            }
            outside.insert(name);
        }
    }
    siblings.insert(place, children.begin(), children.end());
}

} // namespace

Result<Chart> groupStates(const ChartIndex& index, const std::vector<StateIndex>& members, State group) {
    const StateTree& tree = index.tree();
    const StateIndex parent = members.empty() ? noState : tree.parent(members.front());
    const auto isSibling = [&](StateIndex member) { return tree.parent(member) == parent; };
    if (parent == noState || !std::ranges::all_of(members, isSibling)) {
        return Error{phrase("only states with the same parent can be grouped; select some that have")};
    }
    const Id& parentId = index.state(parent).id;
    group.name = freeStateName(index, parentId, group.name);
    group.kind = index.state(parent).kind;
    for (const StateIndex member : members) {
        group.children.emplace_back(index.state(member));
    }
    for (const auto& refusal :
         {refuseAsChild(index, parent, group), refuseAsNewLevel(index.state(parent), group),
          refuseAsRegions(index, parent, group)}) {
        if (refusal) {
            return *refusal;
        }
    }

    const std::vector<Id> memberIds = idsOfStates(index, members);
    const std::unordered_set<Id> grouped(memberIds.begin(), memberIds.end());
    const auto isGrouped = [&](const Shared<State>& state) { return grouped.contains(state->id); };
    Chart chart = index.chart();
    std::vector<Shared<State>>& siblings = editState(chart, index, parent).children;
    *std::ranges::find_if(siblings, isGrouped) = group;
    std::erase_if(siblings, isGrouped);
    chart = withReferencesKept(index, chart);

    const std::vector<Id> start = idsOfStates(index, index.initialStates(parent));
    if (start.size() == 1 && grouped.contains(start.front()) && group.kind != StateKind::Parallel) {
        return startingIn(startingIn(chart, group.id, start), parentId, {group.id});
    }
    return startingIn(chart, parentId, start);
}

Result<Chart> ungroupState(const ChartIndex& index, const Id& id) {
    const StateIndex group = index.indexOf(id);
    if (group <= rootState || index.tree().isLeaf(group)) {
        return Error{phrase("only a state that holds others can be ungrouped")};
    }
    const Succession succession(index, group);
    if (const std::optional<Error> refusal = succession.refusal()) {
        return *refusal;
    }
    const ChartIndex handedOver(succession.handedOver());
    Chart chart = handedOver.chart();
    liftChildren(chart, handedOver, group);
    chart.layout.erase(id);
    dropPagePlacements(chart.layout, [&](const Id&, const Id& page) { return page == id; });

    const StateIndex parent = index.tree().parent(group);
    std::vector<StateIndex> start = index.initialStates(parent);
    if (std::erase(start, group) > 0) {
        start.insert(start.end(), succession.entered().begin(), succession.entered().end());
    }
    return startingIn(withReferencesKept(handedOver, chart), index.state(parent).id,
                      idsOfStates(index, start));
}

} // namespace statewick::inline charts
