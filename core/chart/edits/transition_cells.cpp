#include "core/chart/edits/transition_cells.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/chart/edits/placement_edits.h"
#include "core/chart/edits/transition_edits.h"
#include "core/chart/label.h"
#include "core/runtime/definition/value.h"

#include <algorithm>
#include <functional>

namespace statewick::inline charts {
namespace {

constexpr std::string_view exceptWord = "except ";
constexpr std::string_view popWord = "pop";
constexpr std::string_view resumeWord = "resume";

bool leavesByWildcard(const Transition& transition) {
    return transition.from.size() == 1 && wildcardScope(transition.from.front());
}

std::string shortestOrAsWritten(const ChartIndex& index, std::string_view reference) {
    const StateIndex state = index.resolve(reference);
    return state > rootState ? index.tree().shortestReference(state) : std::string(reference);
}

std::string fullPathOrAsTyped(const ChartIndex& index, std::string_view reference) {
    const StateIndex state = index.resolve(reference);
    return state > rootState ? index.tree().path(state) : std::string(reference);
}

References parseStateList(const ChartIndex& index, std::string_view text) {
    // One name needs no quotes, whatever it holds.
    const bool isOneName = index.resolve(trimmed(text)) > rootState;
    References states;
    for (const std::string& typed :
         isOneName ? References{std::string(trimmed(text))} : parseNameList(text, false)) {
        std::string path = fullPathOrAsTyped(index, typed);
        if (std::ranges::find(states, path) == states.end()) {
            states.push_back(std::move(path));
        }
    }
    return states;
}

std::string sourcesText(const ChartIndex& index, const Transition& transition) {
    if (!leavesByWildcard(transition)) {
        return stateListText(index, transition.from);
    }
    std::string text = wildcardFor(shortestOrAsWritten(index, *wildcardScope(transition.from.front())));
    if (!transition.except.empty()) {
        text += ' ' + std::string(exceptWord) + stateListText(index, transition.except);
    }
    return text;
}

void retypeSources(const ChartIndex& index, Transition& transition, std::string_view text) {
    const bool wasWildcard = leavesByWildcard(transition);
    // No name holds a star, so the first one ends a wildcard.
    const std::size_t end = std::min(text.find('*'), text.size() - 1) + 1;
    const std::optional<std::string_view> scope = wildcardScope(text.substr(0, end));
    const std::string_view rest = trimmed(text.substr(end));
    transition.except.clear();
    if (scope && (rest.empty() || rest.starts_with(exceptWord))) {
        transition.from = {wildcardFor(fullPathOrAsTyped(index, *scope))};
        transition.except = parseStateList(index, rest.substr(rest.empty() ? 0 : exceptWord.size()));
    } else {
        transition.from = parseStateList(index, text);
    }
    if (leavesByWildcard(transition) != wasWildcard) {
        transition.first = !wasWildcard;
        transition.reenter = false;
    }
}

void retypeEvent(Transition& transition, std::string_view text) {
    const Transition typed = withLabel({}, text);
    transition.on = typed.on;
    transition.after = typed.after;
    transition.repeats = typed.repeats;
    transition.cooldown = typed.cooldown;
    transition.once = typed.once;
    if (!typed.guard.empty()) {
        transition.guard = typed.guard;
    }
    if (!typed.action.empty()) {
        transition.action = typed.action;
    }
}

/// A state of that name has the word for itself.
bool canSayResume(const ChartIndex& index) {
    return index.tree().find(resumeWord).state == noState;
}

std::string targetsText(const ChartIndex& index, const Transition& transition) {
    std::string text = transition.to.empty() ? std::string(transition.pop ? popWord : "")
                                             : stateListText(index, transition.to);
    return transition.resume && canSayResume(index) ? text.append(", ").append(resumeWord) : text;
}

void retypeTargets(const ChartIndex& index, Transition& transition, std::string_view text) {
    const std::size_t comma = text.rfind(',');
    const bool saysResume = canSayResume(index) && comma != std::string_view::npos &&
                            trimmed(text.substr(comma + 1)) == resumeWord;
    text = saysResume ? trimmed(text.substr(0, comma)) : text;
    transition.pop = text == popWord && index.resolve(popWord) == noState;
    transition.to = transition.pop ? References() : parseStateList(index, text);
    transition.resume = canSayResume(index) ? saysResume : transition.resume && mayGoBack(index, transition);
}

} // namespace

std::optional<TransitionCell> cellOfKey(std::string_view key) {
    constexpr std::pair<std::string_view, TransitionCell> cells[] = {
        {"from", TransitionCell::From},      {"except", TransitionCell::From},
        {"on", TransitionCell::Event},       {"after", TransitionCell::Event},
        {"if", TransitionCell::Guard},       {"do", TransitionCell::Action},
        {"to", TransitionCell::To},          {"pop", TransitionCell::To},
        {"every", TransitionCell::Event},    {"once", TransitionCell::Event},
        {"cooldown", TransitionCell::Event}, {"resume", TransitionCell::To}};
    const auto* found = std::ranges::find(cells, key, &std::pair<std::string_view, TransitionCell>::first);
    return found == std::end(cells) ? std::nullopt : std::optional(found->second);
}

bool canBeLeft(const State& state) {
    return state.kind != StateKind::Final && !isHistory(state.kind);
}

std::string stateListText(const ChartIndex& index, const References& states) {
    std::vector<std::string> names;
    for (const std::string& reference : states) {
        const std::string name = shortestOrAsWritten(index, reference);
        const bool isPlain = name == trimmed(name) && name.find_first_of(",[]()\"'\n") == std::string::npos;
        names.push_back(isPlain ? name : toLiteral(name));
    }
    return join(names, ", ");
}

std::string cellText(const ChartIndex& index, const Transition& transition, TransitionCell cell) {
    switch (cell) {
    case TransitionCell::From:
        return sourcesText(index, transition);
    case TransitionCell::Event:
        return labelParts(transition).triggerWithLimit();
    case TransitionCell::Guard:
        return labelParts(transition).guard;
    case TransitionCell::Action:
        return labelParts(transition).action;
    case TransitionCell::To:
        break;
    }
    return targetsText(index, transition);
}

Result<Chart> withCellText(const ChartIndex& index, const Id& id, TransitionCell cell,
                           std::string_view text) {
    const Transition* old = index.findTransition(id);
    text = trimmed(text);
    // So that code which was not retyped keeps its line breaks.
    if (!old || text == trimmed(cellText(index, *old, cell))) {
        return index.chart();
    }
    Transition changed = *old;
    switch (cell) {
    case TransitionCell::From:
        retypeSources(index, changed, text);
        if (changed.from.empty()) {
            return Error{phrase("a transition needs a state to leave; type its name, or * for any state")};
        }
        break;
    case TransitionCell::Event:
        retypeEvent(changed, text);
        break;
    case TransitionCell::Guard:
        changed.guard = text;
        break;
    case TransitionCell::Action:
        changed.action = text;
        break;
    case TransitionCell::To:
        retypeTargets(index, changed, text);
        break;
    }
    if (leadsInward(index, changed) != leadsInward(index, *old)) {
        changed.internal = leadsInward(index, changed);
    }
    Chart chart = updateTransition(index, changed);
    if (changed.from != old->from || changed.to != old->to) {
        forgetRoute(chart.layout, id);
    }
    return chart;
}

Chart withTransitionsMoved(const Chart& chart, const std::unordered_set<Id>& ids, int position) {
    Chart result = chart;
    std::vector<Shared<Transition>>& transitions = result.transitions.edit();
    const auto gap = transitions.begin() + std::clamp(position, 0, static_cast<int>(transitions.size()));
    const auto moves = [&ids](const Shared<Transition>& transition) { return ids.contains(transition->id); };
    std::stable_partition(transitions.begin(), gap, std::not_fn(moves));
    std::stable_partition(gap, transitions.end(), moves);
    return result;
}

} // namespace statewick::inline charts
