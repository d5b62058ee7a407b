#pragma once

#include "core/runtime/machine/host.h"
#include "core/runtime/machine/machine_state.h"
#include "core/search/input_alphabet.h"
#include "core/search/play.h"

#include <algorithm>

namespace statewick::search {

/// Whether two faults are of one kind and at one place in the chart, whatever their messages.
bool isSameFault(const Fault& first, const Fault& second);

/// The answer in a list to one question, or the list's end.
template <class Answers>
auto findAnswer(Answers& answers, int function, std::span<const Value> arguments) {
    return std::ranges::find_if(answers, [&](const HostAnswer& answer) {
        return answer.function == function && std::ranges::equal(answer.arguments, arguments);
    });
}

/// Stands in for the game and the dice, and enumerates their nondeterministic choices depth first: a move is
/// run again and again until every combination has been tried.
class ChoiceEnumerator : public Host {
public:
    /// `from` is the machine before the move.
    ChoiceEnumerator(const Definition& definition, InputAlphabet& alphabet, const MachineState& from,
                     Value self)
        : Host(Hooks::None), m_definition(definition), m_alphabet(alphabet), m_from(from),
          m_self(std::move(self)) {}

    void beginMove() { m_stack.clear(); }
    void beginRun() {
        m_made = 0;
        if (m_hasChosen) {
            forgetRun();
        }
        faults.clear();
        calls.clear();
    }
    /// Backtracks to the next combination of choices. False if there is none.
    bool advance() {
        while (!m_stack.empty() && ++m_stack.back().index == m_stack.back().count) {
            m_stack.pop_back();
        }
        return !m_stack.empty();
    }
    /// How many choices this run has made; or after advance(), how many lead up to the one that changed.
    std::size_t choicesMade() const { return m_made; }
    std::size_t choicesKept() const { return m_stack.size(); }

    /// Chooses one of a sample's values for this run.
    Value pick(const Sample& sample);
    /// Chooses a number below `count`.
    std::size_t pickIndex(std::size_t count);
    /// Chooses who sends an event.
    Value pickSender();

    // What this run has come to.
    /// The first that each question got.
    std::vector<HostAnswer> answers;
    std::vector<int> calls;
    std::vector<Reaction> reactions;
    std::vector<Value> rolls;
    std::vector<Fault> faults;
    /// Why some of this run's choices did not cover every possible value.
    std::vector<std::string> incompleteBecause;
    /// Called inside each command, and inside each call that starts a task.
    std::function<void(int function)> gameCalled;

    std::optional<Value> query(int function, std::span<const Value> arguments) override;
    std::optional<std::int32_t> random(std::int32_t low, std::int32_t high) override;
    std::optional<bool> chance(double probability) override;
    void command(int function, std::span<const Value> /*arguments*/) override {
        calls.push_back(function);
        gameCalled(function);
    }
    void startTask(TaskId /*task*/, int function, std::span<const Value> arguments) override {
        command(function, arguments);
    }
    void fault(const Fault& fault) override;
    std::optional<Value> self() override { return m_self; }

private:
    struct Choice {
        std::size_t index;
        std::size_t count;
    };
    /// The answer that a question has now.
    struct Standing {
        Value value;
        /// How many calls had been made when it was given, and how often it has been asked anew.
        std::size_t calls;
        std::size_t renewals = 0;
    };

    /// Only a loop makes more choices in one call. Those beyond are made at random.
    static constexpr std::size_t mostChoices = 200;

    void forgetRun();
    void markIncomplete(const std::string& reason);
    std::vector<Value> namesFor(const Sample& sample) const;

    const Definition& m_definition;
    InputAlphabet& m_alphabet;
    const MachineState& m_from;
    Value m_self;

    std::vector<Choice> m_stack;
    std::size_t m_made = 0;
    bool m_hasChosen = false;
    Random m_random;
    /// For each of `answers`.
    std::vector<Standing> m_standings;
    std::vector<Value> m_namesPicked;
};

} // namespace statewick::search
