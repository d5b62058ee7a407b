#pragma once

#include "core/runtime/machine/machine_state.h"
#include "core/search/cone_of_influence.h"
#include "core/search/footprints.h"
#include "core/search/ongoing_codec.h"
#include "core/search/word_table.h"
#include "core/search/zone.h"

namespace statewick::search {

/// The state vector: all that tells one state of the search from another, in a few words.
using Key = std::vector<std::uint32_t>;

/// Where a state is within a wait. It only varies under Ticking::AfterEachWait.
enum class Phase : std::uint8_t {
    AtRest,
    TimeZero, ///< at rest, and no tick can come until the clock has moved
    MidWait,  ///< a timer has fired, and the game cannot act until the tick
};

/// Where a state is among the game's calls.
struct Moment {
    Phase phase = Phase::AtRest;
    /// Whether the game has set an input, and the machine has taken no step since.
    bool followsSet = false;

    bool operator==(const Moment&) const = default;
};

/// Turns a machine into a key and back, with collapse compression: a key holds the number of its control
/// state (the active states, histories, stacks, queue, timers and all that is ongoing), that of its zone if
/// the chart has clocks, and then the variables in the cone of influence.
class StateCodec {
public:
    static constexpr std::size_t controlWord = 0;
    static constexpr std::size_t zoneWord = 1;

    /// With `hasTickClock`, clock 1 is the next tick.
    StateCodec(const Program& program, const ConeOfInfluence& cone, bool hasTimers, bool hasTickClock);

    std::size_t width() const { return m_width; }
    bool hasZones() const { return m_hasZones; }
    std::size_t bytes() const;
    OngoingCodec& ongoing() { return m_ongoing; }
    const OngoingCodec& ongoing() const { return m_ongoing; }

    /// Appends the clock of each timer, cooldown and `elapsed` to `clocks`.
    void writeControl(const MachineState& state, Moment moment, std::vector<MoveTiming::Source>& clocks,
                      Key& key);
    void writeZone(const Zone& zone, Key& key);
    void writeVariables(const MachineState& state, Key& key);

    Moment readControl(Words key, MachineState& state);
    Words zoneOf(Words key) const { return m_zones[key[zoneWord]]; }
    /// Leaves alone the variables outside the cone of influence.
    void readVariables(Words key, MachineState& state) const;

    /// Sets the bits of the zone and of those variables. Returns whether the mask now holds every variable.
    bool widenMask(std::span<std::uint32_t> mask, VariableSet variables) const;

private:
    /// Where a variable is in a key. A float takes two words, and a string or an agent its number.
    struct Field {
        int variable;
        Type type;
        std::int32_t least = 0;
        std::uint32_t mask = UINT32_MAX;
        std::uint32_t word = 0;
        std::uint32_t shift = 0;
    };

    std::uint32_t numberOf(const Value& value);
    void writeEnvelope(const EventList& list, std::size_t position);
    void readEnvelopes(Words& words, EventList& list, int firstClock) const;

    const Program& m_program;
    OngoingCodec m_ongoing;
    bool m_hasZones;
    int m_firstTimerClock;
    std::size_t m_width;
    std::vector<Field> m_fields;
    /// For each event, whether each of its params matters.
    std::vector<std::vector<bool>> m_keptParams;
    WordTable m_controls;
    WordTable m_zones;
    WordTable m_valueNumbers;
    std::vector<Value> m_values;
    std::vector<std::uint32_t> m_row;
    std::vector<std::uint32_t> m_valueRow;
};

} // namespace statewick::search
