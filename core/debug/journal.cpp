#include "core/debug/journal.h"

#include <algorithm>

namespace statewick {
namespace {

/// A rewind replays about this many inputs and stops at most.
constexpr std::int64_t stopsBetweenCheckpoints = 1000;
/// What the allocator adds to a block.
constexpr std::size_t blockOverhead = 24;

std::size_t bytesOfValues(std::span<const Value> values) {
    std::size_t bytes = blockOverhead + values.size_bytes();
    for (const Value& value : values) {
        bytes += value.text().size();
    }
    return bytes;
}

std::size_t bytesOfEntry(const Journal::Entry& entry) {
    const LogRow& row = entry.row;
    std::size_t bytes = sizeof(entry) + row.event.capacity() + row.outcome.capacity() + 5 * blockOverhead +
                        (row.transitions.capacity() + entry.leaves.capacity()) * sizeof(int) +
                        row.details.capacity() * sizeof(LogRow::Detail) + bytesOfValues(entry.variables);
    for (const LogRow::Detail& detail : row.details) {
        bytes += detail.text.capacity() + blockOverhead;
    }
    return bytes;
}

std::size_t bytesOfInput(const Input& input) {
    constexpr std::size_t bytesPerElement = 600;
    std::size_t bytes = sizeof(input) + input.name.size() + input.value.text().size();
    for (const Input::Argument& argument : input.arguments) {
        bytes += sizeof(argument) + blockOverhead + argument.name.size() + argument.value.text().size();
    }
    if (input.program) {
        const Definition& definition = input.program->definition();
        bytes += (definition.states.size() + definition.transitions.size()) * bytesPerElement;
    }
    return bytes;
}

std::size_t bytesOfSnapshot(const Simulation::Snapshot& snapshot) {
    constexpr std::size_t bytesPerItem = 2 * sizeof(Envelope);
    const Machine& machine = snapshot.machine;
    const std::size_t items = machine.queue().size() + machine.timers().size() + snapshot.rolls.size() +
                              machine.program().definition().host.size();
    return sizeof(snapshot) + sizeof(Pending) + items * bytesPerItem + bytesOfValues(machine.variables()) +
           static_cast<std::size_t>(machine.program().bitCount()) / 8;
}

} // namespace

Journal::Journal(Simulation::Snapshot first, Limits limits) : m_limits(limits) {
    addCheckpoint(0, std::move(first));
}

void Journal::addCheckpoint(std::int64_t input, Simulation::Snapshot snapshot) {
    const std::size_t bytes = bytesOfSnapshot(snapshot);
    m_checkpoints.push_back({input, std::move(snapshot), bytes});
    m_replayBytes += bytes;
    m_stopsSinceCheckpoint = 0;
}

void Journal::addRow(LogRow row, const Machine& machine, std::int64_t stop) {
    const Moment begin{endInput(), stop - row.microsteps};
    row.details.shrink_to_fit();
    m_entries.push_back({std::move(row),
                         machine.sharedProgram(),
                         machine.activeLeaves(),
                         {machine.variables().begin(), machine.variables().end()},
                         begin,
                         {endInput(), stop},
                         ++m_lastSerial});
    m_rowBytes += bytesOfEntry(m_entries.back());
    while (m_entries.size() > 1 && (m_entries.size() > m_limits.rows || m_rowBytes > m_limits.rowBytes)) {
        dropOldestRow();
    }
}

void Journal::addInput(Input input, const Simulation& simulation) {
    const std::int64_t stops = simulation.tracker().stopNumber() - 1;
    // To be at the end of an input's last row is to be after the input, unless more time passed.
    if (Entry* last = m_entries.empty() ? nullptr : &m_entries.back();
        last && last->end.input == endInput() && last->end.stop >= stops &&
        last->row.time == simulation.machine().now()) {
        last->end.stop = Moment::whole;
    }
    const bool isSlowToReplay = input.kind == Input::Kind::Edit || input.kind == Input::Kind::Restore;
    m_replayBytes += bytesOfInput(m_inputs.emplace_back(std::move(input)));
    m_stopsSinceCheckpoint += 1 + stops;
    if (isSlowToReplay || m_stopsSinceCheckpoint >= stopsBetweenCheckpoints) {
        addCheckpoint(endInput(), simulation.snapshot());
    }
    // The newest input stays whatever it takes, so that there is always a row to go back to.
    while (m_replayBytes > m_limits.replayBytes && m_checkpoints.size() > 2) {
        dropOldestInputs();
    }
}

void Journal::dropOldestRow() {
    m_rowBytes -= bytesOfEntry(m_entries.front());
    m_entries.pop_front();
}

void Journal::dropOldestInputs() {
    for (std::int64_t left = m_checkpoints[1].input - firstInput(); left > 0; --left) {
        m_replayBytes -= bytesOfInput(m_inputs.front());
        m_inputs.pop_front();
    }
    m_replayBytes -= m_checkpoints.front().bytes;
    m_checkpoints.pop_front();
    while (!m_entries.empty() && m_entries.front().end.input < firstInput()) {
        dropOldestRow();
    }
}

void Journal::cutFrom(std::int64_t input) {
    while (endInput() > input) {
        m_replayBytes -= bytesOfInput(m_inputs.back());
        m_inputs.pop_back();
    }
    while (m_checkpoints.back().input > input) {
        m_replayBytes -= m_checkpoints.back().bytes;
        m_checkpoints.pop_back();
    }
    while (!m_entries.empty() && m_entries.back().end.input >= input) {
        m_rowBytes -= bytesOfEntry(m_entries.back());
        m_entries.pop_back();
    }
    // How far the last checkpoint lies back is not known any more.
    m_stopsSinceCheckpoint = stopsBetweenCheckpoints;
}

const Journal::Checkpoint& Journal::checkpointFor(std::int64_t input) const {
    return *std::prev(std::ranges::upper_bound(m_checkpoints, input, {}, &Checkpoint::input));
}

const Journal::Entry* Journal::find(std::uint64_t serial) const {
    const auto found = std::ranges::lower_bound(m_entries, serial, {}, &Entry::serial);
    return found != m_entries.end() && found->serial == serial ? &*found : nullptr;
}

std::size_t Journal::countBegunBy(Moment moment) const {
    const auto hasBegun = [moment](const Entry& entry) { return entry.begin <= moment; };
    return static_cast<std::size_t>(std::ranges::partition_point(m_entries, hasBegun) - m_entries.begin());
}

} // namespace statewick
