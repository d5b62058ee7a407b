#pragma once

#include "core/runtime/machine/machine_state.h"
#include "core/search/cone_of_influence.h"
#include "core/search/word_table.h"
#include "core/search/zone.h"

namespace statewick::search {

/// A decoded timer or cooldown is due at this plus the number of its clock, where no wait will reach it.
inline constexpr std::int64_t farAway = 2 * endOfTime;

/// The clock for something that is due then: the one that it was decoded with, or else a new one.
inline MoveTiming::Source sourceOfClock(std::int64_t due, std::int64_t now) {
    return due >= farAway ? MoveTiming::Source{static_cast<int>(due - farAway)}
                          : MoveTiming::Source{0, due - now};
}

/// Puts cooldowns, `elapsed`, tasks and paused time into a control state, and takes them out again.
///
/// A state's marks are the values of its `elapsed` at which some comparison may change. The control state
/// holds the last mark that has passed, and the next is a clock, as the end of a cooldown is.
class OngoingCodec {
public:
    OngoingCodec(const Program& program, const ConeOfInfluence& cone);

    /// False if nothing of the kind matters to the chart.
    bool isNeeded() const { return m_isNeeded; }
    bool hasClocks() const { return m_hasClocks; }
    /// Whether a goal asks for the `elapsed` of a state that the chart does not time.
    bool timesOtherStates() const { return m_timesOtherStates; }
    std::size_t countClocks(const MachineState& state) const;
    /// An active state whose `elapsed` matters between its marks too, or noState.
    StateIndex findInexact(const MachineState& state) const;
    /// Whether a `resume` needs to know more of this entry than a control state holds.
    bool isGuessed(const PausedTime& entry) const;

    /// Appends its words to `row`, and its clocks to `clocks`.
    void write(const MachineState& state, std::vector<std::uint32_t>& row,
               std::vector<MoveTiming::Source>& clocks);
    void read(Words& words, MachineState& state, int firstClock);

    // These are for a copy of the state that was read last.
    /// Brings the clocks that a move names forward to the next millisecond.
    void makeDue(MachineState& state, const MoveTiming& timing) const;
    /// Tells the next write() which states are still on their way to the same mark.
    void keepRunning(const MoveTiming& timing, const std::function<bool(StateIndex)>& wasEntered);

private:
    struct Marks {
        /// In order, from 0.
        std::vector<std::int64_t> at;
        bool areExact = true;
    };
    struct NextMark {
        StateIndex state;
        int clock;
        std::int64_t at;
    };

    /// The last mark that has passed, and the next if there is one.
    std::span<const std::int64_t> marksAround(StateIndex state, std::int64_t elapsed) const;

    std::map<StateIndex, Marks> m_marks;
    bool m_isNeeded = false;
    bool m_hasClocks = false;
    bool m_timesOtherStates = false;
    std::vector<NextMark> m_nextMarks;
    std::vector<NextMark> m_running;
    std::vector<StateIndex> m_taskStates;
};

} // namespace statewick::search
