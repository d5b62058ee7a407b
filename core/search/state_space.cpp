#include "core/search/state_space.h"

#include "core/base/phrase.h"
#include "core/base/text.h"

#include <algorithm>

namespace statewick::search {
namespace {

std::string adviceFor(const Definition::Field& variable) {
    const std::string name = quote(variable.name);
    if (variable.type == Type::Float) {
        return phrase("bound the float {} by making it an int with a min and a max", name);
    }
    if (variable.type != Type::Int) {
        return phrase("bound the values that {} can take", name);
    }
    if (variable.min && variable.max) {
        return phrase("bound {} more tightly", name);
    }
    if (variable.min || variable.max) {
        return phrase("bound {} with a {} too", name, variable.min ? "max" : "min");
    }
    return phrase("bound {} with a min and a max", name);
}

} // namespace

StateSpace::StateSpace(const SuccessorGenerator& generator, Words origin)
    : m_codec(generator.codec()), m_keys(m_codec.width()), m_discreteStates(m_codec.width()) {
    add(origin, WordTable::hashOf(origin), noEntry);
}

std::size_t StateSpace::bytes() const {
    const std::size_t numbers = m_parents.size() + m_firstSubsumer.capacity() + m_nextSubsumer.capacity();
    return m_keys.bytes() + m_discreteStates.bytes() + m_codec.bytes() + numbers * sizeof(std::uint32_t);
}

std::uint32_t StateSpace::add(Words key, std::uint64_t hash, std::uint32_t parent) {
    m_parents.push_back(parent);
    return m_keys.add(key, hash);
}

Words StateSpace::withoutZone(Words key) {
    m_scratch.assign(key.begin(), key.end());
    m_scratch[StateCodec::zoneWord] = 0;
    return m_scratch;
}

void StateSpace::addSubsumer(std::uint32_t state) {
    if (!m_codec.hasZones()) {
        return;
    }
    const std::uint32_t discrete = m_discreteStates.findOrAdd(withoutZone(m_keys[state]));
    m_firstSubsumer.resize(m_discreteStates.size(), noEntry);
    m_nextSubsumer.resize(size(), noEntry);
    const Words zone = m_codec.zoneOf(m_keys[state]);
    for (std::uint32_t* link = &m_firstSubsumer[discrete]; *link != noEntry;) {
        if (Zone::includes(zone, m_codec.zoneOf(m_keys[*link]))) {
            *link = m_nextSubsumer[*link];
        } else {
            link = &m_nextSubsumer[*link];
        }
    }
    m_nextSubsumer[state] = std::exchange(m_firstSubsumer[discrete], state);
}

std::uint32_t StateSpace::findSubsumer(Words key) {
    const std::uint32_t discrete = m_codec.hasZones() ? m_discreteStates.find(withoutZone(key)) : noEntry;
    std::uint32_t state = discrete < m_firstSubsumer.size() ? m_firstSubsumer[discrete] : noEntry;
    while (state != noEntry && !Zone::includes(m_codec.zoneOf(m_keys[state]), m_codec.zoneOf(key))) {
        state = m_nextSubsumer[state];
    }
    return state;
}

std::string StateSpace::explainStop(const Budget& budget, SuccessorGenerator& generator) const {
    return budget.stopped() == Budget::Stop::Cancelled
               ? budget.describeStop()
               : phrase("{}; {}", budget.describeStop(), adviseBounds(generator));
}

std::string StateSpace::adviseBounds(SuccessorGenerator& generator) const {
    constexpr std::uint32_t mostLookedAt = 1000;
    constexpr std::size_t mostNamed = 3;
    constexpr std::size_t manyKinds = 50;
    const std::vector<Definition::Field>& variables = generator.origin().program().definition().variables;
    std::vector<std::set<std::size_t>> values(variables.size());
    std::set<std::uint32_t> controls;
    std::set<std::uint32_t> zones;
    for (std::uint32_t state = 0; state < size(); state += size() / mostLookedAt + 1) {
        generator.load(m_keys[state]);
        controls.insert(m_keys[state][StateCodec::controlWord]);
        zones.insert(m_codec.hasZones() ? m_keys[state][StateCodec::zoneWord] : 0);
        for (std::size_t index = 0; index < variables.size(); ++index) {
            const Value& value = generator.loaded().values[index];
            const bool isText = value.type() == Type::String || value.type() == Type::Agent;
            values[index].insert(isText ? std::hash<std::string_view>()(value.text())
                                        : std::hash<double>()(value.asFloat()));
        }
    }
    // By how many values each was seen to take, though a number that has no bounds comes first.
    std::multimap<std::pair<bool, std::size_t>, std::string, std::greater<>> causes;
    for (std::size_t index = 0; index < variables.size(); ++index) {
        const Definition::Field& variable = variables[index];
        const bool isEndless =
            variable.type == Type::Float || (variable.type == Type::Int && !(variable.min && variable.max));
        if (values[index].size() > manyKinds / 2) {
            causes.emplace(std::pair(isEndless, values[index].size()), adviceFor(variable));
        }
    }

    if (zones.size() > manyKinds) {
        causes.emplace(std::pair(false, zones.size()), phrase("bound the number of timers that run at once"));
    }
    if (controls.size() > manyKinds || causes.empty()) {
        causes.emplace(std::pair(false, controls.size()),
                       phrase("bound the combinations of parallel states, stacks and waiting events"));
    }
    std::vector<std::string> advice;
    for (auto cause = causes.begin(); cause != causes.end() && advice.size() < mostNamed; ++cause) {
        advice.push_back(cause->second);
    }
    return join(advice, "; ");
}

} // namespace statewick::search
