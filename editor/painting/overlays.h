#pragma once

#include "core/chart/ids.h"

#include <QString>

#include <cstdint>
#include <unordered_map>
#include <unordered_set>
#include <vector>

// What the canvas shows on top of a chart.
namespace statewick {

/// The problems of one state or transition.
struct Badge {
    enum class Level { Hint, Warning, Error };

    Level level = Level::Hint;
    /// Plain text, for the tooltip.
    QString text;

    bool operator==(const Badge&) const = default;
};

using Badges = std::unordered_map<Id, Badge>;

/// A moment of a running machine.
struct RunOverlay {
    struct Taken {
        Id transition;
        /// The source that it was taken from, since a transition can have several.
        Id source;
    };

    std::unordered_set<Id> activeStates;
    std::vector<Taken> taken;
    /// The transitions that could fire.
    std::unordered_set<Id> enabled;
    /// From 0 to 1, for each transition whose timer is running.
    std::unordered_map<Id, double> timerProgress;
    /// A new value makes what was taken pulse.
    std::uint64_t serial = 0;
    /// Whether a click edits the chart, as while designing, in place of sending an event.
    bool allowsEditing = false;
};

/// What the debugger and the tests mark, whether or not a machine runs.
struct DebugMarks {
    /// How far the scenarios cover an element. Partly: a transition taken from only some of its sources.
    enum class Reach : std::uint8_t { Covered, Partly, Missed };

    /// How much of many runs went to an element.
    struct Heat {
        /// From 0 to 1.
        double level = 0;
        QString text;

        bool operator==(const Heat&) const = default;
    };

    std::unordered_set<Id> breakpoints;
    std::unordered_map<Id, Reach> coverage;
    std::unordered_map<Id, Heat> heat = {};
};

} // namespace statewick
