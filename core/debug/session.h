#pragma once

#include "core/debug/journal.h"

#include <functional>

namespace statewick::inline analysis {

/// A run that can be gone through in either direction: of one machine, or of a world.
///
/// Each input runs to its end at once, as it would in a game. What is shown stands at a cursor, which is
/// reached by replaying the journal. So rewinding, stepping and stopping at a breakpoint are all one thing:
/// moving the cursor.
class Session {
public:
    virtual ~Session() = default;
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    /// Carries on from the cursor, and forgets what came after it. A breakpoint leaves the cursor where it
    /// was hit. Returns whether there was a fault.
    bool perform(Input input);
    /// Forgets what comes after the cursor, once the instant is finished: no game can break into a call.
    void branch();

    /// Adds inputs that were given elsewhere, as in a game. A cursor that is not at the end stays where it
    /// is. One that is goes on, to the first breakpoint or the last if `stop` says so. Returns whether one
    /// was hit.
    enum class StopAt : std::uint8_t { End, FirstHit, LastHit };
    bool extend(std::span<const Input> inputs, StopAt stop);

    /// The clock at the cursor.
    virtual std::int64_t now() const = 0;
    const Journal& journal() const { return m_journal; }
    Moment cursor() const { return m_cursor; }
    Moment end() const { return {m_journal.endInput() - 1}; }
    bool isAtEnd() const { return m_cursor == end(); }
    /// The row that the cursor is in or after. Null if there is none.
    const Journal::Entry* currentEntry() const;
    /// Whether the cursor is among repeats whose rows were thinned out. Stepping goes by stops there.
    bool isInAGap() const;
    /// The inputs that are remembered and lead to the cursor, a wait being cut short there.
    std::vector<Input> inputsToCursor() const;

    void seek(Moment moment);
    /// The stop or row before the cursor, or after it.
    std::optional<Moment> previousStep() const;
    std::optional<Moment> nextStep() const;
    /// Moves the cursor to the next breakpoint, or else to the end.
    void runForward();

    /// Says which breakpoint the cursor is at, until it moves. Empty if there is none.
    const std::string& pauseReason() const { return m_pause.reason; }
    /// The row that hit it. Null if there is no pause.
    const Journal::Entry* pausedEntry() const;
    /// In a world, the agent that hit the breakpoint.
    const std::string& pausedAgent() const { return m_pause.agent; }

protected:
    struct Pause {
        std::string reason;
        std::string agent = {};
    };

    /// How to apply one input.
    struct Playing {
        /// Whether to keep no log, as when replaying what has been logged before.
        bool isQuiet = false;
        std::int64_t lastStop = Moment::whole;
        /// Hears of each breakpoint that is hit, and at which stop. Without it, none is looked for.
        std::function<void(std::int64_t, Pause)> onHit = {};
    };

    struct Played {
        bool hasFault = false;
        /// Whether the input was left paused at `lastStop`.
        bool isUnfinished = false;
        std::int64_t stops = 0;
        /// The work of replaying it, where 1 is the most that a rewind should have to do.
        double effort = 0;
    };

    explicit Session(Journal::Limits limits) : m_journal(limits) {}

    Journal& journalToWrite() { return m_journal; }
    /// Applies pendingEdit(). A subclass calls it when it has been given a new version.
    void applyPendingEdit();

    virtual Played play(const Input& input, const Playing& playing) = 0;
    virtual Journal::Snapshot snapshot() const = 0;
    virtual void returnTo(const Journal::Snapshot& snapshot) = 0;
    /// The input that brings the run to the newest version of what it runs, unless it is there.
    virtual std::optional<Input> pendingEdit() = 0;
    /// Whether the input only lets the run go on by itself.
    virtual bool isIdle(const Input& input) const;
    virtual bool hasBreakpoints() const = 0;
    /// Notes which conditions hold already, where the run carries on from.
    virtual void primeBreakpoints() = 0;

private:
    struct Hit {
        Moment moment;
        Pause pause;
    };

    bool record(Input input);
    Played playWatching(const Input& input, std::int64_t number, bool isQuiet);
    void stopAtHit();
    /// Replays from the nearest checkpoint. Returns whether that ends in the middle of an input.
    bool replayTo(Moment moment);
    /// The input that the cursor is in, ending at the cursor's instant.
    Input inputCutAtCursor() const;

    Journal m_journal;
    Moment m_cursor;
    double m_effortSinceCheckpoint = 0;
    /// The clock before the input that the cursor is in.
    std::int64_t m_timeBeforeInput = 0;
    /// The first breakpoint that was hit after the cursor.
    std::optional<Hit> m_hit;
    bool m_wantsLastHit = false;
    Pause m_pause;
};

} // namespace statewick::inline analysis
