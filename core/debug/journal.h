#pragma once

#include "core/scenario/input.h"
#include "core/scenario/repeat_finder.h"

#include <any>
#include <compare>
#include <deque>
#include <limits>
#include <map>

namespace statewick::inline analysis {

/// A point in a run: after the whole of one input, or at a stop within it.
struct Moment {
    static constexpr std::int64_t whole = std::numeric_limits<std::int64_t>::max();

    /// The number of the input, counted from the start of the run, forgotten ones too.
    std::int64_t input = -1;
    std::int64_t stop = whole;

    // NOLINTNEXTLINE(modernize-use-nullptr): Clang 14 takes the 0 in a defaulted comparison for a pointer.
    auto operator<=>(const Moment&) const = default;
};

/// What a run remembers, within a fixed amount of memory: its inputs, snapshots to replay them from, and its
/// log. The repeats in the older half of the log are thinned out first, and then the oldest rows go.
class Journal {
public:
    struct Limits {
        std::size_t rows = 50'000;
        std::size_t rowBytes = std::size_t{48} << 20;
        /// For inputs and snapshots together.
        std::size_t replayBytes = std::size_t{32} << 20;
    };

    /// A row of the log, and the machine after it. A world keeps the agents in place of the machine.
    struct Entry {
        LogRow row;
        /// The version of the chart that all indices refer to. Null for a row of a world itself.
        std::shared_ptr<const Program> program = {};
        std::vector<StateIndex> leaves = {};
        std::vector<Value> variables = {};
        Value agent = Value::nobody();
        /// Who sent the message that the agent handled, if it was one.
        std::optional<Value> sender = {};
        /// The moment after the row's first microstep.
        Moment begin = {};
        Moment end = {};
        /// Rises, and is never used twice, even when a run branches.
        std::uint64_t serial = 0;
        Repeat repeat = {};
        /// Whether repeats just before it were thinned out.
        bool followsAGap = false;
    };

    /// The serials of the first and the last row that a fold has now.
    struct Fold {
        std::uint64_t first;
        std::uint64_t last;
    };

    struct Snapshot {
        /// All that decides how the run goes on, in the type that the session has for it.
        std::any content;
        std::size_t bytes;
    };

    struct Checkpoint {
        /// The input that comes next.
        std::int64_t input;
        Snapshot snapshot;
    };

    /// It needs a checkpoint before anything else.
    explicit Journal(Limits limits) : m_limits(limits) {}

    /// Comes before the rows of an input. Those of one that only lets the run go on by itself may be folded.
    void beginInput(bool isIdle);
    /// Adds a row of the input that is being applied, which spans these of its stops.
    void addRow(Entry entry, std::int64_t firstStop, std::int64_t lastStop);
    /// Adds an input that has been applied, in that many stops, and has left the clock at `now`.
    void addInput(Input input, std::int64_t stops, std::int64_t now);
    /// Adds a snapshot of the run after its last input.
    void addCheckpoint(Snapshot snapshot);
    /// Forgets this input, all later ones, and their rows.
    void cutFrom(std::int64_t input);

    std::int64_t firstInput() const { return m_checkpoints.front().input; }
    /// One past the last.
    std::int64_t endInput() const { return firstInput() + std::ssize(m_inputs); }
    const Input& input(std::int64_t number) const { return m_inputs[number - firstInput()].input; }
    /// The next moment at which the run can stop, and the one before. They need no row.
    Moment stopAfter(Moment moment) const;
    Moment stopBefore(Moment moment) const;
    /// The latest checkpoint that is not after this input.
    const Checkpoint& checkpointFor(std::int64_t input) const;

    const std::deque<Entry>& entries() const { return m_entries; }
    /// The entry with this serial, or null if it has been forgotten.
    const Entry* find(std::uint64_t serial) const;
    /// The fold that Repeat::fold names, or null if it has been forgotten.
    const Fold* fold(std::uint64_t serial) const;
    /// Rises whenever rows go from the middle of the log.
    int timesThinned() const { return m_timesThinned; }
    /// How many entries have begun by then.
    std::size_t countBegunBy(Moment moment) const;
    /// An estimate of the memory held.
    std::size_t bytes() const { return m_rowBytes + m_replayBytes; }

private:
    struct KeptInput {
        Input input;
        std::int64_t stops;
    };

    std::int64_t stopsOf(std::int64_t input) const { return m_inputs[input - firstInput()].stops; }
    bool hasTooManyRows() const;
    void thinRepeats();
    void keepWithinLimit();
    void dropOldestRow();
    void dropOldestInputs();

    Limits m_limits;
    std::deque<KeptInput> m_inputs;
    std::deque<Checkpoint> m_checkpoints;
    std::deque<Entry> m_entries;
    std::uint64_t m_lastSerial = 0;
    RepeatFinder m_repeats;
    /// Whether the input that is being applied only lets the run go on by itself.
    bool m_isIdle = false;
    std::map<std::uint64_t, Fold> m_folds;
    std::size_t m_rowsSinceThinning = 0;
    int m_timesThinned = 0;
    std::size_t m_rowBytes = 0;
    std::size_t m_replayBytes = 0;
};

} // namespace statewick::inline analysis
