#pragma once

#include "core/chart/chart.h"
#include "core/expr/syntax.h"

namespace statewick::inline charts {

/// The parts of `event, once [guard] / action`, each without its punctuation. Any may be empty.
struct LabelParts {
    /// Events separated by commas, or `after` or `every` and a delay.
    std::string trigger;
    std::string guard;
    std::string action;
    /// `once`, or `cooldown` and its length.
    std::string limit = {};

    /// All that comes before the guard.
    std::string triggerWithLimit() const;
};

LabelParts labelParts(const Transition& transition);
/// Lines are joined with `;` where that means the same, and else with a space.
std::string onOneLine(const std::string& code, CodeKind kind);

/// The label as it is typed. Reading it back with withLabel() changes nothing.
std::string labelText(const Transition& transition);

/// The transition with the trigger, limit, guard and action of a typed label. It takes any text: mistakes
/// end up in the part where they were typed, for the integrity check to flag.
Transition withLabel(Transition transition, std::string_view label);

/// Where the parts of a typed label are, with the blanks around them.
struct LabelSpans {
    Span trigger;
    std::optional<Span> guard = {};
    std::optional<Span> action = {};
};

LabelSpans labelSpans(std::string_view label);

/// The parts of what comes before the guard, whose last items may be `once`, or `cooldown` and its length.
struct TriggerSpans {
    /// The events or the timer. It starts at 0.
    Span cause;
    std::optional<Span> cooldown = {};
    bool isOnce = false;
};

TriggerSpans triggerSpans(std::string_view trigger);
/// The span of the delay in a trigger that starts with `after` or `every`.
std::optional<Span> delaySpan(std::string_view trigger);
/// The span of each item in a list of events with commas. There is at least one.
std::vector<Span> eventSpans(std::string_view text);

/// Whether a trigger is one of the words that the canvas shows on an edge with no event.
bool meansNoEvent(std::string_view trigger);
/// Whether a delay is a number with no unit, and so counts milliseconds.
bool lacksUnit(std::string_view delay);

/// How the canvas shows the outcomes of a task. Typed in a label, they mean `@done` and `@failed`.
inline constexpr std::string_view taskDoneWords = "task done";
inline constexpr std::string_view taskFailedWords = "task failed";

/// A list of events as a label spells it, and back.
std::string eventListText(const std::vector<std::string>& events);
/// With `mayListParams`, `hit(damage)` means `hit`, for that is how an event with params is shown.
std::vector<std::string> parseNameList(std::string_view text, bool mayListParams);
inline std::vector<std::string> parseEventList(std::string_view text) {
    return parseNameList(text, true);
}

} // namespace statewick::inline charts
