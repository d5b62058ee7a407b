#pragma once

#include "core/scenario/input.h"

namespace statewick::inline analysis {

/// A hook or a listener as a scenario spells it: `on enter Alive/Patrol`, `on cancel walkTo` or `on log`.
std::string callbackName(std::string_view kind, std::string_view subject = {});

/// The inputs that wait for a coming callback: one of the chart's game calls, a hook or a listener.
class WaitingInputs {
public:
    /// Returns why the input cannot wait, if it cannot.
    std::optional<std::string> add(Input input, const Program& program);
    /// Counts one call, and gives up those that waited for it, in the order in which they came.
    std::vector<Input> takeFor(std::string_view call);
    /// Each counts its calls from now on.
    const std::vector<Input>& all() const { return m_inputs; }
    bool awaitsAHook() const;

private:
    std::vector<Input> m_inputs;
};

/// "the game sends animDone from wolf", for the log.
std::string describeActOfGame(const Input& input, const Program& program);

} // namespace statewick::inline analysis
