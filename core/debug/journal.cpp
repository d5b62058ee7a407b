#include "core/debug/journal.h"

#include <algorithm>

namespace statewick::inline analysis {
namespace {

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
    std::size_t bytes = sizeof(input) + input.name.size() + input.agent.size() + input.value.text().size();
    for (const Input::Argument& argument : input.arguments) {
        bytes += sizeof(argument) + blockOverhead + argument.name.size() + argument.value.text().size();
    }
    if (input.program) {
        const Definition& definition = input.program->definition();
        bytes += (definition.states.size() + definition.transitions.size()) * bytesPerElement;
    }
    return bytes;
}

} // namespace

void Journal::addCheckpoint(Snapshot snapshot) {
    m_replayBytes += snapshot.bytes;
    m_checkpoints.push_back({m_checkpoints.empty() ? 0 : endInput(), std::move(snapshot)});
    keepWithinLimit();
}

void Journal::beginInput(bool isIdle) {
    m_isIdle = isIdle;
    if (!m_isIdle) {
        m_repeats.reset();
    }
}

void Journal::addRow(Entry entry, std::int64_t firstStop, std::int64_t lastStop) {
    entry.row.details.shrink_to_fit();
    entry.begin = {endInput(), firstStop};
    entry.end = {endInput(), lastStop};
    entry.serial = ++m_lastSerial;
    if (m_isIdle) {
        entry.repeat = m_repeats.place(entry.row, entry.serial, entry.agent.text(),
                                       entry.sender ? entry.sender->text() : std::string_view());
    }
    if (entry.repeat.fold != 0) {
        m_folds.try_emplace(entry.repeat.fold, Fold{entry.serial, 0}).first->second.last = entry.serial;
    }
    m_rowBytes += bytesOfEntry(m_entries.emplace_back(std::move(entry)));
    // Thinning passes over the whole log, so it waits for a share of new rows.
    if (++m_rowsSinceThinning > m_entries.size() / 8 && hasTooManyRows() && !m_folds.empty()) {
        thinRepeats();
    }
    while (hasTooManyRows()) {
        dropOldestRow();
    }
}

bool Journal::hasTooManyRows() const {
    return m_entries.size() > 1 && (m_entries.size() > m_limits.rows || m_rowBytes > m_limits.rowBytes);
}

/// Drops every other row of each fold, but never its first or its last.
void Journal::thinRepeats() {
    const std::uint64_t middle = m_entries[m_entries.size() / 2].serial;
    std::map<std::uint64_t, std::int64_t> rowsMet;
    std::deque<Entry> kept;
    bool hasGap = false;
    for (; !m_entries.empty(); m_entries.pop_front()) {
        Entry& entry = m_entries.front();
        const Fold* own = entry.serial < middle ? fold(entry.repeat.fold) : nullptr;
        if (own && ++rowsMet[entry.repeat.fold] % 2 == 0 && entry.serial != own->last) {
            m_rowBytes -= bytesOfEntry(entry);
            hasGap = true;
        } else {
            entry.followsAGap = std::exchange(hasGap, false) || entry.followsAGap;
            kept.push_back(std::move(entry));
        }
    }
    m_entries = std::move(kept);
    m_rowsSinceThinning = 0;
    ++m_timesThinned;
}

void Journal::addInput(Input input, std::int64_t stops, std::int64_t now) {
    // To be at the end of an input's last row is to be after the input, unless more time passed.
    const Moment last = m_entries.empty() ? Moment() : m_entries.back().end;
    if (last.input == endInput() && last.stop >= stops && m_entries.back().row.time == now) {
        // The rows of a world's round all end together.
        for (auto entry = m_entries.rbegin(); entry != m_entries.rend() && entry->end == last; ++entry) {
            entry->end.stop = Moment::whole;
        }
    }
    m_replayBytes += bytesOfInput(m_inputs.emplace_back(KeptInput{std::move(input), stops}).input);
    keepWithinLimit();
}

void Journal::keepWithinLimit() {
    // The newest input stays whatever it takes, so that there is always a row to go back to.
    while (m_replayBytes > m_limits.replayBytes && m_checkpoints.size() > 2) {
        dropOldestInputs();
    }
}

void Journal::dropOldestRow() {
    const std::uint64_t serial = m_entries.front().serial;
    const auto own = m_folds.find(m_entries.front().repeat.fold);
    m_rowBytes -= bytesOfEntry(m_entries.front());
    m_entries.pop_front();
    if (own != m_folds.end() && own->second.last == serial) {
        m_folds.erase(own);
    } else if (own != m_folds.end()) {
        const auto isOfFold = [&own](const Entry& entry) { return entry.repeat.fold == own->first; };
        own->second.first = std::ranges::find_if(m_entries, isOfFold)->serial;
    }
}

void Journal::dropOldestInputs() {
    for (std::int64_t left = m_checkpoints[1].input - firstInput(); left > 0; --left) {
        m_replayBytes -= bytesOfInput(m_inputs.front().input);
        m_inputs.pop_front();
    }
    m_replayBytes -= m_checkpoints.front().snapshot.bytes;
    m_checkpoints.pop_front();
    while (!m_entries.empty() && m_entries.front().end.input < firstInput()) {
        dropOldestRow();
    }
}

void Journal::cutFrom(std::int64_t input) {
    while (endInput() > input) {
        m_replayBytes -= bytesOfInput(m_inputs.back().input);
        m_inputs.pop_back();
    }
    while (m_checkpoints.back().input > input) {
        m_replayBytes -= m_checkpoints.back().snapshot.bytes;
        m_checkpoints.pop_back();
    }
    while (!m_entries.empty() && m_entries.back().end.input >= input) {
        m_rowBytes -= bytesOfEntry(m_entries.back());
        m_entries.pop_back();
    }
    m_repeats.reset();
    // The folds that the cut goes through end at their last row before it.
    const std::uint64_t newest = m_entries.empty() ? 0 : m_entries.back().serial;
    std::erase_if(m_folds, [newest](const auto& each) { return each.second.first > newest; });
    for (auto entry = m_entries.rbegin(); entry != m_entries.rend() && entry->repeat.fold != 0; ++entry) {
        if (Fold& own = m_folds.at(entry->repeat.fold); own.last > newest) {
            own.last = entry->serial;
        }
    }
}

Moment Journal::stopAfter(Moment moment) const {
    for (; moment.input < endInput(); moment = {moment.input + 1, 0}) {
        if (moment.input >= firstInput() && moment.stop < stopsOf(moment.input)) {
            return {moment.input, moment.stop + 1};
        }
    }
    return {endInput() - 1};
}

Moment Journal::stopBefore(Moment moment) const {
    for (std::int64_t input = moment.input; input >= firstInput(); --input) {
        // To be after an input is to be at its last stop.
        const std::int64_t stop =
            input == moment.input ? std::min(moment.stop, stopsOf(input)) - 1 : stopsOf(input);
        if (stop > 0) {
            return {input, stop};
        }
    }
    return {firstInput() - 1};
}

const Journal::Fold* Journal::fold(std::uint64_t serial) const {
    const auto found = m_folds.find(serial);
    return found == m_folds.end() ? nullptr : &found->second;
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

} // namespace statewick::inline analysis
