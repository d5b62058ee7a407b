#pragma once

#include "core/verify/abstraction/quantities.h"
#include "core/verify/abstraction/situation.h"

namespace statewick::abstraction {

/// Runs a chart's code in a situation. Whatever the game, the dice or a cell leaves open forks the move.
class AbstractEvaluator {
public:
    AbstractEvaluator(const Skeleton& skeleton, const Precision& precision, Situation& situation,
                      ChoiceTree& choices);

    /// `inputs` says who decides the inputs that are still unread.
    void beginRun(Decider inputs = Decider::Game);
    /// Writes the variables back to the situation, and which way they have moved to the leaf.
    void endRun(Branch& leaf);

    /// Has the game choose the inputs that it may only give at the start.
    void chooseFirstValues();

    /// The params for an event that the machine is about to take. The result is its one param in the
    /// skeleton.
    int paramsFor(const SentEvent& sent);
    /// Those of the game's event are chosen as they are read.
    void expectParamsFromGame();
    /// The world moves on while the machine rests.
    void forgetAnswers() { m_asked.clear(); }

    // A fault ends the code, as in a real machine. It gives false, or nothing.
    bool run(const Node& block);
    bool holds(const Node& condition);
    std::optional<Quantity> amount(const Node& expression);
    /// For a rule, whose fault is none of the machine's.
    std::optional<bool> judge(const Node& condition);
    void reportFault(const Node& code);
    bool isAtLeast(const Quantity& amount, double least);

    /// A summary of all that decides how the macrostep goes on. It forgets what is not in that.
    std::uint64_t summarise();

    static Measures measureOf(int rank, bool isUpward) {
        return Measures{1} << (2 * rank + (isUpward ? 1 : 0));
    }
    static constexpr int mostRankedVariables = 12;

    /// Whether the current event is the game's.
    bool isFromGame = false;
    bool isResuming = false;
    bool isStarting = false;
    /// Whether a tick's length may be 0, and not just 1 ms or more.
    bool isEmptyTick = false;
    // What this run has come to.
    bool hasFailed = false;
    bool mayHaveChangedVariable = false;
    /// How often a question got another answer, and how often it or the dice could end a loop.
    int changedAnswers = 0;
    int chancesToEnd = 0;
    /// The delayed events that it has started.
    std::vector<int> delayedEvents;
    /// The code in which some run has faulted.
    std::set<const Node*> faultyCode;

private:
    struct Asked {
        Situation::Answer answer;
        Quantity value;
        bool isStale = false;
        bool isMeantToChange = false;
    };

    Quantity value(const Node& node);
    bool truth(const Node& node);
    Quantity arithmetic(const Node& node);
    Quantity fail();
    bool ends(const Node& code);

    Quantity variable(int index);
    Quantity param(int index);
    Quantity answer(const Node& query);
    Quantity draw(const Node& random);
    bool chance(const Node& node);
    Quantity elapsed(StateIndex state);
    Quantity tickLength();
    /// One of the values that the game may give.
    Quantity offered(const Partition& partition, Type type, Decider decider, int* offer = nullptr);
    int cellOf(const Partition& partition, const Quantity& quantity);

    void noteGameCalled(int function);
    void execute(const Node& statement);
    void send(const Node& statement, std::span<const Quantity> arguments);
    void cancel(int label);

    const Skeleton& m_skeleton;
    const Definition& m_definition;
    const Precision& m_precision;
    Situation& m_situation;
    ChoiceTree& m_choices;
    Quantities m_quantities;
    /// For each variable, which pair of measures is its own, or -1.
    std::vector<int> m_ranks;

    Decider m_inputs = Decider::Game;
    bool m_isFailing = false;
    std::vector<std::optional<Quantity>> m_variables;
    /// The params of each event of this run, one event after another.
    std::vector<std::optional<Quantity>> m_params;
    std::vector<Asked> m_asked;
    std::optional<Quantity> m_sender;
    std::optional<Quantity> m_tickLength;
};

} // namespace statewick::abstraction
