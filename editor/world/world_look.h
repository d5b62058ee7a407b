#pragma once

#include "core/world/census.h"

#include <QIcon>
#include <QImage>

namespace statewick {

/// A census as it is drawn: each template has a shape, each state a colour, and agents on one cell make room
/// for each other.
class WorldLook {
public:
    /// An agent's place among those on its cell.
    struct Seat {
        int position = 0;
        int crowd = 1;
        /// Whether the cells to the left and the right are empty.
        bool hasElbowRoom = false;
    };

    void show(Census census);
    const Census& census() const { return m_census; }
    Seat seatOf(int member) const { return m_seats[member]; }

    /// With no state, the colour of the template itself.
    QColor colourOf(int kind, StateIndex state) const;
    /// Empty for no state.
    QString stateNameOf(int kind, StateIndex state) const;
    /// Those that an agent can rest in.
    std::vector<StateIndex> restingStatesOf(int kind) const;

    const QImage& tokenOf(int kind, StateIndex state, int diameter, qreal pixelRatio) const;
    QIcon iconOf(int kind, StateIndex state) const;

private:
    void chooseColours();
    void seatCrowds();

    Census m_census;
    std::vector<Seat> m_seats;
    /// By kind and state. The root's is that of the kind.
    std::vector<std::vector<QColor>> m_colours;
    /// By shape, colour and size in pixels. Thousands of agents are a few pictures, copied.
    mutable std::map<std::tuple<int, QRgb, int>, QImage> m_tokens;
};

} // namespace statewick
