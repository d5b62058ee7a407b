#pragma once

#include "core/import/model/foreign_machine.h"
#include "core/import/unity/unity_objects.h"

namespace statewick::importing {

/// The number under a key of a Unity object; 0 if there is none.
double unityNumber(const Json& fields, std::string_view key);

/// A controller's parameters, and what its transitions ask of them.
class AnimatorConditions {
public:
    /// Declares the triggers as events, and the other parameters as inputs.
    AnimatorConditions(const UnityObject& controller, ForeignMachine& machine);

    /// Gives `transition` its event and its guard. `clock` is the query that stands for the layer's exit
    /// times. A transition of an Entry or an Exit waits for nothing, and has no `clock`.
    void apply(const UnityObject& source, const std::string& clock, ForeignTransition& transition) const;

private:
    enum class Kind : std::uint8_t { Float, Int, Bool, Trigger };

    ForeignCode testOf(const Json& condition, Kind kind) const;

    std::unordered_map<std::string, Kind> m_kinds;
};

} // namespace statewick::importing
