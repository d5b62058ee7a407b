#include "core/compare/layout_merge.h"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <unordered_set>

namespace statewick::inline comparing {
namespace {

/// Nothing if it is no state there.
std::optional<Id> parentIdIn(const ChartIndex& index, const Id& id) {
    const StateIndex state = index.indexOf(id);
    return state > rootState ? std::optional(index.state(index.tree().parent(state)).id) : std::nullopt;
}

bool hasElement(const ChartIndex& index, const Id& id) {
    const Placement* placement = index.chart().layout.find(id);
    return index.findState(id) || index.findTransition(id) || (placement && placement->noteText);
}

class LayoutMerger {
public:
    LayoutMerger(const Chart& merged, const ChartIndex& base, const ChartIndex& ours,
                 const ChartIndex& theirs)
        : m_merged(merged), m_result(merged), m_versions{&base, &ours, &theirs} {}

    Chart merge() {
        for (const ChartIndex* version : m_versions) {
            for (const Id& id : version->chart().layout.ids()) {
                place(id);
            }
        }
        separateNewStates();
        const auto unknownOf = [this](int version) { return m_versions[version]->chart().unknownLayout; };
        m_result.unknownLayout = unknownOf(unknownOf(1) == unknownOf(0) ? 2 : 1);
        return std::move(m_result);
    }

private:
    void place(const Id& id) {
        const bool isElement = std::ranges::any_of(
            m_versions, [&id](const ChartIndex* version) { return hasElement(*version, id); });
        if (!m_placed.insert(id).second || (isElement && !hasElement(m_merged, id))) {
            return;
        }
        // A side that has deleted the element says nothing of its place.
        std::array<Placement, 3> placements;
        for (std::size_t version = 0; version < placements.size(); ++version) {
            const Placement* found = m_versions[version]->chart().layout.find(id);
            placements[version] = found                                                ? *found
                                  : isElement && !hasElement(*m_versions[version], id) ? placements[0]
                                                                                       : Placement();
        }
        Placement merged;
        const auto take = [&](auto... fields) {
            const bool isOursUnchanged = ((placements[1].*fields == placements[0].*fields) && ...);
            ((merged.*fields = placements[isOursUnchanged ? 2 : 1].*fields), ...);
        };
        take(&Placement::x, &Placement::y, &Placement::noteParent);
        take(&Placement::width, &Placement::height);
        take(&Placement::along, &Placement::across, &Placement::bends);
        take(&Placement::colour);
        take(&Placement::isCollapsed);
        take(&Placement::hidesCode);
        take(&Placement::unknown);
        // A corner is relative to the parent, so it comes from a side that has the same parent.
        const std::optional<Id> parent = parentIdIn(m_merged, id);
        for (const int side : {1, 2}) {
            if (parent && parentIdIn(*m_versions[side], id) == parent &&
                parentIdIn(*m_versions[3 - side], id) != parent) {
                merged.x = placements[side].x;
                merged.y = placements[side].y;
            }
        }
        if (const Placement* note = m_merged.chart().layout.find(id)) {
            merged.noteText = note->noteText;
            merged.noteParent = m_merged.findState(merged.noteParent) ? merged.noteParent : Id();
        }
        if (merged != Placement()) {
            m_result.layout.set(id, std::move(merged));
        }
    }

    /// Both may have drawn a new state in the same free spot. Without a corner, theirs is placed afresh.
    void separateNewStates() {
        constexpr int cardWidth = 120;
        constexpr int cardHeight = 56;
        std::array<std::multimap<Id, Id>, 3> added;
        for (StateIndex state = rootState + 1; state < m_merged.tree().size(); ++state) {
            const Id& id = m_merged.state(state).id;
            const Placement* placement = m_result.layout.find(id);
            for (const int side : {1, 2}) {
                if (placement && placement->x && placement->y && !m_versions[0]->findState(id) &&
                    !m_versions[3 - side]->findState(id)) {
                    added[side].emplace(*parentIdIn(m_merged, id), id);
                }
            }
        }
        for (const auto& [parent, id] : added[2]) {
            Placement theirs = *m_result.layout.find(id);
            const auto [first, last] = added[1].equal_range(parent);
            const auto overlaps = [&](const auto& sibling) {
                const Placement& ours = *m_result.layout.find(sibling.second);
                return std::abs(*ours.x - *theirs.x) < cardWidth &&
                       std::abs(*ours.y - *theirs.y) < cardHeight;
            };
            if (std::any_of(first, last, overlaps)) {
                theirs.x = theirs.y = std::nullopt;
                theirs == Placement() ? m_result.layout.erase(id) : m_result.layout.set(id, theirs);
            }
        }
    }

    ChartIndex m_merged;
    Chart m_result;
    /// The base, ours and theirs.
    std::array<const ChartIndex*, 3> m_versions;
    std::unordered_set<Id> m_placed;
};

} // namespace

Chart withMergedLayout(const Chart& merged, const ChartIndex& base, const ChartIndex& ours,
                       const ChartIndex& theirs) {
    return LayoutMerger(merged, base, ours, theirs).merge();
}

} // namespace statewick::inline comparing
