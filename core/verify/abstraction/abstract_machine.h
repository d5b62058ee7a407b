#pragma once

#include "core/runtime/machine/observer.h"
#include "core/verify/abstraction/abstract_evaluator.h"

namespace statewick::abstraction {

/// One thing that can happen in a situation.
struct AbstractMove {
    /// Whether a game that wants to get somewhere can count on it.
    enum class Role : std::uint8_t {
        Offered, ///< the game may make it
        TaskEnd, ///< likewise, and sooner or later it must
        Due,     ///< if time passes or the call goes on, one of these comes, and nobody can say which
        Aside,   ///< some game may make it, but no way out may need it
    };
    enum class Kind : std::uint8_t {
        Start,
        Send,
        Finish,
        Fail,
        Step,
        Timer,
        Countdown,
        Alarm,
        Tick,
        EmptyTick,
        End,
        Linger,
        Look
    };

    Role role;
    Kind kind;
    /// The game's event, the task's state, the timer's transition, or the countdown's position.
    int subject = 0;
};

/// What one run has done, in order.
struct Deed {
    enum class Kind : std::uint8_t {
        Took,
        Left,
        MetRule,
        BrokeRule,
        Faulted,
        Dropped,
        MayHaveChanged,
        Finished
    };

    Kind kind;
    int subject = 0;

    std::uint32_t word() const {
        return static_cast<std::uint32_t>(subject) << 3 | static_cast<std::uint32_t>(kind);
    }
    static Deed of(std::uint32_t word) { return {static_cast<Kind>(word & 7), static_cast<int>(word >> 3)}; }
};

/// The next-state function of the abstraction. It runs the real step function on the skeleton, and stands in
/// for the clock, the queue and the game. Timers come in any order, apart from those of one state.
class AbstractMachine : private Host, private Observer {
public:
    /// The measures that only fall because the game is sure to end a task.
    static constexpr Measures taskMeasures = Measures{0xFF} << 56;

    AbstractMachine(const Skeleton& skeleton, const Precision& precision, ChoiceTree& choices);

    Situation origin() const;
    std::vector<AbstractMove> movesFrom(const Situation& from) const;
    /// Makes one run, with the choices that come next. The leaf lacks its target and its label.
    Branch run(const Situation& from, const AbstractMove& move);
    /// Comes after the last run of a move.
    void endMove();

    /// Where the last run led. Null if it was cut off in a loop, or only looked.
    Situation* target() { return m_hasTarget ? &m_now : nullptr; }
    const std::vector<std::uint32_t>& deeds() const { return m_deeds; }
    const std::set<const Node*>& faultyCode() const { return m_code.faultyCode; }

    /// For each state, whether any run has entered it.
    std::vector<bool> wasEntered;
    /// The transitions of loops that may not end.
    std::set<int> looping;
    /// Whether a queue or a stack grew past what the abstraction follows.
    bool hasOverflowed = false;

private:
    /// A point within a run that it may come back to.
    struct Milestone {
        std::uint64_t summary;
        int changedAnswers;
        int chancesToEnd;
    };

    void addTimeMoves(const Situation& from, AbstractMove::Role role, bool hasTimePassed,
                      std::vector<AbstractMove>& moves) const;
    void addGameMoves(const Situation& from, bool isAside, std::vector<AbstractMove>& moves) const;
    Measures runningMeasures(const Situation& situation) const;

    void begin(const AbstractMove& move);
    void perform(const AbstractMove& move);
    void deliver(Event event, const Value& sender, std::span<const Value> params = {});
    void deliver(const SentEvent& sent);
    void fireTimer(int transition);
    void endCountdown(int position);
    void settle();
    void judgeRules(bool looksOnly);
    void closeEvent();
    int delayOf(int transition);
    void note(Deed::Kind kind, int subject = 0) { m_deeds.push_back(Deed{kind, subject}.word()); }

    std::optional<Value> query(int function, std::span<const Value> arguments) override;
    void command(int function, std::span<const Value> arguments) override;
    void startTask(TaskId task, int function, std::span<const Value> arguments) override;

    std::optional<std::int32_t> random(std::int32_t low, std::int32_t high) override;

    void eventTaken(Event event, std::span<const Value> params, bool wasRaised) override;
    void transitionTaken(int transition) override;
    void stateExited(StateIndex state) override { note(Deed::Kind::Left, state); }
    void stateResumed(std::span<const PausedTime> paused) override;
    void stateEntered(StateIndex state) override;
    bool wantsPause() override;

    const Skeleton& m_skeleton;
    const Definition& m_definition;
    const Precision& m_precision;
    ChoiceTree& m_choices;
    Situation m_now;
    AbstractEvaluator m_code;

    Branch m_leaf;
    bool m_hasTarget = false;
    std::vector<std::uint32_t> m_deeds;
    StateIndex m_resumed = noState;
    /// What is wrong if the current event is not accepted.
    std::vector<Deed> m_ifRefused;
    std::vector<int> m_taken;
    bool m_hasRepeated = false;
    std::vector<Milestone> m_milestones;
    /// Loops that the dice or a command may end, and the points from which some run did end.
    std::map<std::uint64_t, std::vector<int>> m_hopefulLoops;
    std::set<std::uint64_t> m_endedFrom;
};

} // namespace statewick::abstraction
