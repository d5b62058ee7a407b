#include "core/search/state_codec.h"

#include "core/runtime/machine/hot_path.h"

#include <bit>
#include <cstring>

namespace statewick::search {
namespace {

std::uint32_t takeWord(Words& words) {
    const std::uint32_t word = words.front();
    words = words.subspan(1);
    return word;
}

} // namespace

StateCodec::StateCodec(const Program& program, const ConeOfInfluence& cone, bool hasTimers, bool hasTickClock)
    : m_program(program), m_ongoing(program, cone),
      m_hasZones(hasTimers || hasTickClock || m_ongoing.hasClocks()), m_firstTimerClock(hasTickClock ? 2 : 1),
      m_width(m_hasZones ? 2 : 1) {
    const Definition& definition = program.definition();
    int bitsUsed = 32;
    for (int index = 0; std::cmp_less(index, definition.variables.size()); ++index) {
        const Definition::Field& variable = definition.variables[index];
        if (!cone.variables[index]) {
            continue;
        }
        Field field{index, variable.type};
        int bits = variable.type == Type::Bool ? 1 : 32;
        if (variable.type == Type::Int && variable.min && variable.max) {
            field.least = variable.min->asInt();
            const auto spread = static_cast<std::uint32_t>(std::int64_t{variable.max->asInt()} - field.least);
            bits = static_cast<int>(std::bit_width(spread | 1U));
        }
        if (bitsUsed + bits > 32) {
            bitsUsed = 0;
            ++m_width;
        }
        field.mask >>= 32 - bits;
        field.word = static_cast<std::uint32_t>(m_width - 1);
        field.shift = static_cast<std::uint32_t>(std::exchange(bitsUsed, bitsUsed + bits));
        m_width += variable.type == Type::Float ? 1 : 0;
        m_fields.push_back(field);
    }
    for (int event = 0; std::cmp_less(event, definition.events.size()); ++event) {
        std::vector<bool>& kept = m_keptParams.emplace_back(definition.events[event].params.size());
        for (int param = 0; !kept.empty() && std::cmp_less(param, definition.params.size()); ++param) {
            if (const int position = program.paramPosition(event, param); position >= 0) {
                kept[position] = static_cast<bool>(cone.params[param]);
            }
        }
    }
}

std::size_t StateCodec::bytes() const {
    // A value is there twice: as words, and as itself.
    return m_controls.bytes() + m_zones.bytes() + 2 * m_valueNumbers.bytes() +
           3 * sizeof(Value) * m_values.capacity();
}

STATEWICK_OUT_OF_LINE std::uint32_t StateCodec::numberOf(const Value& value) {
    const std::string_view text = value.text();
    const bool isText = value.type() == Type::String || value.type() == Type::Agent;
    const auto bits = isText ? text.size() : std::bit_cast<std::uint64_t>(value.asFloat());
    m_valueRow = {static_cast<std::uint32_t>(value.type()), value.isNobody() ? 1U : 0U,
                  static_cast<std::uint32_t>(bits), static_cast<std::uint32_t>(bits >> 32)};
    if (!text.empty()) {
        const std::size_t head = m_valueRow.size();
        m_valueRow.resize(head + text.size() / sizeof(std::uint32_t) + 1);
        std::memcpy(&m_valueRow[head], text.data(), text.size());
    }
    const std::uint32_t number = m_valueNumbers.findOrAdd(m_valueRow);
    if (number == m_values.size()) {
        m_values.push_back(value);
    }
    return number;
}

STATEWICK_OUT_OF_LINE void StateCodec::writeEnvelope(const EventList& list, std::size_t position) {
    const Envelope& envelope = list[position];
    const std::span<const Value> params = list.params(position);
    m_row.insert(m_row.end(), {static_cast<std::uint32_t>(envelope.event.kind),
                               static_cast<std::uint32_t>(envelope.event.index), numberOf(envelope.sender),
                               numberOf(envelope.label), static_cast<std::uint32_t>(params.size())});
    for (std::size_t param = 0; param < params.size(); ++param) {
        const bool isKept =
            envelope.event.kind != Event::Kind::Declared || m_keptParams[envelope.event.index][param];
        m_row.push_back(numberOf(isKept ? params[param] : Value::zero(params[param].type())));
    }
}

void StateCodec::readEnvelopes(Words& words, EventList& list, int firstClock) const {
    std::vector<Value> params;
    list.clear();
    for (std::uint32_t word = takeWord(words); word != noEntry; word = takeWord(words)) {
        Envelope envelope{{static_cast<Event::Kind>(word), static_cast<std::int32_t>(takeWord(words))},
                          m_values[takeWord(words)],
                          m_values[takeWord(words)]};
        envelope.due = firstClock == 0 ? 0 : farAway + firstClock + std::ssize(list);
        params.resize(takeWord(words));
        std::ranges::generate(params, [&] { return m_values[takeWord(words)]; });
        list.append(std::move(envelope), params);
    }
}

STATEWICK_HOT_PATH void StateCodec::writeControl(const MachineState& state, Moment moment,
                                                 std::vector<MoveTiming::Source>& clocks, Key& key) {
    m_row.clear();
    m_row.push_back(static_cast<std::uint32_t>(state.status) << 8 |
                    static_cast<std::uint32_t>(moment.phase) << 1 | (moment.followsSet ? 1U : 0U));
    state.bits.forEach(0, m_program.bitCount(),
                       [this](int bit) { m_row.push_back(static_cast<std::uint32_t>(bit)); });
    m_row.push_back(noEntry);
    const Pending& pending = state.pending.read();
    for (std::size_t position = 0; position < pending.queue.size(); ++position) {
        writeEnvelope(pending.queue, position);
    }
    m_row.push_back(noEntry);
    // Timers are kept in the order in which they were started, which decides between those due together.
    for (const bool isOld : {true, false}) {
        for (std::size_t position = 0; position < pending.timers.size(); ++position) {
            const Envelope& timer = pending.timers[position];
            // What goes to another agent does nothing here.
            if (!timer.isForAnother() && isOld == (timer.due >= farAway)) {
                writeEnvelope(pending.timers, position);
                clocks.push_back(sourceOfClock(timer.due, state.now));
            }
        }
    }
    m_row.push_back(noEntry);
    if (m_ongoing.isNeeded()) [[unlikely]] {
        m_ongoing.write(state, m_row, clocks);
    }
    pending.stacks.forEach([this](const StateStacks::Record& record) {
        m_row.push_back(static_cast<std::uint32_t>(record.owner));
        m_row.insert(m_row.end(), record.leaves.begin(), record.leaves.end());
        m_row.push_back(noEntry);
    });
    key[controlWord] = m_controls.findOrAdd(m_row);
}

Moment StateCodec::readControl(Words key, MachineState& state) {
    Words words = m_controls[key[controlWord]];
    const std::uint32_t head = takeWord(words);
    state.status = static_cast<Status>(head >> 8);
    state.bits.forEach(0, m_program.bitCount(), [&](int bit) { state.bits.reset(bit); });
    for (std::uint32_t bit = takeWord(words); bit != noEntry; bit = takeWord(words)) {
        state.bits.set(static_cast<int>(bit));
    }
    constexpr std::size_t wordsOfNothingPending = 2;
    if (state.pending.get() || words.size() > wordsOfNothingPending) {
        Pending& pending = state.pending.edit();
        readEnvelopes(words, pending.queue, 0);
        readEnvelopes(words, pending.timers, m_firstTimerClock);
        if (m_ongoing.isNeeded()) {
            m_ongoing.read(words, state, m_firstTimerClock + static_cast<int>(pending.timers.size()));
        }
        pending.stacks = {};
        while (!words.empty()) {
            const auto owner = static_cast<StateIndex>(takeWord(words));
            const std::vector<StateIndex> leaves(words.begin(), std::ranges::find(words, noEntry));
            pending.stacks.push(owner, leaves);
            words = words.subspan(leaves.size() + 1);
        }
    }
    return {static_cast<Phase>((head & 0xFF) >> 1), (head & 1) != 0};
}

void StateCodec::writeZone(const Zone& zone, Key& key) {
    zone.write(m_row);
    key[zoneWord] = m_zones.findOrAdd(m_row);
}

void StateCodec::writeVariables(const MachineState& state, Key& key) {
    for (const Field& field : m_fields) {
        const Value& value = state.values[field.variable];
        std::uint32_t& word = key[field.word];
        switch (field.type) {
        case Type::Bool:
        case Type::Int: {
            const std::uint32_t bits =
                static_cast<std::uint32_t>(value.asInt()) - static_cast<std::uint32_t>(field.least);
            word = (field.shift == 0 ? 0 : word) | bits << field.shift;
            break;
        }
        case Type::Float: {
            const double number = value.asFloat();
            std::memcpy(&word, &number, sizeof number);
            break;
        }
        case Type::String:
        case Type::Agent:
            word = numberOf(value);
        }
    }
}

void StateCodec::readVariables(Words key, MachineState& state) const {
    for (const Field& field : m_fields) {
        const std::uint32_t bits = (key[field.word] >> field.shift) & field.mask;
        Value& value = state.values[field.variable];
        switch (field.type) {
        case Type::Bool:
        case Type::Int:
            value.replaceInteger(static_cast<std::int32_t>(bits + static_cast<std::uint32_t>(field.least)));
            break;
        case Type::Float: {
            double number = 0;
            std::memcpy(&number, &key[field.word], sizeof number);
            value = number;
            break;
        }
        case Type::String:
        case Type::Agent:
            value = m_values[bits];
        }
    }
}

bool StateCodec::widenMask(std::span<std::uint32_t> mask, VariableSet variables) const {
    if (m_hasZones) {
        mask[zoneWord] = UINT32_MAX;
    }
    bool isWhole = true;
    for (const Field& field : m_fields) {
        const std::uint32_t bits = field.mask << field.shift;
        if ((variables & setOfVariable(field.variable)) != 0) {
            mask[field.word] |= bits;
            mask[field.word + (field.type == Type::Float ? 1 : 0)] |= bits;
        }
        isWhole = isWhole && (mask[field.word] & bits) != 0;
    }
    return isWhole;
}

} // namespace statewick::search
