#pragma once

#include "core/runtime/definition/value.h"

#include <span>
#include <vector>

namespace statewick {

/// Something that a machine can react to.
struct Event {
    /// The comments say what `index` holds.
    enum class Kind : std::int32_t {
        None,       ///< the start; and when selecting, the eventless transitions
        Tick,       ///< milliseconds since the last
        Declared,   ///< the event in the definition
        Undeclared, ///< nothing: the name travels as the only param
        Done,       ///< the state that finished
        Timer,      ///< the transition with the `after` or `every`
        TaskDone,   ///< the state whose task succeeded
        TaskFailed, ///< the state whose task failed
        Alarm, ///< nothing: a cooldown ended or an `elapsed` came due, and only eventless transitions are
               ///< tried
    };

    Kind kind = Kind::None;
    std::int32_t index = 0;

    bool isTaskOutcome() const { return kind == Kind::TaskDone || kind == Kind::TaskFailed; }
    bool operator==(const Event&) const = default;
};

/// An event that waits in a queue or on a timer, with its addressing.
struct Envelope {
    Event event;
    Value sender = Value::nobody();
    /// The name given by `send … as`, by which `cancel` finds it. Without one, it is not a string.
    Value label = {};
    /// The agent that it is for, if that is another one. Otherwise it is not an agent.
    Value recipient = {};
    /// When a timer or a delayed send fires, on the machine's clock.
    std::int64_t due = 0;

    bool isForAnother() const { return recipient.type() == Type::Agent; }
};

/// Events with their params, in order. Once it has grown to its working size it allocates nothing.
class EventList {
public:
    bool empty() const { return size() == 0; }
    std::size_t size() const { return m_entries.size() - m_head; }
    const Envelope& operator[](std::size_t position) const { return m_entries[m_head + position].envelope; }
    std::span<const Value> params(std::size_t position) const {
        const Entry& entry = m_entries[m_head + position];
        return std::span(m_params).subspan(entry.firstParam, entry.paramCount);
    }

    void append(Envelope envelope, std::span<const Value> params = {});
    /// Inserts in order of due time, after any that are due at the same time.
    void insertByDue(Envelope envelope, std::span<const Value> params = {});
    /// The entry keeps its place.
    void setDue(std::size_t position, std::int64_t due) { m_entries[m_head + position].envelope.due = due; }
    void erase(std::size_t position);
    void clear();

    template <class Predicate>
    void eraseIf(Predicate matches) {
        for (std::size_t position = size(); position-- > 0;) {
            if (matches((*this)[position])) {
                erase(position);
            }
        }
    }

private:
    struct Entry {
        Envelope envelope;
        std::uint32_t firstParam;
        std::uint32_t paramCount;
    };

    void insert(std::size_t position, Envelope envelope, std::span<const Value> params);
    void reclaim();

    /// Entries before `m_head` have been taken. Params of entries that are gone wait for reclaim().
    std::vector<Entry> m_entries;
    std::vector<Value> m_params;
    std::uint32_t m_head = 0;
    std::uint32_t m_deadParams = 0;
};

} // namespace statewick
