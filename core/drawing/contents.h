#pragma once

#include "core/drawing/drawing.h"
#include "core/drawing/folding.h"

namespace statewick::inline drawings {

/// Gives cards and labels their text and size.
class Contents {
public:
    explicit Contents(const ChartIndex& index) : m_index(index) {}

    /// Every card and label, each still at (0, 0), and rows placed inside their cards.
    Drawing measure(const Folding& folding);
    /// Wraps the code and rows of a card to suit its width, which changes its header but not its box.
    void wrapCard(Drawing& drawing, StateIndex state, int cardWidth) const;

private:
    struct Row {
        int transition;
        std::size_t source;
    };

    void fillCard(Drawing& drawing, StateIndex state, int textWidth) const;

    const ChartIndex& m_index;
    std::unordered_map<StateIndex, std::vector<Row>> m_rows;
};

/// The size of a state's card if it has no rows, and few lines meet it.
Size sizeOfCard(const State& state);

/// A sticky note at (0, 0).
NoteShape measureNote(const ChartIndex& index, const Id& id, const Placement& placement);

} // namespace statewick::inline drawings
