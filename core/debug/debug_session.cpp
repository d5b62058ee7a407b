#include "core/debug/debug_session.h"

#include <algorithm>

namespace statewick {
namespace {

/// The machine after a row's last microstep is the machine at its end, so the two count as one step.
Moment lastMicrostepOf(const Journal::Entry& entry) {
    return {entry.begin.input, entry.begin.stop + std::max(entry.row.microsteps - 1, 0)};
}

Moment snappedIn(const Journal::Entry& entry, Moment moment) {
    return moment >= lastMicrostepOf(entry) ? std::max(moment, entry.end) : moment;
}

} // namespace

DebugSession::DebugSession(std::shared_ptr<const Program> program, Journal::Limits limits)
    : m_program(std::move(program)), m_simulation(m_program,
                                                  [this](LogRow row) {
                                                      m_journal.addRow(std::move(row), m_simulation.machine(),
                                                                       m_simulation.tracker().stopNumber());
                                                  }),
      m_journal(m_simulation.snapshot(), limits) {}

bool DebugSession::perform(Input input) {
    branch();
    const bool hasFault = record(std::move(input));
    stopAtHit();
    return hasFault;
}

void DebugSession::setProgram(std::shared_ptr<const Program> program) {
    // Edits in a row count as one, so that undoing a deletion brings back what the deletion lost.
    if (m_cursor.input >= m_journal.firstInput() &&
        m_journal.input(m_cursor.input).kind == Input::Kind::Edit) {
        seek({m_cursor.input - 1});
    }
    m_program = std::move(program);
    branch();
}

void DebugSession::branch() {
    m_pauseReason.clear();
    if (m_cursor.stop != Moment::whole) {
        Input input = inputCutAtCursor();
        seek({m_cursor.input - 1});
        m_journal.cutFrom(m_cursor.input + 1);
        record(std::move(input));
    } else if (!isAtEnd()) {
        m_journal.cutFrom(m_cursor.input + 1);
    }
    if (m_simulation.machine().sharedProgram() != m_program) {
        record(Input::edit(m_program));
    }
    m_hit.reset();
}

Input DebugSession::inputCutAtCursor() const {
    Input input = m_journal.input(m_cursor.input);
    if (input.kind == Input::Kind::Wait && m_cursor.stop != Moment::whole) {
        input.amount = m_simulation.machine().now() - m_timeBeforeInput;
    }
    return input;
}

std::vector<Input> DebugSession::inputsToCursor() const {
    std::vector<Input> inputs;
    for (std::int64_t number = m_journal.firstInput(); number <= m_cursor.input; ++number) {
        inputs.push_back(number == m_cursor.input ? inputCutAtCursor() : m_journal.input(number));
    }
    return inputs;
}

bool DebugSession::record(Input input) {
    const bool hasFault = !applyWatching(input, m_journal.endInput()).faults.empty();
    m_journal.addInput(std::move(input), m_simulation);
    m_cursor = end();
    return hasFault;
}

Simulation::Report DebugSession::applyWatching(const Input& input, std::int64_t number) {
    if (m_breakpoints.empty()) {
        return m_simulation.apply(input);
    }
    const auto watch = [this](Moment moment, const Stop& stop) {
        std::optional<std::string> reason = m_breakpoints.match(m_simulation, stop);
        if (reason && !m_hit && moment > m_cursor) {
            m_hit = {moment, std::move(*reason)};
        }
        return false;
    };
    m_simulation.tracker().onStop = [&](const Stop& stop) { return watch({number, stop.number}, stop); };
    Simulation::Report report = m_simulation.apply(input);
    m_simulation.tracker().onStop = nullptr;
    watch({number}, {});
    return report;
}

void DebugSession::stopAtHit() {
    if (std::optional<Hit> hit = std::exchange(m_hit, std::nullopt)) {
        const std::size_t begun = m_journal.countBegunBy(hit->moment);
        seek(begun == 0 ? hit->moment : snappedIn(m_journal.entries()[begun - 1], hit->moment));
        m_pauseReason = std::move(hit->reason);
    }
}

void DebugSession::replayTo(Moment moment) {
    const bool isWithinInput = moment.stop != Moment::whole;
    const std::int64_t wholeEnd = isWithinInput ? moment.input : moment.input + 1;
    const Journal::Checkpoint& checkpoint = m_journal.checkpointFor(wholeEnd);
    m_simulation.returnTo(checkpoint.snapshot);
    m_simulation.setQuiet(true);
    for (std::int64_t number = checkpoint.input; number < wholeEnd; ++number) {
        m_simulation.apply(m_journal.input(number));
    }
    m_timeBeforeInput = m_simulation.machine().now();
    if (isWithinInput) {
        m_simulation.tracker().onStop = [moment](const Stop& stop) { return stop.number == moment.stop; };
        m_simulation.apply(m_journal.input(moment.input));
        m_simulation.tracker().onStop = nullptr;
    }
    m_simulation.setQuiet(false);
}

void DebugSession::seek(Moment moment) {
    moment = std::clamp(moment, Moment{m_journal.firstInput() - 1}, end());
    replayTo(moment);
    m_cursor = {moment.input, m_simulation.machine().isPaused() ? moment.stop : Moment::whole};
    m_breakpoints.prime(m_simulation);
    m_pauseReason.clear();
}

void DebugSession::runForward() {
    const std::int64_t first = m_cursor.stop == Moment::whole ? m_cursor.input + 1 : m_cursor.input;
    replayTo({first - 1});
    m_breakpoints.prime(m_simulation);
    m_simulation.setQuiet(true);
    for (std::int64_t number = first; number < m_journal.endInput() && !m_hit && !m_breakpoints.empty();
         ++number) {
        applyWatching(m_journal.input(number), number);
    }
    if (m_hit) {
        stopAtHit();
    } else {
        seek(end());
    }
}

const Journal::Entry* DebugSession::currentEntry() const {
    const std::size_t begun = m_journal.countBegunBy(m_cursor);
    return begun == 0 ? nullptr : &m_journal.entries()[begun - 1];
}

std::optional<Moment> DebugSession::previousStep() const {
    const std::size_t begun = m_journal.countBegunBy(m_cursor);
    if (begun == 0) {
        return std::nullopt;
    }
    const Journal::Entry& entry = m_journal.entries()[begun - 1];
    if (m_cursor > entry.end) {
        return entry.end;
    }
    if (const Moment now = std::min(m_cursor, lastMicrostepOf(entry)); now > entry.begin) {
        return Moment{now.input, now.stop - 1};
    }
    return begun > 1 ? std::optional(m_journal.entries()[begun - 2].end) : std::nullopt;
}

std::optional<Moment> DebugSession::nextStep() const {
    const std::size_t begun = m_journal.countBegunBy(m_cursor);
    if (const Journal::Entry* entry = currentEntry(); entry && m_cursor < entry->end) {
        return snappedIn(*entry, {m_cursor.input, m_cursor.stop + 1});
    }
    if (begun < m_journal.entries().size()) {
        return snappedIn(m_journal.entries()[begun], m_journal.entries()[begun].begin);
    }
    return isAtEnd() ? std::nullopt : std::optional(end());
}

void DebugSession::setBreakpoints(std::vector<Breakpoint> breakpoints) {
    m_breakpoints.setBreakpoints(std::move(breakpoints));
    m_breakpoints.prime(m_simulation);
}

} // namespace statewick
