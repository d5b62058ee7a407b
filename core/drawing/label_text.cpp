#include "core/drawing/label_text.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/chart/label.h"
#include "core/drawing/edge_lines.h"
#include "core/drawing/label_placing.h"
#include "core/drawing/metrics.h"
#include "core/runtime/definition/definition.h"

namespace statewick::inline drawings {
namespace {

constexpr int narrowestLabel = 36;
constexpr int otherWrapWidths[] = {125, 95, 70, 280};

/// Where the layout puts a label, unless it is there already or something else is.
std::optional<Rect> freePinnedArea(const ChartIndex& index, const Drawing& drawing, int transition) {
    const TransitionShape& shape = drawing.transitions[transition];
    const Connection& connection = drawing.connections[transition];
    const std::optional<Rect> area = preferredLabelBox(
        frameIn(index.tree(), drawing, transition), connection,
        index.chart().layout.find(placementIdOf(drawing, transition)), shape.reserved.size());
    if (!area || manhattanDistance(area->corner(), shape.reserved.corner()) <= 2) {
        return std::nullopt;
    }
    const Rect kept = area->grown(3);
    const auto isInTheWay = [&](int other) {
        return other != transition && !drawing.transitions[other].isRows;
    };
    const bool isFree =
        isClearOfStates(index.tree(), drawing, connection.home, kept) &&
        std::ranges::none_of(drawing.transitionsIn(kept), isInTheWay) &&
        std::ranges::none_of(drawing.notes, [&](const NoteShape& note) { return note.box.overlaps(kept); });
    return isFree ? area : std::nullopt;
}

/// A list of events, with the outcomes of a task in words. `@done` is one only if every source has a task.
std::string eventsInWords(const ChartIndex& index, const Transition& transition) {
    const auto hasTask = [&index](const std::string& source) {
        const StateIndex state = index.resolveSource(source);
        return state != noState && !index.state(state).task.empty();
    };
    std::vector<std::string> events;
    for (const std::string& event : transition.on) {
        if (event == ownDoneEventName && std::ranges::all_of(transition.from, hasTask)) {
            events.emplace_back(taskDoneWords);
        } else {
            events.push_back(event == failedEventName ? std::string(taskFailedWords)
                                                      : eventListText({event}));
        }
    }
    return join(events, ", ");
}

} // namespace

std::vector<TextSpan> wordsOf(const ChartIndex& index, const Transition& transition, bool isLastResort) {
    const LabelParts parts = labelParts(transition);
    std::vector<TextSpan> words;
    if (!parts.trigger.empty()) {
        words.push_back(
            {transition.on.empty() ? parts.trigger : eventsInWords(index, transition), TextStyle::Trigger});
    }
    if (!parts.guard.empty()) {
        words.push_back({'[' + parts.guard + ']', TextStyle::Guard});
    } else if (parts.trigger.empty() && transition.weight.empty()) {
        words.push_back({isLastResort ? "else" : "always", TextStyle::Keyword});
    }
    if (!parts.action.empty()) {
        words.push_back({"/ " + parts.action, TextStyle::Action});
    }
    const std::pair<bool, std::string> flags[] = {{!transition.weight.empty(), "weight " + transition.weight},
                                                  {transition.isRationed(), parts.limit},
                                                  {transition.first, phrase("interrupt")},
                                                  {transition.push, "push"},
                                                  {transition.resume, "resume"},
                                                  {transition.forget, "forget"},
                                                  {transition.force, "force"}};
    for (const auto& [isSet, word] : flags) {
        if (isSet) {
            words.push_back({word, TextStyle::Flag});
        }
    }
    return words;
}

LabelShape labelOf(const std::vector<TextSpan>& words, int priority, int width) {
    LabelShape label;
    label.priority = priority;
    const auto [side, above] = metrics::labelPadding;
    const TextBlock text = layOutText(words, width);
    const int left = priority > 0 ? side + metrics::priorityMarkWidth - 3
                                  : std::max(side, (narrowestLabel - text.size.width) / 2);
    label.text.add(text, {left, above});
    label.box = {0, 0, std::max(label.text.size.width + side, narrowestLabel),
                 std::max(label.text.size.height, metrics::smallLine + above) + above};
    return label;
}

std::vector<TextSpan> eventsIn(std::vector<TextSpan> words) {
    if (words.size() > 1) {
        words = {words.front(), {"…", TextStyle::Keyword}};
    }
    return words;
}

std::vector<Wrapping> wrappingsOf(const TransitionShape& shape) {
    const auto wrappedAt = [&](int width) {
        return Wrapping{width, labelOf(shape.words, shape.labels.front().priority, width).box.size()};
    };
    std::vector<Wrapping> wrappings{wrappedAt(metrics::labelTextWidth)};
    const Size usual = wrappings.front().size;
    for (const int width : otherWrapWidths) {
        const bool isWider = width > metrics::labelTextWidth;
        if (isWider ? usual.height < 2 * metrics::smallLine : width >= wrappings.back().size.width) {
            continue;
        }
        const Wrapping other = wrappedAt(width);
        const bool helps =
            isWider ? other.size.height < usual.height : other.size.width + 12 < wrappings.back().size.width;
        if (helps && wrapsWhole(shape.words, width)) {
            wrappings.push_back(other);
        }
    }
    return wrappings;
}

void shortenLabel(const ChartIndex& index, Drawing& drawing, int transition) {
    TransitionShape& shape = drawing.transitions[transition];
    if (shape.isRows || shape.isHidden) {
        return;
    }
    std::vector<TextSpan> events = eventsIn(shape.words);
    LabelShape label = labelOf(events, shape.labels.front().priority, shape.wrapWidth);
    if (!Rect::at({}, shape.labels.front().box.size()).contains(label.box)) {
        return;
    }
    const bool isReversed = readsBackward(drawing.connections[transition], shape);
    shape.words = std::move(events);
    shape.labels = {std::move(label)};
    shape.reserved = Rect::around(shape.reserved.centre(), sizeWithPills(shape));
    if (shape.isPinned) {
        shape.reserved = freePinnedArea(index, drawing, transition).value_or(shape.reserved);
    }
    putLabel(drawing.connections[transition], shape.reserved, isReversed, shape);
    linkPills(drawing.connections[transition], shape);
    drawing.measureTransition(transition);
}

} // namespace statewick::inline drawings
