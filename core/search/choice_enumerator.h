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
    /// With `keepsAnswers`, a query keeps its answer for a whole call, as a scenario's stub does, and not
    /// just for one event. `from` is the machine before the move.
    ChoiceEnumerator(InputAlphabet& alphabet, const MachineState& from, Value self, bool keepsAnswers)
        : Host(Hooks::None), m_alphabet(alphabet), m_from(from), m_self(std::move(self)),
          m_keepsAnswers(keepsAnswers) {}

    void beginMove() { m_stack.clear(); }
    void beginRun() {
        m_made = 0;
        if (m_hasChosen) {
            forgetRun();
        }
        faults.clear();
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
    /// Queries may now answer anew.
    void beginEvent() { m_event += m_keepsAnswers ? 0 : 1; }

    // What this run has come to.
    std::vector<HostAnswer> answers;
    std::vector<Value> rolls;
    std::vector<Fault> faults;
    /// Why some of this run's choices did not cover every possible value.
    std::vector<std::string> incompleteBecause;
    /// Whether a query changed its answer between two events.
    bool hasChangedAnswer = false;

    /// Called with the function of each task that starts.
    std::function<void(int function)> taskStarted;

    std::optional<Value> query(int function, std::span<const Value> arguments) override;
    std::optional<std::int32_t> random(std::int32_t low, std::int32_t high) override;
    std::optional<bool> chance(double probability) override;
    void startTask(TaskId /*task*/, int function, std::span<const Value> /*arguments*/) override {
        taskStarted(function);
    }
    void fault(const Fault& fault) override;
    std::optional<Value> self() override { return m_self; }

private:
    struct Choice {
        std::size_t index;
        std::size_t count;
    };
    /// Only a loop makes more choices in one call. Those beyond are made at random.
    static constexpr std::size_t mostChoices = 200;

    void forgetRun();
    void markIncomplete(const std::string& reason);
    std::vector<Value> namesFor(const Sample& sample) const;

    InputAlphabet& m_alphabet;
    const MachineState& m_from;
    Value m_self;
    bool m_keepsAnswers;
    std::vector<Choice> m_stack;
    std::size_t m_made = 0;
    bool m_hasChosen = false;
    Random m_random;
    std::uint64_t m_event = 0;
    /// For each of `answers`, the event that it was last given in.
    std::vector<std::uint64_t> m_answeredIn;
    std::vector<Value> m_namesPicked;
};

} // namespace statewick::search
