#pragma once

#include "core/runtime/machine/machine_state.h"
#include "core/search/word_table.h"
#include "core/verify/abstraction/precision.h"
#include "core/verify/abstraction/skeleton.h"

namespace statewick::abstraction {

/// All that is known of when a timer is due. A state's timer has it in place of its due time.
enum class Due : std::uint8_t {
    Never,
    Sometime,
    Later,     ///< not at this instant
    PerhapsNow ///< it may have no delay at all
};

/// An event that the chart has sent to itself.
struct SentEvent {
    int event = 0;
    /// The number of its label, or -1.
    int label = -1;
    /// The cell of each param.
    std::vector<int> params = {};

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the 0 of an ordering for a pointer.
    auto operator<=>(const SentEvent&) const = default;
};

/// Something other than a state's timer that is on its way.
struct Countdown {
    enum class Kind : std::uint8_t { Cooldown, Clock, Send };

    Kind kind;
    /// The ration, or the state whose `elapsed` is on its way to its next cell.
    int subject = 0;
    SentEvent sent = {};
    /// The cell of the `elapsed`, or 1 if more than one such event is on its way.
    int count = 0;
    Due due = Due::Later;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the 0 of an ordering for a pointer.
    auto operator<=>(const Countdown&) const = default;
};

/// A set of machines between two macrosteps: one state of the abstraction.
struct Situation {
    enum class Phase : std::uint8_t {
        AtRest,
        InCall, ///< the chart's own events may still come before the call returns
        InWait, ///< so may whatever else is due at this instant
    };
    enum class Alarm : std::uint8_t { None, Perhaps, Due };

    struct Queued {
        SentEvent sent;
        /// Whether the game was called after the event before it was sent, and so could have sent its own.
        bool mayBePreceded;
    };

    /// An answer that holds until the next command. With no offer, the question had arguments that vary.
    struct Answer {
        int query;
        std::uint64_t question;
        int offer;

        // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the 0 of an ordering for a pointer.
        auto operator<=>(const Answer&) const = default;
    };

    static constexpr int unread = -1;

    explicit Situation(const Skeleton& skeleton) : control(*skeleton.program) {}
    /// The one that a real machine at rest is in.
    Situation(const Skeleton& skeleton, const Precision& precision, const MachineState& real);

    Countdown* find(Countdown::Kind kind, int subject);
    /// Starts one more delayed event.
    void delay(SentEvent sent, Due due);
    /// Gives each timer what `change` makes of when it is due. Its first argument is the transition, or -1.
    template <class Change>
    void changeDues(Change change) {
        for (Countdown& countdown : countdowns) {
            countdown.due = countdown.due == Due::Never ? Due::Never : change(-1, countdown.due);
        }
        if (Pending* pending = control.pending.get()) {
            for (std::size_t position = 0; position < pending->timers.size(); ++position) {
                const Envelope& timer = pending->timers[position];
                pending->timers.setDue(position, static_cast<std::int64_t>(
                                                     change(timer.event.index, static_cast<Due>(timer.due))));
            }
        }
    }
    bool hasTimer(Due due) const;

    /// Puts its lists in order, and writes all that tells it from another.
    void writeKey(const Skeleton& skeleton, std::vector<std::uint32_t>& key);

    MachineState control;
    /// The cell of each variable. An input is unread until the game has had to choose it.
    std::vector<int> cells;
    std::vector<Countdown> countdowns;
    std::vector<Queued> queue;
    std::vector<Answer> answers;
    Phase phase = Phase::AtRest;
    Alarm alarm = Alarm::None;
    /// Whether the game has been called since the chart last sent itself an event.
    bool wasGameCalled = false;
    /// Under stepped pacing, where the tick comes before the timers' events.
    bool hasTicked = false;
};

} // namespace statewick::abstraction
