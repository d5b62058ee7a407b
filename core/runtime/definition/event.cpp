#include "core/runtime/definition/event.h"

#include <algorithm>

namespace statewick {

void EventList::append(Envelope envelope, std::span<const Value> params) {
    insert(size(), std::move(envelope), params);
}

void EventList::insertByDue(Envelope envelope, std::span<const Value> params) {
    const auto waiting = std::span(m_entries).subspan(m_head);
    const auto later = std::ranges::upper_bound(waiting, envelope.due, {},
                                                [](const Entry& entry) { return entry.envelope.due; });
    insert(static_cast<std::size_t>(later - waiting.begin()), std::move(envelope), params);
}

void EventList::insert(std::size_t position, Envelope envelope, std::span<const Value> params) {
    Entry entry{std::move(envelope), static_cast<std::uint32_t>(m_params.size()),
                static_cast<std::uint32_t>(params.size())};
    m_entries.insert(m_entries.begin() + static_cast<std::ptrdiff_t>(m_head + position), std::move(entry));
    m_params.insert(m_params.end(), params.begin(), params.end());
}

void EventList::erase(std::size_t position) {
    m_deadParams += m_entries[m_head + position].paramCount;
    if (position == 0) {
        ++m_head;
    } else {
        m_entries.erase(m_entries.begin() + static_cast<std::ptrdiff_t>(m_head + position));
    }
    reclaim();
}

void EventList::clear() {
    m_entries.clear();
    m_params.clear();
    m_head = 0;
    m_deadParams = 0;
}

/// Waiting until half is dead keeps the cost per event constant.
void EventList::reclaim() {
    if (m_head > size()) {
        m_entries.erase(m_entries.begin(), m_entries.begin() + m_head);
        m_head = 0;
    }
    const std::size_t liveParams = m_params.size() - m_deadParams;
    if (m_deadParams <= liveParams + size()) {
        return;
    }
    // The live params are copied to the end, in the order of their entries, and all before them dropped.
    const std::size_t oldSize = m_params.size();
    for (Entry& entry : std::span(m_entries).subspan(m_head)) {
        const auto newFirst = static_cast<std::uint32_t>(m_params.size() - oldSize);
        for (std::uint32_t offset = 0; offset < entry.paramCount; ++offset) {
            m_params.push_back(Value(std::move(m_params[entry.firstParam + offset])));
        }
        entry.firstParam = newFirst;
    }
    m_params.erase(m_params.begin(), m_params.begin() + static_cast<std::ptrdiff_t>(oldSize));
    m_deadParams = 0;
}

} // namespace statewick
