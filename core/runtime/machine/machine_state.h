#pragma once

#include "core/runtime/machine/lazy.h"
#include "core/runtime/machine/ongoing.h"
#include "core/runtime/machine/program.h"
#include "core/runtime/machine/random.h"
#include "core/runtime/machine/state_stacks.h"

namespace statewick {

/// The largest time that every runtime can hold exactly.
inline constexpr std::int64_t endOfTime = std::int64_t{1} << 53;

/// What is waiting to happen. Many charts never need it, so a machine allocates it on first use.
struct Pending {
    /// A step() or advance() that was called from inside a callback.
    struct Call {
        bool isStep;
        std::int64_t milliseconds;
    };

    /// SCXML's internal queue, and then its external one.
    EventList raised;
    EventList queue;
    /// `after` timers and delayed sends, by due time and then in the order they were started.
    EventList timers;
    StateStacks stacks;
    /// What callbacks asked for during a step, which waits until the macrostep ends.
    std::vector<std::pair<int, Value>> deferredWrites;
    Lazy<std::vector<Call>> deferredCalls;
    Lazy<Ongoing> ongoing;
};

/// How far the current call has got, so that a machine can stop between microsteps and carry on.
struct Progress {
    /// An advance that is shorter than this needs no scheduler. Any other call makes it 0.
    std::int32_t quietFor = 0;
    bool isInCall = false;
    /// Whether the tick of such an advance runs a block.
    bool runsTickBlocks = false;
    bool isPaused = false;
    enum class Ticks : std::uint8_t { AsTheChartSays, None, OneAtTheEnd };
    /// When the advance in progress ticks.
    Ticks ticks = Ticks::AsTheChartSays;
    bool isInMacrostep = false;
    bool isAdvancing = false;
    // These three share a byte, which saves every machine a word.
    bool isTickDue : 1 = false;
    bool isAlarmDue : 1 = false;
    /// The pause came after the eventless transitions were tried, so they must not be tried again.
    bool isBetweenEvents : 1 = false;
    std::uint16_t microsteps = 0;
    std::uint16_t eventsAtThisInstant = 0;
    std::uint16_t deferredCallsMade = 0;
    std::int32_t advanceLength = 0;
    std::int64_t advanceUntil = 0;
};
static_assert(sizeof(Progress) <= 32, "a game may hold a hundred thousand of these");

/// Everything that differs between two machines of one program.
struct MachineState {
    explicit MachineState(const Program& program);

    // What a quiet frame needs comes first, since a crowd's time goes to fetching memory.
    /// Where the tick of a quiet advance begins. Null if that has no tick.
    const Frame::Stage* firstStage = nullptr;
    std::int64_t now = 0;
    /// The event most recently taken.
    Event event;
    Progress progress;
    /// The variables, and then the params of the current event.
    std::vector<Value> values;
    /// The active states (SCXML's configuration), and then what histories remember.
    BitSet bits;
    Value sender = Value::nobody();
    Random random;
    Status status = Status::NotStarted;
    /// Changes whenever the active states may have.
    std::uint16_t moves = 0;
    Lazy<Pending> pending;

    const Ongoing& ongoing() const { return pending.read().ongoing.read(); }
    Ongoing& editOngoing() { return pending.edit().ongoing.edit(); }
    /// What `elapsed` gives, before it is cut down to an int.
    std::int64_t elapsed(StateIndex state) const {
        const Ongoing::Clock* clock = ongoing().clockOf(state);
        return clock ? now - clock->since : 0;
    }
};

inline MachineState::MachineState(const Program& program) : bits(program.bitCount()) {
    const std::vector<Definition::Field>& variables = program.definition().variables;
    values.reserve(variables.size() + program.maxParamCount());
    for (const Definition::Field& variable : variables) {
        values.push_back(variable.initialValue());
    }
    values.resize(variables.size() + program.maxParamCount());
}

} // namespace statewick
