#include "core/debug/session.h"

#include <algorithm>

namespace statewick::inline analysis {
namespace {

/// The machine after a row's last microstep is the machine at its end, so the two count as one step.
Moment lastMicrostepOf(const Journal::Entry& entry) {
    return {entry.begin.input, entry.begin.stop + std::max(entry.row.microsteps - 1, 0)};
}

Moment snappedIn(const Journal::Entry& entry, Moment moment) {
    return moment >= lastMicrostepOf(entry) ? std::max(moment, entry.end) : moment;
}

} // namespace

bool Session::perform(Input input) {
    branch();
    const bool hasFault = record(std::move(input));
    stopAtHit();
    return hasFault;
}

bool Session::extend(std::span<const Input> inputs, StopAt stop) {
    const bool stays = !isAtEnd() || !m_pause.reason.empty();
    const Moment cursor = m_cursor;
    Pause pause = m_pause;
    if (!isAtEnd()) {
        seek(end());
    }
    m_wantsLastHit = stop == StopAt::LastHit;
    for (const Input& input : inputs) {
        record(input);
    }
    m_wantsLastHit = false;
    const bool hasHit = m_hit.has_value();
    if (stays) {
        seek(cursor);
        m_pause = std::move(pause);
    } else if (stop != StopAt::End) {
        stopAtHit();
    }
    m_hit.reset();
    return hasHit;
}

bool Session::isIdle(const Input& input) const {
    return input.kind == Input::Kind::Wait || input.kind == Input::Kind::Step;
}

void Session::applyPendingEdit() {
    // Edits in a row count as one, so that undoing a deletion brings back what the deletion lost.
    if (m_cursor.input >= m_journal.firstInput() &&
        m_journal.input(m_cursor.input).kind == Input::Kind::Edit) {
        seek({m_cursor.input - 1});
    }
    branch();
}

void Session::branch() {
    m_pause = {};
    if (!isAtEnd()) {
        // How far the last checkpoint lies back is not known any more.
        m_effortSinceCheckpoint = 1;
    }
    if (m_cursor.stop != Moment::whole) {
        Input input = inputCutAtCursor();
        seek({m_cursor.input - 1});
        m_journal.cutFrom(m_cursor.input + 1);
        record(std::move(input));
    } else if (!isAtEnd()) {
        m_journal.cutFrom(m_cursor.input + 1);
    }
    if (std::optional<Input> edit = pendingEdit()) {
        record(std::move(*edit));
    }
    m_hit.reset();
}

Input Session::inputCutAtCursor() const {
    Input input = m_journal.input(m_cursor.input);
    if (input.kind == Input::Kind::Wait && input.during.empty() && m_cursor.stop != Moment::whole) {
        input.amount = now() - m_timeBeforeInput;
    }
    return input;
}

std::vector<Input> Session::inputsToCursor() const {
    std::vector<Input> inputs;
    for (std::int64_t number = m_journal.firstInput(); number <= m_cursor.input; ++number) {
        inputs.push_back(number == m_cursor.input ? inputCutAtCursor() : m_journal.input(number));
    }
    return inputs;
}

bool Session::record(Input input) {
    m_journal.beginInput(isIdle(input));
    const Played played = playWatching(input, m_journal.endInput(), false);
    const bool isSlowToReplay = input.kind == Input::Kind::Edit || input.kind == Input::Kind::Restore ||
                                input.kind == Input::Kind::Checkpoint;
    m_journal.addInput(std::move(input), played.stops, now());
    m_effortSinceCheckpoint += played.effort;
    if (isSlowToReplay || m_effortSinceCheckpoint >= 1) {
        m_journal.addCheckpoint(snapshot());
        m_effortSinceCheckpoint = 0;
    }
    m_cursor = end();
    return played.hasFault;
}

Session::Played Session::playWatching(const Input& input, std::int64_t number, bool isQuiet) {
    Playing playing{isQuiet};
    if (hasBreakpoints()) {
        playing.onHit = [this, number](std::int64_t stop, Pause pause) {
            if (const Moment moment{number, stop}; (!m_hit || m_wantsLastHit) && moment > m_cursor) {
                m_hit = {moment, std::move(pause)};
            }
        };
    }
    return play(input, playing);
}

void Session::stopAtHit() {
    if (std::optional<Hit> hit = std::exchange(m_hit, std::nullopt)) {
        const std::size_t begun = m_journal.countBegunBy(hit->moment);
        seek(begun == 0 ? hit->moment : snappedIn(m_journal.entries()[begun - 1], hit->moment));
        m_pause = std::move(hit->pause);
    }
}

bool Session::replayTo(Moment moment) {
    const bool isWithinInput = moment.stop != Moment::whole;
    const std::int64_t wholeEnd = isWithinInput ? moment.input : moment.input + 1;
    const Journal::Checkpoint& checkpoint = m_journal.checkpointFor(wholeEnd);
    returnTo(checkpoint.snapshot);
    for (std::int64_t number = checkpoint.input; number < wholeEnd; ++number) {
        play(m_journal.input(number), {.isQuiet = true});
    }
    m_timeBeforeInput = now();
    return isWithinInput &&
           play(m_journal.input(moment.input), {.isQuiet = true, .lastStop = moment.stop}).isUnfinished;
}

void Session::seek(Moment moment) {
    moment = std::clamp(moment, Moment{m_journal.firstInput() - 1}, end());
    m_cursor = {moment.input, replayTo(moment) ? moment.stop : Moment::whole};
    primeBreakpoints();
    m_pause = {};
}

void Session::runForward() {
    const std::int64_t first = m_cursor.stop == Moment::whole ? m_cursor.input + 1 : m_cursor.input;
    replayTo({first - 1});
    primeBreakpoints();
    for (std::int64_t number = first; number < m_journal.endInput() && !m_hit && hasBreakpoints(); ++number) {
        playWatching(m_journal.input(number), number, true);
    }
    if (m_hit) {
        stopAtHit();
    } else {
        seek(end());
    }
}

const Journal::Entry* Session::currentEntry() const {
    const std::size_t begun = m_journal.countBegunBy(m_cursor);
    return begun == 0 ? nullptr : &m_journal.entries()[begun - 1];
}

const Journal::Entry* Session::pausedEntry() const {
    const std::deque<Journal::Entry>& entries = m_journal.entries();
    const Journal::Entry* current = m_pause.reason.empty() ? nullptr : currentEntry();
    // The rows of a world's round all begin together.
    for (std::size_t end = m_journal.countBegunBy(m_cursor);
         current && end > 0 && entries[end - 1].begin == current->begin; --end) {
        if (entries[end - 1].agent.text() == m_pause.agent) {
            return &entries[end - 1];
        }
    }
    return current;
}

bool Session::isInAGap() const {
    const std::size_t begun = m_journal.countBegunBy(m_cursor);
    const std::deque<Journal::Entry>& entries = m_journal.entries();
    return begun > 0 && begun < entries.size() && entries[begun].followsAGap &&
           m_cursor > entries[begun - 1].end;
}

std::optional<Moment> Session::previousStep() const {
    const Journal::Entry* current = currentEntry();
    if (!current) {
        return std::nullopt;
    }
    const Journal::Entry& entry = *current;
    if (m_cursor > entry.end) {
        return isInAGap() ? std::max(m_journal.stopBefore(m_cursor), entry.end) : entry.end;
    }
    if (const Moment now = std::min(m_cursor, lastMicrostepOf(entry)); now > entry.begin) {
        return Moment{now.input, now.stop - 1};
    }
    // The rows of a world's round all begin together.
    const std::size_t earlier = m_journal.countBegunBy({entry.begin.input, entry.begin.stop - 1});
    if (earlier == 0) {
        return std::nullopt;
    }
    const Moment earlierEnd = m_journal.entries()[earlier - 1].end;
    return m_journal.entries()[earlier].followsAGap ? std::max(m_journal.stopBefore(entry.begin), earlierEnd)
                                                    : earlierEnd;
}

std::optional<Moment> Session::nextStep() const {
    const std::size_t begun = m_journal.countBegunBy(m_cursor);
    if (const Journal::Entry* entry = currentEntry(); entry && m_cursor < entry->end) {
        return snappedIn(*entry, {m_cursor.input, m_cursor.stop + 1});
    }
    if (begun < m_journal.entries().size()) {
        const Journal::Entry& next = m_journal.entries()[begun];
        return snappedIn(next,
                         next.followsAGap ? std::min(m_journal.stopAfter(m_cursor), next.begin) : next.begin);
    }
    return isAtEnd() ? std::nullopt : std::optional(end());
}

} // namespace statewick::inline analysis
