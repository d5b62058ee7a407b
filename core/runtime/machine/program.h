#pragma once

#include "core/base/bit_set.h"
#include "core/runtime/definition/definition.h"
#include "core/runtime/definition/event.h"
#include "core/runtime/machine/shortcuts.h"

#include <unordered_map>

namespace statewick {

/// A definition made fast. It never changes, so any number of machines on any threads share one.
class Program {
public:
    struct StateFacts {
        StateIndex state = noState;
        BitSet::Run bit = {};
        /// The transitions that leave from it, by priority. Timers are listed apart.
        std::vector<int> transitions;
        std::vector<int> timers;
        /// Where a machine's bits keep what was active inside it, if it has a history; else 0.
        int memoryBit = 0;
        bool remembersDeeply = false;
        /// Whether it has timers, or is a final.
        bool hasWorkAfterEntry = false;
        PreparedBlock entry = {};
        PreparedBlock exit = {};
        PreparedBlock tick = {};
    };

    /// What can be known of a transition before the machine runs.
    struct Route {
        SimpleGuard simpleGuard;
        /// noState if it has no targets, or if they depend on a history or a stack.
        StateIndex domain = noState;
        int transition = 0;
        /// The states inside the domain, if it `exitsQuietly`.
        BitSet::Run exited = {};
        PreparedBlock action = {};
        /// The states entered, in order, unless it `plansEntries`.
        std::span<const StateFacts* const> entered = {};
        bool plansEntries = false;
        /// Whether leaving the states inside the domain is no more than making them inactive.
        bool exitsQuietly = false;
        /// Whether several active leaves can reach it in one selection.
        bool isShared = false;
        /// Whether more than its guard can disable it.
        bool hasConditions = false;
        bool isWeighted = false;
        /// Whether its domain or its stack depends on what the machine remembers.
        bool consultsMemory = false;
        /// Whether it has no guard, or one that `simpleGuard` stands for.
        bool isGuardSimple = false;
        /// Whether `simpleGuard` alone decides if it is chosen.
        bool isPlain = false;
    };

    /// What the leaves do with one event.
    struct Column {
        /// The leaves that have candidates.
        BitSet listeners;
        /// The candidates of a leaf are from its entry to the next.
        std::vector<const Route* const*> starts;
        std::vector<const Route*> candidates;

        std::span<const Route* const> of(std::size_t leaf) const { return {starts[leaf], starts[leaf + 1]}; }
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

    /// The transitions that an active leaf tries for an event, in order. A view of `scratch`.
    std::span<const int> candidates(StateIndex leaf, Event event, std::span<const Value> params,
                                    std::vector<int>& scratch) const;
    /// Null for an event whose candidates are worked out each time.
    const Column* column(Event event) const {
        if (m_columns.empty() || event.kind > Event::Kind::Declared) {
            return nullptr;
        }
        const int declared = event.kind == Event::Kind::Declared ? event.index : 0;
        return &m_columns[static_cast<int>(event.kind) + declared];
    }

    /// Whether its `on` matches the event, wherever the machine is.
    bool listensTo(const Definition::Transition& transition, Event event,
                   std::span<const Value> params) const;

private:
    /// FNV-1a, which is quicker than the standard hash for short names.
    struct NameHash {
        std::size_t operator()(std::string_view name) const noexcept;
    };
    using NameIndex = std::unordered_map<std::string_view, int, NameHash>;

    template <class Named>
    static NameIndex indexByName(const std::vector<Named>& items);
    static int findIn(const NameIndex& names, std::string_view name);

    void indexDeclarations();
    void studyStates();
    void studyTransitions();
    void planEntries();
    void findShortcuts();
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
    PreparedBlocks m_blocks{m_definition};
    std::vector<Route> m_routes;
    std::vector<const StateFacts*> m_entered;
    std::vector<StateFacts> m_facts;
    BitSet m_leaves;
    BitSet m_ticking;
    int m_bitCount = 0;
    /// The eventless transitions, ticks, and then each declared event.
    std::vector<Column> m_columns;
};

} // namespace statewick
