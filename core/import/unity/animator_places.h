#pragma once

#include "core/import/model/foreign_machine.h"

#include <map>

namespace statewick::importing {

/// Carries the places of states over from Unity's Animator window.
class AnimatorPlaces {
public:
    /// `position` is Unity's `{x, y, z}`, or null.
    void add(StateNumber state, const Json& position);
    void applyTo(ForeignMachine& machine) const;

private:
    std::map<StateNumber, std::pair<double, double>> m_corners;
};

} // namespace statewick::importing
