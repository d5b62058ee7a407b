#include "core/chart/handling_matrix.h"

#include "core/chart/event_patterns.h"
#include "core/runtime/definition/candidate_order.h"

#include <algorithm>
#include <set>

namespace statewick::inline charts {
namespace {

/// `*` does not take the outcome of a task.
bool reactsTo(const Transition& transition, const MatrixColumn& column, bool isOutcome) {
    switch (column.kind) {
    case MatrixColumn::Kind::Timer:
        return !transition.after.empty();
    case MatrixColumn::Kind::Eventless:
        return transition.isEventless();
    case MatrixColumn::Kind::Event:
        break;
    }
    return std::ranges::any_of(transition.on, [&](const std::string& pattern) {
        return isOutcome ? pattern == column.event : takesEvent(pattern, column.event);
    });
}

/// An exception or a wildcard's target in another region can turn it off too, but that is not known here.
bool mayBePassedOver(const Transition& transition) {
    return !transition.guard.empty() || !transition.weight.empty() || transition.pop ||
           transition.isRationed();
}

bool isWildcardOffIn(const ChartIndex& index, const Transition& wildcard, StateIndex state) {
    const auto isActive = [&](const std::string& reference) {
        const StateIndex other = index.resolve(reference);
        return other != noState && index.tree().isAtOrInside(state, other);
    };
    const bool sparesItsTargets = !wildcard.reenter && !wildcard.to.empty();
    return std::ranges::any_of(wildcard.except, isActive) ||
           (sparesItsTargets && std::ranges::all_of(wildcard.to, isActive));
}

} // namespace

HandlingMatrix::HandlingMatrix(const ChartIndex& index, const std::vector<std::string>& sharedEvents) {
    int position = 0;
    for (const Shared<Transition>& transition : *index.chart().transitions) {
        for (const std::string& source : transition->from) {
            m_sources.push_back({index.resolveSource(source), position, wildcardScope(source).has_value()});
        }
        ++position;
    }
    std::ranges::stable_sort(m_sources, {}, &Source::state);
    listColumns(index.chart(), sharedEvents);
}

void HandlingMatrix::listColumns(const Chart& chart, const std::vector<std::string>& sharedEvents) {
    std::set<std::string, std::less<>> listed;
    const auto list = [&](const std::string& event) {
        if (listed.insert(event).second) {
            m_columns.push_back({MatrixColumn::Kind::Event, event});
        }
    };
    for (const Declaration& event : chart.declared(DeclarationKind::Event)) {
        list(event.name);
    }
    std::ranges::for_each(sharedEvents, list);

    const auto coversAListedEvent = [&listed](const std::string& pattern) {
        const auto part = listed.lower_bound(pattern + '.');
        return pattern == "*" ? !listed.empty() : part != listed.end() && takesEvent(pattern, *part);
    };
    bool hasTimer = false;
    bool hasEventless = false;
    for (const Shared<Transition>& transition : *chart.transitions) {
        hasTimer = hasTimer || !transition->after.empty();
        hasEventless = hasEventless || transition->isEventless();
        for (const std::string& pattern : transition->on) {
            if (!listed.contains(pattern) && !coversAListedEvent(pattern)) {
                list(pattern);
            }
        }
    }
    if (hasTimer) {
        m_columns.push_back({MatrixColumn::Kind::Timer});
    }
    if (hasEventless) {
        m_columns.push_back({MatrixColumn::Kind::Eventless});
    }
}

std::vector<MatrixHandler> HandlingMatrix::handlers(const ChartIndex& index, StateIndex state,
                                                    const MatrixColumn& column) const {
    const StateTree& tree = index.tree();
    const std::vector<Shared<Transition>>& transitions = *index.chart().transitions;
    const StateKind kind = index.state(state).kind;
    const bool endsTheMachine = kind == StateKind::Final && tree.parent(state) == rootState;
    if (endsTheMachine || isHistory(kind)) {
        return {};
    }
    const bool isOutcome = column.event == failedEventName ||
                           (column.event == ownDoneEventName && !index.state(state).task.empty());
    std::vector<MatrixHandler> tried;
    listCandidates(tree, state, tried, [&](StateIndex around, const auto& add) {
        for (auto next = std::ranges::lower_bound(m_sources, around, {}, &Source::state);
             next != m_sources.end() && next->state == around; ++next) {
            const Source& source = *next;
            const Transition& transition = *transitions[source.position];
            if (!reactsTo(transition, column, isOutcome) ||
                (source.isWildcard && isWildcardOffIn(index, transition, state))) {
                continue;
            }
            MatrixHandler handler{source.position, MatrixHandler::Origin::Wildcard, around};
            if (!source.isWildcard) {
                handler.origin = around == state ? MatrixHandler::Origin::Own : MatrixHandler::Origin::Parent;
            }
            add(handler, transition.first);
        }
    });
    if (isOutcome) {
        // Each source hears only of its own task, so it hides nothing from the others.
        std::set<StateIndex> settled;
        std::erase_if(tried, [&](const MatrixHandler& handler) {
            return mayBePassedOver(*transitions[handler.position]) ? settled.contains(handler.source)
                                                                   : !settled.insert(handler.source).second;
        });
        return tried;
    }
    const auto sure = std::ranges::find_if_not(
        tried, [&](const MatrixHandler& handler) { return mayBePassedOver(*transitions[handler.position]); });
    if (sure != tried.end() && column.kind != MatrixColumn::Kind::Timer) {
        tried.erase(sure + 1, tried.end());
    }
    return tried;
}

} // namespace statewick::inline charts
