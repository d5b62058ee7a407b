#pragma once

#include "core/world/census.h"

#include <QIcon>
#include <QImage>

namespace statewick {

/// How a world's agents are drawn: a shape for each template, a colour for each state, a spot in each cell.
class WorldLook {
public:
    /// An agent's place among those on its cell.
    struct Seat {
        int position = 0;
        int crowd = 1;
        /// Whether the cells to the left and the right are empty.
        bool hasEmptyNeighbours = false;
    };

    void show(Census census);
    const Census& census() const { return m_census; }
    Seat seatOf(int member) const { return m_seats[member]; }

    /// With no state, the colour of the template itself.
    QColor colourOf(int kind, StateIndex state) const;
    /// Empty for no state.
    QString stateNameOf(int kind, StateIndex state) const;
    /// The leaves of a template that an agent can be in between steps.
    std::vector<StateIndex> restingStatesOf(int kind) const;

    const QImage& tokenOf(int kind, StateIndex state, int diameter, qreal pixelRatio) const;
    QIcon iconOf(int kind, StateIndex state) const;

private:
    void chooseColours();
    void seatCrowds();

    Census m_census;
    std::vector<Seat> m_seats;
    /// By template and state. The entry for the root is the template's own colour.
    std::vector<std::vector<QColor>> m_colours;
    /// Cached pictures by shape, colour and size in pixels, since thousands of agents share a few.
    mutable std::map<std::tuple<int, QRgb, int>, QImage> m_tokens;
};

} // namespace statewick
