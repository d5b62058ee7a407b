#include "core/import/unity/animator_places.h"

#include "core/import/unity/animator_conditions.h"

#include <algorithm>
#include <cmath>

namespace statewick::importing {

void AnimatorPlaces::add(StateNumber state, const Json& position) {
    constexpr double farthest = 1e5;
    if (position.isObject()) {
        m_corners[state] = {std::clamp(unityNumber(position, "x"), -farthest, farthest),
                            std::clamp(unityNumber(position, "y"), -farthest, farthest)};
    }
}

void AnimatorPlaces::applyTo(ForeignMachine& machine) const {
    // Unity draws no labels, so its states stand too close for ours.
    constexpr double spreadAcross = 1.7;
    constexpr double spreadDown = 2.2;
    constexpr int margin = 60;
    const std::vector<std::vector<StateNumber>> children = machine.children();
    for (const std::vector<StateNumber>& siblings : children) {
        double left = HUGE_VAL;
        double top = HUGE_VAL;
        for (const StateNumber state : siblings) {
            if (const auto corner = m_corners.find(state); corner != m_corners.end()) {
                left = std::min(left, corner->second.first);
                top = std::min(top, corner->second.second);
            }
        }
        for (const StateNumber state : siblings) {
            if (const auto corner = m_corners.find(state); corner != m_corners.end()) {
                Placement& placement = machine.states[state].placement.emplace();
                placement.x = margin + static_cast<int>((corner->second.first - left) * spreadAcross);
                placement.y = margin + static_cast<int>((corner->second.second - top) * spreadDown);
                // In Unity too a sub-machine is one box, which opens as a page.
                placement.isCollapsed = !children[state].empty();
            }
        }
    }
}

} // namespace statewick::importing
