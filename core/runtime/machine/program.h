#pragma once

#include "core/base/bit_set.h"
#include "core/base/result.h"
#include "core/runtime/definition/definition.h"
#include "core/runtime/definition/event.h"
#include "core/runtime/machine/frame.h"

#include <atomic>
#include <mutex>
#include <unordered_map>

namespace statewick {

/// A definition with look-up tables. It never changes, so machines on any threads can share one.
class Program : public std::enable_shared_from_this<Program> {
public:
    /// What can be known of a state before the machine runs.
    struct StateFacts {
        StateIndex state = noState;
        BitSet::Run bit = {};
        /// The transitions that start here, by priority. Those with `after` are in `timers` instead.
        std::vector<int> transitions;
        std::vector<int> timers;
        /// Where its history's record starts in MachineState::bits, or 0 if it has no history.
        int historyBit = 0;
        bool hasDeepHistory = false;
        /// Whether a `resume` leads to its history.
        bool isResumable = false;
        /// Whether it has timers, a clock or a task, or is a final.
        bool hasWorkAfterEntry = false;
        PreparedBlock entry = {};
        PreparedBlock exit = {};
        PreparedBlock tick = {};
    };

    /// What can be known of a transition before the machine runs.
    struct TransitionFacts {
        SimpleGuard simpleGuard;
        /// Null unless that is all that it does, and its simple guard decides it.
        const SimpleMove* simpleMove = nullptr;
        /// noState if it has no targets, or if they depend on a history or a stack.
        StateIndex domain = noState;
        int transition = 0;
        /// The states inside the domain, if it `hasNoExitWork`.
        BitSet::Run exited = {};
        PreparedBlock action = {};
        /// The states entered, in order, unless it `hasDynamicEntrySet`.
        std::span<const StateFacts* const> entered = {};
        bool hasDynamicEntrySet = false;
        /// Whether leaving the states inside the domain is no more than making them inactive.
        bool hasNoExitWork = false;
        /// Whether several active leaves can reach it in one selection.
        bool isShared = false;
        /// Whether `except`, its active targets, an empty stack, a cooldown or `once` can disable it.
        bool hasExtraConditions = false;
        bool isWeighted = false;
        /// Whether its domain or its stack can be known only when it is selected.
        bool dependsOnHistoryOrStack = false;
        /// Whether it has no guard, or one that `simpleGuard` stands for.
        bool isGuardSimple = false;
        /// Whether `simpleGuard` alone decides if it is selected, which is the fast path.
        bool needsOnlySimpleGuard = false;
    };

    /// One event's column in the table of which transitions each leaf tries for each event.
    struct Column {
        /// The leaves that have candidates.
        BitSet listeners;
        /// By state, where its part of `candidates` starts. The next state's start is its end.
        std::vector<const TransitionFacts* const*> starts;
        std::vector<const TransitionFacts*> candidates;

        std::span<const TransitionFacts* const> of(std::size_t leaf) const {
            return {starts[leaf], starts[leaf + 1]};
        }
    };

    /// What the chart uses at all, so that a step can skip the rest.
    struct Features {
        bool eventless = false;
        bool history = false;
        bool stacks = false;
        bool leaveIf = false;
        /// Whether a transition has a cooldown, or is taken only once.
        bool rations = false;
        /// Whether time alone can have eventless transitions tried, with no tick.
        bool alarms = false;
        bool resumingPops = false;
        /// Whether there are histories, stacks or rations.
        bool workBeforeExits = false;
        /// Whether an event's param or a query's answer has a range or an enum.
        bool restrictedParams = false;
        bool restrictedAnswers = false;
        /// Whether any transition is a SimpleMove.
        bool simpleMoves = false;
    };

    /// `definition` comes from the compiler, free of errors, or from readEngineJson().
    explicit Program(Definition definition);
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;

    const Definition& definition() const { return m_definition; }

    /// The same chart with a variant's values. This program must be held by a shared pointer.
    Result<std::shared_ptr<const Program>> variant(std::string_view name) const;
    /// The variant that this is, or "".
    const std::string& variantName() const { return m_variantName; }
    /// The program that this is a variant of, or else itself.
    const Program& base() const { return m_base ? *m_base : *this; }
    /// Null for a name that the chart lacks. One that is no list has one value.
    const Definition::Constant* constant(std::string_view name) const;

    // Each gives -1 for an unknown name.
    int findEvent(std::string_view name) const {
        const int likely = name.empty() ? -1 : m_likelyEvents[glanceAt(name)];
        return likely >= 0 && m_definition.events[likely].name == name ? likely : findIn(m_events, name);
    }
    int findVariable(std::string_view name) const { return findIn(m_variables, name); }
    int findHostFunction(std::string_view name) const { return findIn(m_hostFunctions, name); }

    enum class Warned : std::uint8_t { Variable, Param, HostFunction };
    /// True the first time that any machine of this chart, or of its variants, asks about a declaration.
    bool claimWarning(Warned subject, int index) const;

    /// What `event.name` is. `params` are the event's own.
    Value nameOf(Event event, std::span<const Value> params) const;
    const Value& defaultSelf() const { return m_self; }
    /// Where an entry of Definition::params is among a declared event's params, or -1.
    int paramPosition(int event, int param) const;
    /// The other way round.
    int paramAt(int event, std::size_t position) const { return m_eventParams[event][position]; }
    /// How many values a machine must keep for the params of the current event.
    std::size_t maxParamCount() const { return m_maxParamCount; }

    const Features& features() const { return m_features; }
    const TransitionFacts& transitionFacts(int transition) const { return m_transitionFacts[transition]; }
    const StateFacts& facts(StateIndex state) const { return m_stateFacts[state]; }
    /// The transition whose cooldown this one shares: the first with its id. It must be rationed.
    int rationOf(int transition) const { return m_rations[transition]; }
    std::span<const Definition::Alarm> alarmsOf(StateIndex timed) const;
    const BitSet& leaves() const { return m_leaves; }
    const BitSet& tickingStates() const { return m_ticking; }
    const Frames& frames() const { return m_frames; }
    /// The size of MachineState::bits.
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

    /// A hash with no loop, which tells most of a chart's events apart.
    static std::uint8_t glanceAt(std::string_view name) {
        const auto byte = [name](std::size_t at) {
            return static_cast<std::uint32_t>(std::uint8_t(name[at]));
        };
        const std::uint32_t sample = byte(0) << 24 | byte(name.size() / 2) << 16 |
                                     byte(name.size() - 1) << 8 | std::uint8_t(name.size());
        return static_cast<std::uint8_t>(sample * 2654435761U >> 24);
    }
    template <class Named>
    static NameIndex indexByName(const std::vector<Named>& items);
    static int findIn(const NameIndex& names, std::string_view name);

    void indexDeclarations();
    void analyzeStates();
    void analyzeTransitions();
    void analyzeTime();
    void planEntries();
    void findShortcuts();
    void findSimpleMoves();
    void tabulateCandidates();
    std::span<const int> collectCandidates(StateIndex leaf, Event event, std::span<const Value> params,
                                           std::vector<int>& found) const;

    Definition m_definition;
    NameIndex m_events;
    /// By glanceAt(), an event that has such a name, or -1.
    std::array<int, 256> m_likelyEvents{};
    NameIndex m_variables;
    NameIndex m_hostFunctions;
    NameIndex m_constants;
    std::vector<Value> m_eventNames;
    std::vector<std::vector<int>> m_eventParams;
    std::size_t m_maxParamCount = 0;
    Value m_self;
    Value m_tickName;

    Features m_features;
    PreparedBlocks m_blocks{m_definition};
    std::vector<TransitionFacts> m_transitionFacts;
    std::vector<const StateFacts*> m_entered;
    std::deque<SimpleMove> m_simpleMoves;
    std::vector<StateFacts> m_stateFacts;
    BitSet m_leaves;
    BitSet m_ticking;
    int m_bitCount = 0;
    /// The eventless transitions, ticks, and then each declared event.
    std::vector<Column> m_columns;
    std::vector<int> m_rations;
    /// In the order of the states that they time.
    std::vector<Definition::Alarm> m_alarms;
    Frames m_frames{*this, m_definition.states.size()};

    const Program* m_base = nullptr;
    std::string m_variantName;
    /// Variants are built when first asked for, since a game may use few of many.
    mutable std::vector<std::unique_ptr<Program>> m_variants;
    mutable std::mutex m_variantsLock;
    mutable std::vector<std::atomic<bool>> m_warned;
};

} // namespace statewick
