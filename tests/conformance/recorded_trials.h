#pragma once

#include "tests/conformance/trial.h"

namespace statewick::test {

/// A trial whose last line is the machine's recording.
struct RecordedTrial {
    Trial trial;
    /// The chart that the machine runs at the end.
    std::string lastExport;
    /// Whether the recording reaches back to before the start.
    bool isWhole;
};

/// Each random trial recorded whole; some in a small buffer; and some across a reload to another chart.
std::vector<RecordedTrial> recordedTrials(const std::vector<Trial>& random);

struct Replay {
    /// Where it does not do what the runtime's lines say; empty if nowhere.
    std::string departure;
    /// Whether a checkpoint stands for a call that no scenario can say. Only the other calls are compared
    /// then.
    bool leavesACallOut = false;
    bool hasLostItsStart = false;
};

/// Plays the recording with which a runtime has ended its lines.
Replay replayOf(const RecordedTrial& recorded, const Json::Array& lines);

} // namespace statewick::test
