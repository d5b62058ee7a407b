#pragma once

#include "core/debug/journal.h"

namespace statewick::inline analysis {

/// A stretch of a run laid out along one axis, from 0 to 1. Time takes room, and so does each row, since many
/// events may fall on one instant.
struct Timeline {
    struct Bar {
        double from;
        double to;
    };

    struct StateLane {
        StateIndex state;
        std::vector<Bar> bars;
    };

    struct Sample {
        double place;
        double value;
    };

    struct VariableLane {
        int variable;
        double least = 0;
        double most = 0;
        /// One for each change. A value holds until the next.
        std::vector<Sample> samples = {};
    };

    /// The position in the journal of the first row shown.
    std::size_t firstRow = 0;
    /// Where each row lies on the axis.
    std::vector<double> places = {};
    /// The states that are active at some point, in document order.
    std::vector<StateLane> states = {};
    /// The numeric variables.
    std::vector<VariableLane> variables = {};

    /// The position in the journal of the last row at or before a place. There must be a row.
    std::size_t rowAt(double place) const;
};

/// Indices are into `definition`, and rows of other versions of the chart are matched by id. `endTime` is the
/// clock at the end of the run.
Timeline layOutTimeline(const Journal& journal, const Definition& definition, std::size_t firstRow,
                        std::size_t rowCount, std::int64_t endTime);

} // namespace statewick::inline analysis
