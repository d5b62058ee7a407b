#pragma once

#include "core/drawing/drawing.h"
#include "editor/painting/overlays.h"

#include <optional>

namespace statewick {

/// Everything that changes how elements look, but not where they are.
struct Emphasis {
    std::unordered_set<Id> selected;
    Id hovered;
    /// What the pointer has rested on. It lags behind `hovered`, so that passing over a chart does not
    /// flicker.
    Id pointedAt;
    Id target;
    Badges badges;
    DebugMarks marks;
    std::optional<RunOverlay> run;
    double pulse = 0;
};

/// How an element looks apart from its shape.
struct Look {
    bool isSelected = false;
    bool isHovered = false;
    /// A state that the selected transition leaves.
    bool isTinted = false;
    /// A transition of a state that is selected or pointed at.
    bool isInFocus = false;
    /// What a drag would be dropped on.
    bool isTarget = false;
    std::optional<Badge::Level> badge;
    bool hasBreakpoint = false;
    std::optional<DebugMarks::Reach> reach;
    std::optional<DebugMarks::Heat> heat;

    bool isActive = false;
    bool isEnabled = false;
    bool isDimmed = false;
    /// The sources that a transition was just taken from.
    std::vector<Id> takenFrom;
    /// The sources of an enabled transition that it could not fire from, because they are not active.
    std::vector<Id> idleSources;
    /// Falls from 1 to 0 after a transition is taken.
    double pulse = 0;
    double timerProgress = 0;

    bool operator==(const Look&) const = default;
};

struct Looks {
    /// The look of every element that is not in `special`.
    Look usual;
    std::unordered_map<Id, Look> special;

    const Look& of(const Id& id) const {
        const auto found = special.find(id);
        return found == special.end() ? usual : found->second;
    }
};

/// `drawing` is that of `index`.
Looks looksOf(const ChartIndex& index, const Drawing& drawing, const Emphasis& emphasis);

} // namespace statewick
