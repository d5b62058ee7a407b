#include "core/chart/edits/competitors.h"

#include "core/base/text.h"
#include "core/chart/edits/transition_edits.h"
#include "core/chart/event_patterns.h"

#include <algorithm>

namespace statewick::inline charts {
namespace {

bool hasADelay(const Transition& transition) {
    return !trimmed(transition.after).empty();
}

bool isAboutFinishing(const std::string& event) {
    return event == ownDoneEventName || event.starts_with(doneEventPrefix) ||
           coversEvent(event, doneEventPrefix);
}

bool mayMatchOneEvent(const std::string& first, const std::string& second) {
    // One state's done event has several spellings.
    return patternsOverlap(first, second) || (isAboutFinishing(first) && isAboutFinishing(second));
}

} // namespace

bool shareATrigger(const Transition& first, const Transition& second) {
    if (hasADelay(first) || hasADelay(second)) {
        return hasADelay(first) && hasADelay(second);
    }
    const auto isShared = [&](const std::string& mine) {
        return std::ranges::any_of(second.on,
                                   [&](const std::string& theirs) { return mayMatchOneEvent(mine, theirs); });
    };
    return (first.on.empty() && second.on.empty()) || std::ranges::any_of(first.on, isShared);
}

bool orderMayDecide(const Transition& first, const Transition& second) {
    // Timers that are due together fire in the order of the list, interrupts or not.
    return (first.first == second.first || hasADelay(first)) && shareATrigger(first, second);
}

std::vector<int> competingPositions(const ChartIndex& index, const Id& transition) {
    const std::vector<Shared<Transition>>& all = *index.chart().transitions;
    const int own = index.positionOf(transition);
    std::vector<int> positions = positionsSharingASource(index, transition);
    std::erase_if(positions, [&](int position) {
        return position != own && !orderMayDecide(*all[own], *all[position]);
    });
    return positions;
}

Competitors competitorsOf(const ChartIndex& index, const Id& transition) {
    const int own = index.positionOf(transition);
    Competitors competitors;
    for (const int position : competingPositions(index, transition)) {
        if (position == own) {
            continue;
        }
        if (position > own) {
            competitors.later = position;
            break;
        }
        competitors.earlier = position;
    }
    return competitors;
}

} // namespace statewick::inline charts
