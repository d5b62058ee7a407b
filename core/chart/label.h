#pragma once

#include "core/chart/chart.h"

namespace statewick {

/// The three parts of `event [guard] / action`, each without its punctuation. Any may be empty.
struct LabelParts {
    /// Events separated by commas, or `after` and a delay.
    std::string trigger;
    std::string guard;
    std::string action;
};

LabelParts labelParts(const Transition& transition);

/// The label as it is typed. Reading it back with withLabel() changes nothing.
std::string labelText(const Transition& transition);

/// The transition with the trigger, guard and action of a typed label. It takes any text: mistakes
/// end up in the part where they were typed, for the integrity check to flag.
Transition withLabel(Transition transition, std::string_view label);

/// A list of events as a label spells it, and back.
std::string eventListText(const std::vector<std::string>& events);
std::vector<std::string> parseEventList(std::string_view text);

} // namespace statewick
