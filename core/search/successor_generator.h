#pragma once

#include "core/runtime/machine/machine.h"
#include "core/search/run_observer.h"
#include "core/search/state_codec.h"

namespace statewick::search {

/// One thing that can happen to a machine: a call of the game's, or an instant at which something is due.
struct Move {
    PlayStep::Kind kind = PlayStep::Kind::Start;
    /// The event of a Send.
    const InputEvent* input = nullptr;
    std::vector<Value> params = {};
    /// Whether a Wait ends in a tick.
    bool hasTick = false;
    /// What `event.dt` must be, if that matters.
    std::optional<std::int32_t> tickLength = {};
    MoveTiming timing = {};
    /// Whether the move can come next at every point of the zone, and not just in a part of it.
    bool isAlwaysEnabled = true;
    /// The variable of a Set, whose value is the only param.
    const InputVariable* variable = nullptr;
    /// The state whose task a Finish or a Fail ends.
    StateIndex task = noState;
    Value sender = Value::nobody();
};

/// When ticks come: never in a way that matters, every `tickEvery`, or at the end of each wait.
enum class Ticking : std::uint8_t { Unnoticed, Periodic, AfterEachWait };

/// The next-state function of the search. It finds every move from a state by running the real step function
/// with every choice, so the search has no semantics of its own.
class SuccessorGenerator {
public:
    struct Options {
        /// The rules or the goal, which decide what matters.
        std::vector<const Node*> conditions;
        bool judgesRules = false;

        /// Whether the game sets its inputs.
        bool setsInputs = true;
    };
    /// Called after each run, which the accessors below then describe. False ends the expansion.
    using Visitor = std::function<bool()>;

    /// `origin` is at rest, or has not started.
    SuccessorGenerator(const Machine& origin, const Options& options, Budget& budget);
    SuccessorGenerator(const SuccessorGenerator&) = delete;
    SuccessorGenerator& operator=(const SuccessorGenerator&) = delete;

    const Machine& origin() const { return m_origin; }
    const Key& originKey() const { return m_originKey; }
    /// The time that is left on each clock of the origin.
    const std::vector<MoveTiming::Source>& originClocks() const { return m_originClocks; }
    const ConeOfInfluence& cone() const { return m_cone; }
    Ticking ticking() const { return m_ticking; }
    const Value& self() const { return m_self; }
    const std::vector<InputVariable>& inputs() const { return m_alphabet.variables(); }
    const StateCodec& codec() const { return m_codec; }
    /// Whether a real machine is in that state, its clocks aside.
    bool matches(const Machine& machine, Words key);

    /// Decodes a state, which canBe() and expand() then work on.
    void load(Words key);
    Words key() const { return m_key; }
    const MachineState& loaded() const { return m_from; }
    const Zone& zone() const { return m_zone; }
    /// Whether the loaded machine has started, is between two calls, and has taken a step since the last
    /// `set`.
    bool isAtRest() const {
        return m_from.status != Status::NotStarted && m_moment.phase != Phase::MidWait &&
               !m_moment.followsSet;
    }
    /// Whether some answers of the game give the condition the value `wanted`; choices() then has them. With
    /// `countsFaults` a fault will do as well, and choices() has that too.
    bool canBe(const Node& condition, bool wanted, bool countsFaults = false);
    void expand(const Visitor& visit);
    /// Moves come in groups: the start or a step, the sending of each event, the ends of tasks, the setting
    /// of each input, and the waits. Whether a group is empty depends on the control state alone.
    std::size_t groupCount() const { return m_groupCount; }
    /// Makes the runs of one group. Returns false if the expansion is to end.
    bool expand(std::size_t group, const Visitor& visit);
    /// Whether, since load(), some choice was left untried.
    bool isIncomplete() const { return m_isIncomplete; }
    /// For every choice that was ever left untried, what the designer should bound.
    const std::set<std::string>& incompleteBecause() const { return m_incompleteBecause; }

    /// Whether, since load(), the game was called where it could change the outcome by sending an event or
    /// ending a task at once.
    bool mayReact() const { return m_mayReact; }
    bool couldEverReact() const { return m_couldEverReact; }
    /// Has such runs made too, with at most one event. They are left out at first, so that simple ways are
    /// found first.
    void tryReactions(bool isTried) { m_triesReactions = isTried; }
    /// Whether any run or state has had a guess in place of a time.
    bool hasEverGuessed() const { return m_hasEverGuessed; }

    // The run that has just been made.
    const Move& move() const { return m_move; }
    const ChoiceEnumerator& choices() const { return m_choices; }
    RunObserver& observer() { return m_observer; }
    const RunObserver& observer() const { return m_observer; }
    /// The key of the state that it led to. Empty after a runaway, or if too many events are pending.
    Words target() const { return m_hasTarget ? Words(m_target) : Words(); }
    bool leadsElsewhere() const { return m_hasTarget && !WordTable::isSame(m_target, m_key); }
    bool isFaultFree() const { return m_hasTarget && m_choices.faults.empty(); }
    bool endsAtRest() const { return m_targetMoment.phase != Phase::MidWait; }
    /// Whether it went by a guess at a time, so that a real machine may do otherwise.
    bool isGuess() const { return m_isGuess; }
    bool endsRunning() const { return m_state.status == Status::Running; }
    bool hasRunAway() const {
        return std::ranges::count(m_choices.faults, Fault::Kind::Runaway, &Fault::kind) > 0;
    }
    /// Whether it took a transition, or changed a variable in the cone of influence.
    bool makesProgress() const { return m_makesProgress; }

private:
    void writeKey(const MachineState& state, Moment moment, Key& key);
    bool tryStep(const Visitor& visit);
    bool trySending(const InputEvent& input, const Visitor& visit);
    bool mayQueueAnother() const;
    bool isSureToBeIgnored(const InputEvent& input) const;
    bool tryWaits(const Visitor& visit);
    bool tryWait(MoveTiming::Delay delay, std::uint64_t due, bool hasTick, const Visitor& visit);
    bool trySetting(const InputVariable& input, const Visitor& visit);
    bool tryMove(const Visitor& visit);
    bool tryChoices(const Visitor& visit);
    void chooseParams(const InputEvent& input, std::vector<Value>& params);
    void chooseInputs();
    void restore();
    void perform();
    void makeDue();
    void findTarget();
    bool isOverloaded();
    bool mayRunAgain(std::uint32_t runs);
    void markIncomplete(const std::string& reason);
    void markGuess(const std::string& reason);

    // These are in ongoing_moves.cpp.
    bool tryEndingTasks(const Visitor& visit);
    void endTask(StateIndex state, bool succeeds);
    void noteGameCalled(int function);
    void sendFromCall();
    void noteOutcomeTaken();
    void noteOngoing();
    void guessPausedTime();
    void keepClocksRunning();

    Machine m_origin;
    const Program& m_program;
    Budget& m_budget;
    ConeOfInfluence m_cone;
    Value m_self;
    InputAlphabet m_alphabet;
    Ticking m_ticking;
    /// Whether an event that no active state listens to leaves the machine as it is.
    bool m_ignoresUnheardEvents;
    /// How many events the chart's code can have pending without repeating itself.
    std::size_t m_senders;
    StateCodec m_codec;
    /// Where the groups for the inputs begin. The one before may be for tasks.
    std::size_t m_firstInputGroup;
    std::size_t m_groupCount;
    Key m_originKey;
    std::vector<MoveTiming::Source> m_originClocks;

    Key m_key;
    MachineState m_from;
    Moment m_moment;
    Zone m_zone;
    bool m_isIncomplete = false;
    std::set<std::string> m_incompleteBecause;
    std::uint32_t m_mostRuns = 1U << 21;

    Move m_move;
    MachineState m_state;
    /// Whether `m_state` may differ from `m_from`.
    bool m_isChanged = true;
    ChoiceEnumerator m_choices;
    RunObserver m_observer;
    Key m_target;
    Moment m_targetMoment;
    bool m_hasTarget = false;
    bool m_makesProgress = false;
    bool m_isLoadedInexact = false;
    bool m_isGuess = false;
    bool m_hasEverGuessed = false;

    bool m_triesReactions = false;
    bool m_mayReact = false;
    bool m_couldEverReact = false;
    /// Whether the current move is worth trying again with reactions, and whether it is being.
    bool m_isWorthReacting = false;
    bool m_isReacting = false;
    /// What the current run has seen of calls and tasks.
    struct TaskNotes {
        int started = 0;
        int macrostepOfFirstCall = 0;
        bool hasSent = false;
        /// The machine each time that it took an outcome. Once one comes again, no more tasks end at once.
        std::set<std::vector<std::int64_t>> seen = {};
        bool isGoingRound = false;
    } m_tasks;
};

} // namespace statewick::search
