#pragma once

#include "core/scenario/coverage.h"
#include "editor/debugger/run_control.h"
#include "editor/painting/overlays.h"

namespace statewick {

/// Follows a simulator, and says what the canvas should light.
class RunOverlayBuilder {
public:
    /// It must have a focus.
    RunOverlay build(const RunControl& simulator);
    void reset() {
        m_timerStarts.clear();
        m_place = {};
    }

private:
    struct TimerSpan {
        std::int64_t start;
        std::int64_t due;
    };

    /// By transition. A machine keeps only when a timer is due, so its start is worked out when it is first
    /// seen.
    std::unordered_map<int, TimerSpan> m_timerStarts;
    /// The row, and the moment in it, that was last shown.
    std::pair<std::uint64_t, Moment> m_place;
    std::uint64_t m_serial = 0;
};

/// What the canvas should mark as covered, or not.
std::unordered_map<Id, DebugMarks::Reach> reachOf(const Definition& definition, const Coverage& coverage);

} // namespace statewick
