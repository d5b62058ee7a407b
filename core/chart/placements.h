#pragma once

#include "core/base/json.h"
#include "core/chart/ids.h"
#include "core/chart/shared.h"

#include <array>
#include <map>
#include <optional>

namespace statewick::inline charts {

/// A point that one line of a transition passes through. `along` and `across` are as in Placement.
struct Bend {
    /// The line is the one between the label and this state.
    Id state;
    bool isArrow = false;
    int along = 0;
    int across = 0;

    bool operator==(const Bend&) const = default;
};

/// Where one element is drawn. What is absent is left to auto layout.
struct Placement {
    /// A state's corner, relative to its parent's.
    std::optional<int> x;
    std::optional<int> y;
    /// The least size of a state, which grows to fit what it holds. A label's text wraps at its `width`.
    std::optional<int> width;
    std::optional<int> height;
    /// A label's centre, relative to the midpoint of its transition's ends: toward the target, and to the
    /// right of that. So a label follows its states wherever they go. Without them, it goes on its route.
    std::optional<int> along;
    std::optional<int> across;
    /// The bends of any one line are in order from the label to the state.
    std::vector<Bend> bends;
    /// The name of a colour. One that the theme does not know is drawn as none.
    std::string colour;
    bool isCollapsed = false;
    bool hidesCode = false;
    /// If it has a text, the entry is a sticky note, placed by `x`, `y`, `width` and `height`.
    std::optional<std::string> noteText;
    /// The state that a note's `x` and `y` are relative to. Empty for the root.
    Id noteParent;
    /// Keys that this version does not know, kept for saving.
    Json::Object unknown;

    bool operator==(const Placement&) const = default;
};

Placement placementFromJson(const Json& object);
Json toJson(const Placement& placement);

/// The file's `layout` table. Kept in buckets, so that an undo step that moves one box copies one bucket.
class Placements {
public:
    const Placement* find(const Id& id) const;
    void set(const Id& id, Placement placement);
    void erase(const Id& id);

    bool empty() const;
    /// Every id that has a placement, sorted.
    std::vector<Id> ids() const;
    /// The ids of the sticky notes, sorted.
    std::vector<Id> noteIds() const;
    /// The ids that are placed differently, or in only one of the two.
    std::vector<Id> differences(const Placements& other) const;

    bool operator==(const Placements&) const = default;

private:
    using Bucket = std::map<Id, Placement>;
    static constexpr std::size_t bucketCount = 128;
    static std::size_t bucketOf(const Id& id) { return std::hash<Id>()(id) % bucketCount; }

    Shared<std::array<Shared<Bucket>, bucketCount>> m_buckets;
};

} // namespace statewick::inline charts
