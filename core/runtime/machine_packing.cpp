#include "machine.h"

#include "hot_path.h"

#include <algorithm>
#include <array>
#include <bit>

namespace statewick {
namespace {

/// Small numbers take one byte: seven bits at a time, with the sign in the lowest.
class Packer {
public:
    explicit Packer(std::string& bytes) : m_bytes(bytes) {}

    /// Must follow the last number.
    void flush() { m_bytes.append(m_buffer.data(), std::exchange(m_buffered, 0)); }

    void number(std::int64_t value) {
        constexpr std::size_t longestNumber = 10;
        if (m_buffered + longestNumber > m_buffer.size()) [[unlikely]] {
            flush();
        }
        std::size_t at = m_buffered;
        auto rest = (static_cast<std::uint64_t>(value) << 1) ^ static_cast<std::uint64_t>(value >> 63);
        for (; rest >= 0x80; rest >>= 7) {
            m_buffer[at++] = static_cast<char>(rest | 0x80);
        }
        m_buffer[at] = static_cast<char>(rest);
        m_buffered = at + 1;
    }
    void count(std::size_t value) { number(static_cast<std::int64_t>(value)); }

    void content(const Value& value) {
        if (value.type() <= Type::Int) {
            number(value.asInt());
        } else {
            wideContent(value);
        }
    }

    STATEWICK_OUT_OF_LINE void wideContent(const Value& value) {
        if (value.type() == Type::Float) {
            number(std::bit_cast<std::int64_t>(value.asFloat()));
        } else if (value.isNobody()) {
            number(-1);
        } else {
            count(value.text().size());
            flush();
            m_bytes += value.text();
        }
    }

    void typed(const Value& value) {
        number(static_cast<int>(value.type()));
        content(value);
    }

    void events(const EventList& list, std::int64_t now) {
        count(list.size());
        for (std::size_t position = 0; position < list.size(); ++position) {
            event(list[position], list.params(position), now);
        }
    }

private:
    STATEWICK_OUT_OF_LINE void event(const Envelope& envelope, std::span<const Value> params,
                                     std::int64_t now) {
        number(static_cast<int>(envelope.event.kind));
        number(envelope.event.index);
        content(envelope.sender);
        typed(envelope.label);
        typed(envelope.recipient);
        number(std::max<std::int64_t>(envelope.due - now, 0));
        count(params.size());
        std::ranges::for_each(params, [this](const Value& param) { typed(param); });
    }

    std::string& m_bytes;
    /// Appending to a string costs more than packing a number, so it is done seldom.
    std::array<char, 128> m_buffer;
    std::size_t m_buffered = 0;
};

class Unpacker {
public:
    explicit Unpacker(std::string_view bytes) : m_bytes(bytes) {}

    bool atEnd() const { return m_bytes.empty(); }

    std::int64_t number() {
        std::uint64_t bits = nextByte();
        if (bits >= 0x80) [[unlikely]] {
            bits = longNumber(bits);
        }
        return static_cast<std::int64_t>(bits >> 1) ^ -static_cast<std::int64_t>(bits & 1);
    }
    std::int32_t small() { return static_cast<std::int32_t>(number()); }

    /// Into a value of the same type, whose text is kept if it is the same.
    void replace(Value& value) {
        if (value.type() <= Type::Int) {
            value.replaceInteger(small());
        } else if (value.type() == Type::Float || !skipText(value)) {
            value = content(value.type());
        }
    }

    STATEWICK_OUT_OF_LINE Value content(Type type) {
        const std::int64_t head = number();
        if (type <= Type::Int) {
            return type == Type::Bool ? Value(head != 0) : Value(static_cast<std::int32_t>(head));
        }
        if (type == Type::Float) {
            return std::bit_cast<double>(head);
        }
        if (head < 0) {
            return Value::nobody();
        }
        std::string text(m_bytes.substr(0, static_cast<std::size_t>(head)));
        m_bytes.remove_prefix(text.size());
        return type == Type::Agent ? Value::agent(std::move(text)) : Value(std::move(text));
    }

    Value typed() { return content(static_cast<Type>(number())); }

    void events(LazyPending& pending, EventList Pending::*list) {
        for (std::int64_t left = number(); left > 0; --left) {
            event(pending.edit().*list);
        }
    }

    STATEWICK_OUT_OF_LINE void record(StateStacks& stacks) {
        const StateIndex owner = small();
        std::vector<StateIndex> leaves(static_cast<std::size_t>(number()));
        std::ranges::generate(leaves, [this] { return small(); });
        stacks.push(owner, leaves);
    }

private:
    std::uint64_t nextByte() {
        if (atEnd()) {
            return 0;
        }
        const auto byte = static_cast<unsigned char>(m_bytes.front());
        m_bytes.remove_prefix(1);
        return byte;
    }

    std::uint64_t longNumber(std::uint64_t byte) {
        std::uint64_t bits = byte & 0x7F;
        for (int shift = 7; byte >= 0x80; shift += 7) {
            byte = nextByte();
            bits |= (byte & 0x7F) << shift;
        }
        return bits;
    }

    STATEWICK_OUT_OF_LINE bool skipText(const Value& expected) {
        Unpacker ahead = *this;
        const std::string_view text = expected.text();
        if (ahead.number() != (expected.isNobody() ? -1 : std::ssize(text)) ||
            !ahead.m_bytes.starts_with(text)) {
            return false;
        }
        m_bytes = ahead.m_bytes.substr(text.size());
        return true;
    }

    STATEWICK_OUT_OF_LINE void event(EventList& list) {
        Envelope envelope{
            {static_cast<Event::Kind>(number()), small()}, content(Type::Agent), typed(), typed(), number()};
        std::vector<Value> params(static_cast<std::size_t>(number()));
        std::ranges::generate(params, [this] { return typed(); });
        list.append(std::move(envelope), params);
    }

    std::string_view m_bytes;
};

} // namespace

STATEWICK_HOT_PATH void Machine::pack(std::string& bytes) const {
    Packer packer(bytes);
    packer.number(static_cast<int>(status()));
    // Active leaves imply their ancestors. Each bit is written as its distance from the last, and 0 ends
    // them.
    int last = -1;
    const auto writeBit = [&](int bit) { packer.number(bit - std::exchange(last, bit)); };
    const StateIndex stateCount = m_program->definition().tree.size();
    m_state.bits.forEachIn(m_program->leaves(), writeBit);
    m_state.bits.forEach(stateCount, m_program->bitCount(), writeBit);
    packer.number(0);
    for (const Value& variable : variables()) {
        packer.content(variable);
    }
    packer.events(queue(), now());
    packer.events(timers(), now());
    stacks().forEach([&](const StateStacks::Record& record) {
        packer.number(record.owner);
        packer.count(record.leaves.size());
        std::ranges::for_each(record.leaves, [&](StateIndex leaf) { packer.number(leaf); });
    });
    packer.flush();
}

STATEWICK_HOT_PATH void Machine::unpack(std::string_view bytes) {
    const StateTree& tree = m_program->definition().tree;
    Unpacker unpacker(bytes);
    m_state.forgetAllButValues();
    m_state.status = static_cast<Status>(unpacker.number());
    int bit = -1;
    while (const int distance = unpacker.small()) {
        bit += distance;
        m_state.bits.set(bit);
        for (StateIndex outer = bit; outer > rootState && outer < tree.size();) {
            outer = tree.parent(outer);
            m_state.bits.set(outer);
        }
    }
    for (Value& variable : std::span(m_state.values).first(variables().size())) {
        unpacker.replace(variable);
    }
    unpacker.events(m_state.pending, &Pending::queue);
    unpacker.events(m_state.pending, &Pending::timers);
    while (!unpacker.atEnd()) {
        unpacker.record(m_state.pending.edit().stacks);
    }
}

} // namespace statewick
