#pragma once

#include "core/runtime/definition/definition.h"

namespace statewick::inline analysis {

/// What one chart's game calls and inputs are in another, going by their names.
struct Partnership {
    /// The other's event for a command or a task.
    struct Event {
        int index = -1;
        /// For each of its params, the position of the argument, or -1 for the param's own value.
        std::vector<int> arguments = {};
    };
    struct Input {
        int own;
        int other;
    };

    // These two go by the own chart's game calls.
    std::vector<Event> events;
    /// The other's variable, constant or named guard for a query.
    std::vector<std::optional<Node>> answers;
    std::vector<Input> inputs;
    /// A message for each pair of names that do not fit together. Those stay apart.
    std::vector<std::string> mismatches;

    bool hasPartner(int function) const { return events[function].index >= 0 || answers[function]; }
};

/// `other` may be null.
Partnership partnershipOf(const Definition& own, const Definition* other);

/// The params of the event that a command is, in their declared order and types.
void arrangeArguments(const Partnership::Event& event, const Definition& other,
                      std::span<const Value> arguments, std::vector<Value>& params);

} // namespace statewick::inline analysis
