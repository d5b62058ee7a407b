#pragma once

#include "core/debug/breakpoints.h"
#include "core/debug/journal.h"

namespace statewick {

/// A run that can be gone through in either direction.
///
/// Each input runs to its end at once, as it would in a game. The machine that is shown stands at a cursor,
/// which is reached by replaying the journal. So rewinding, stepping and stopping at a breakpoint are all one
/// thing: moving the cursor.
class DebugSession {
public:
    /// The machine has not started: that takes an input.
    explicit DebugSession(std::shared_ptr<const Program> program, Journal::Limits limits = {});

    /// Carries on from the cursor, and forgets what came after it. A breakpoint leaves the cursor where it
    /// was hit. Returns whether there was a fault.
    bool perform(Input input);
    /// The run goes on under this version of the chart, also from any earlier moment.
    void setProgram(std::shared_ptr<const Program> program);
    const std::shared_ptr<const Program>& program() const { return m_program; }
    /// Makes the cursor the end. A game cannot break into a call, so the instant is finished first.
    void branch();

    /// As of the cursor.
    const Simulation& simulation() const { return m_simulation; }
    const Journal& journal() const { return m_journal; }
    Moment cursor() const { return m_cursor; }
    Moment end() const { return {m_journal.endInput() - 1}; }
    bool isAtEnd() const { return m_cursor == end(); }
    /// The row that the cursor is in or after. Null if there is none.
    const Journal::Entry* currentEntry() const;
    /// The inputs that are remembered and lead to the cursor, a wait being cut short there.
    std::vector<Input> inputsToCursor() const;

    void seek(Moment moment);
    /// The microstep or row before the cursor, or after it.
    std::optional<Moment> previousStep() const;
    std::optional<Moment> nextStep() const;
    /// To the next breakpoint, or else the end.
    void runForward();

    void setBreakpoints(std::vector<Breakpoint> breakpoints);
    /// Of the breakpoint that the cursor is at, until it moves. Empty if there is none.
    const std::string& pauseReason() const { return m_pauseReason; }

private:
    struct Hit {
        Moment moment;
        std::string reason;
    };

    bool record(Input input);
    Simulation::Report applyWatching(const Input& input, std::int64_t number);
    void stopAtHit();
    void replayTo(Moment moment);
    /// The input that the cursor is in, ending at the cursor's instant.
    Input inputCutAtCursor() const;

    std::shared_ptr<const Program> m_program;
    Simulation m_simulation;
    Journal m_journal;
    Moment m_cursor;
    /// The clock before the input that the cursor is in.
    std::int64_t m_timeBeforeInput = 0;
    BreakpointMatcher m_breakpoints;
    /// The first one after the cursor.
    std::optional<Hit> m_hit;
    std::string m_pauseReason;
};

} // namespace statewick
