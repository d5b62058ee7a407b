#pragma once

#include "core/scenario/input.h"

namespace statewick::inline analysis {

/// The inputs that wait for a coming call of a command or start of a task.
class WaitingInputs {
public:
    /// Returns why the input cannot wait, if it cannot.
    std::optional<std::string> add(Input input, const Program& program);
    /// Counts one call, and gives up those that waited for it, in the order in which they came.
    std::vector<Input> takeFor(std::string_view call);
    /// Each counts its calls from now on.
    const std::vector<Input>& all() const { return m_inputs; }

private:
    std::vector<Input> m_inputs;
};

/// "the game sends animDone from wolf", for the log.
std::string describeActOfGame(const Input& input, const Program& program);

} // namespace statewick::inline analysis
