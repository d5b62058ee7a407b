#pragma once

#include "bit_set.h"
#include "definition.h"
#include "event.h"

#include <unordered_map>

namespace statewick {

/// A definition made fast. It never changes, so any number of machines on any threads share one.
class Program {
public:
    /// What can be known of a transition before the machine runs.
    struct Route {
        /// noState if it has no targets, or if they depend on a history or a stack.
        StateIndex domain = noState;
        /// The states entered, in order. Empty if they must be worked out each time.
        std::span<const StateIndex> entered = {};
        /// Whether several active leaves can reach it in one selection.
        bool isShared = false;
        /// Whether more than its guard can disable it.
        bool hasConditions = false;
        bool isWeighted = false;
    };

    struct StateFacts {
        /// The transitions that leave from it, by priority. Timers are listed apart.
        std::vector<int> transitions;
        std::vector<int> timers;
        /// Where a machine's bits keep what was active inside it, if it has a history; else 0.
        int memoryBit = 0;
        bool remembersDeeply = false;
    };

    struct Features {
        bool eventless = false;
        bool history = false;
        bool stacks = false;
        bool leaveIf = false;
    };

    /// `definition` comes from the compiler, free of errors, or from readEngineJson().
    explicit Program(Definition definition);
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;

    const Definition& definition() const { return m_definition; }

    // Each gives -1 for an unknown name.
    int findEvent(std::string_view name) const { return findIn(m_events, name); }
    int findVariable(std::string_view name) const { return findIn(m_variables, name); }
    int findHostFunction(std::string_view name) const { return findIn(m_hostFunctions, name); }

    /// What `event.name` is. `params` are the event's own.
    Value nameOf(Event event, std::span<const Value> params) const;
    const Value& defaultSelf() const { return m_self; }
    /// Where an entry of Definition::params is among a declared event's params, or -1.
    int paramPosition(int event, int param) const;
    /// Of the event that has the most.
    std::size_t mostParams() const { return m_mostParams; }

    const Features& features() const { return m_features; }
    const Route& route(int transition) const { return m_routes[transition]; }
    const StateFacts& facts(StateIndex state) const { return m_facts[state]; }
    const BitSet& leaves() const { return m_leaves; }
    const BitSet& tickingStates() const { return m_ticking; }
    /// A bit for each state, and then what histories remember.
    int bitCount() const { return m_bitCount; }

    /// The transitions that an active leaf tries for an event, in order. May be a view of `scratch`.
    std::span<const int> candidates(StateIndex leaf, Event event, std::span<const Value> params,
                                    std::vector<int>& scratch) const {
        if (m_candidateStarts.empty() || event.kind > Event::Kind::Declared) {
            return collectCandidates(leaf, event, params, scratch);
        }
        const std::size_t cell = static_cast<std::size_t>(leaf) * m_columnCount + columnOf(event);
        return {m_candidates.data() + m_candidateStarts[cell],
                m_candidates.data() + m_candidateStarts[cell + 1]};
    }

    /// Whether its `on` matches the event, wherever the machine is.
    bool listensTo(const Definition::Transition& transition, Event event,
                   std::span<const Value> params) const;

private:
    using NameIndex = std::unordered_map<std::string_view, int>;

    static int findIn(const NameIndex& names, std::string_view name);

    static std::size_t columnOf(Event event) {
        return static_cast<std::size_t>(event.kind) + (event.kind == Event::Kind::Declared ? event.index : 0);
    }

    void indexDeclarations();
    void studyStates();
    void studyTransitions();
    void planEntries();
    void tabulateCandidates();
    std::span<const int> collectCandidates(StateIndex leaf, Event event, std::span<const Value> params,
                                           std::vector<int>& found) const;

    Definition m_definition;
    NameIndex m_events;
    NameIndex m_variables;
    NameIndex m_hostFunctions;
    std::vector<Value> m_eventNames;
    std::vector<std::vector<int>> m_eventParams;
    std::size_t m_mostParams = 0;
    Value m_self;
    Value m_tickName;

    Features m_features;
    std::vector<Route> m_routes;
    std::vector<StateIndex> m_entered;
    std::vector<StateFacts> m_facts;
    BitSet m_leaves;
    BitSet m_ticking;
    int m_bitCount = 0;
    /// The eventless transitions, ticks, and then each declared event.
    std::size_t m_columnCount = m_definition.events.size() + 2;
    std::vector<std::uint32_t> m_candidateStarts;
    std::vector<int> m_candidates;
};

} // namespace statewick
