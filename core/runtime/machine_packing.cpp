#include "machine.h"

#include <algorithm>
#include <bit>

namespace statewick {
namespace {

/// Small numbers take one byte: seven bits at a time, with the sign in the lowest.
class Packer {
public:
    explicit Packer(std::string& bytes) : m_bytes(bytes) {}

    void number(std::int64_t value) {
        auto rest = (static_cast<std::uint64_t>(value) << 1) ^ static_cast<std::uint64_t>(value >> 63);
        for (; rest >= 0x80; rest >>= 7) {
            m_bytes += static_cast<char>(rest | 0x80);
        }
        m_bytes += static_cast<char>(rest);
    }
    void count(std::size_t value) { number(static_cast<std::int64_t>(value)); }

    void content(const Value& value) {
        if (value.type() <= Type::Int) {
            number(value.asInt());
        } else if (value.type() == Type::Float) {
            number(std::bit_cast<std::int64_t>(value.asFloat()));
        } else if (value.isNobody()) {
            number(-1);
        } else {
            count(value.text().size());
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
            const Envelope& envelope = list[position];
            number(static_cast<int>(envelope.event.kind));
            number(envelope.event.index);
            content(envelope.sender);
            typed(envelope.label);
            typed(envelope.recipient);
            number(std::max<std::int64_t>(envelope.due - now, 0));
            count(list.params(position).size());
            std::ranges::for_each(list.params(position), [this](const Value& param) { typed(param); });
        }
    }

private:
    std::string& m_bytes;
};

class Unpacker {
public:
    explicit Unpacker(std::string_view bytes) : m_bytes(bytes) {}

    bool atEnd() const { return m_bytes.empty(); }

    std::int64_t number() {
        std::uint64_t bits = 0;
        bool continues = true;
        for (int shift = 0; continues && !atEnd(); shift += 7) {
            const auto byte = static_cast<unsigned char>(m_bytes.front());
            m_bytes.remove_prefix(1);
            bits |= std::uint64_t{byte & 0x7FU} << shift;
            continues = byte >= 0x80;
        }
        return static_cast<std::int64_t>(bits >> 1) ^ -static_cast<std::int64_t>(bits & 1);
    }
    std::int32_t small() { return static_cast<std::int32_t>(number()); }

    Value content(Type type) {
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

    void events(EventList& list) {
        for (std::int64_t left = number(); left > 0; --left) {
            Envelope envelope{{static_cast<Event::Kind>(number()), small()},
                              content(Type::Agent),
                              typed(),
                              typed(),
                              number()};
            std::vector<Value> params(static_cast<std::size_t>(number()));
            std::ranges::generate(params, [this] { return typed(); });
            list.append(std::move(envelope), params);
        }
    }

private:
    std::string_view m_bytes;
};

} // namespace

void Machine::pack(std::string& bytes) const {
    Packer packer(bytes);
    packer.number(static_cast<int>(status()));
    // Active leaves imply their ancestors. Each bit is written as its distance from the last, and 0 ends
    // them.
    int last = -1;
    const auto writeBit = [&](int bit) { packer.number(bit - std::exchange(last, bit)); };
    const StateIndex stateCount = m_program->definition().tree.size();
    m_state.bits.forEach(rootState, stateCount, writeBit, &m_program->leaves());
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
}

void Machine::unpack(std::string_view bytes) {
    const Definition& definition = m_program->definition();
    Unpacker unpacker(bytes);
    MachineState state(*m_program);
    state.random = m_state.random;
    state.status = static_cast<Status>(unpacker.number());
    int bit = -1;
    while (const int distance = unpacker.small()) {
        bit += distance;
        state.bits.set(bit);
        for (StateIndex outer = bit; outer > rootState && outer < definition.tree.size();) {
            outer = definition.tree.parent(outer);
            state.bits.set(outer);
        }
    }
    for (std::size_t variable = 0; variable < definition.variables.size(); ++variable) {
        state.values[variable] = unpacker.content(definition.variables[variable].type);
    }
    Pending& pending = state.pending.edit();
    unpacker.events(pending.queue);
    unpacker.events(pending.timers);
    while (!unpacker.atEnd()) {
        const StateIndex owner = unpacker.small();
        std::vector<StateIndex> leaves(static_cast<std::size_t>(unpacker.number()));
        std::ranges::generate(leaves, [&] { return unpacker.small(); });
        pending.stacks.push(owner, leaves);
    }
    m_state = std::move(state);
}

} // namespace statewick
