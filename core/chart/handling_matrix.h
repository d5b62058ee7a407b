#pragma once

#include "core/chart/chart_index.h"

namespace statewick::inline charts {

/// Something that a state may react to.
struct MatrixColumn {
    enum class Kind : std::uint8_t { Event, Timer, Eventless };

    Kind kind = Kind::Event;
    std::string event = {};

    bool operator==(const MatrixColumn&) const = default;
};

/// A transition that a state would try.
struct MatrixHandler {
    enum class Origin : std::uint8_t { Own, Parent, Wildcard };

    /// Its position in the chart's list of transitions.
    int position = 0;
    Origin origin = Origin::Own;
    /// The state that it leaves, or a wildcard's scope.
    StateIndex source = noState;

    bool operator==(const MatrixHandler&) const = default;
};

/// Says which transitions of one file each state would try for each event, even if the chart has errors.
/// Cells are worked out on demand. It stays valid while only the chart's layout changes.
class HandlingMatrix {
public:
    /// `sharedEvents` are those that other files declare.
    HandlingMatrix(const ChartIndex& index, const std::vector<std::string>& sharedEvents);

    /// The declared events, then other events that transitions listen to, then a column for timers and one
    /// for eventless transitions if the chart has any.
    const std::vector<MatrixColumn>& columns() const { return m_columns; }

    /// One cell: the transitions in the order that they are tried, up to the first that is sure to be taken.
    /// Timers do not compete, so all of them are listed.
    std::vector<MatrixHandler> handlers(const ChartIndex& index, StateIndex state,
                                        const MatrixColumn& column) const;

private:
    struct Source {
        StateIndex state;
        int position;
        bool isWildcard;
    };

    void listColumns(const Chart& chart, const std::vector<std::string>& sharedEvents);

    std::vector<MatrixColumn> m_columns;
    /// Sorted by state, and then by position in the list.
    std::vector<Source> m_sources;
};

} // namespace statewick::inline charts
