#pragma once

#include "core/scenario/coverage.h"
#include "editor/debugger/run_control.h"
#include "editor/painting/overlays.h"

namespace statewick {

/// Works out what the canvas highlights in a run: active states, transitions and the progress of timers.
class RunOverlayBuilder {
public:
    /// `simulator.focus()` must not be null.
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

    /// By transition. A machine keeps only when a timer is due, so the start is worked out on first sight.
    std::unordered_map<int, TimerSpan> m_timerStarts;
    /// The row, and the moment in it, that was last shown.
    std::pair<std::uint64_t, Moment> m_place;
    std::uint64_t m_serial = 0;
};

/// What the canvas should mark as covered, or not.
std::unordered_map<Id, DebugMarks::Reach> reachOf(const Definition& definition, const Coverage& coverage);

} // namespace statewick
