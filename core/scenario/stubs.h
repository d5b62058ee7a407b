#pragma once

#include "core/runtime/machine/host.h"
#include "core/scenario/input.h"

#include <map>

namespace statewick::inline analysis {

/// Answers host queries, translates, and names the machine, in place of a game.
class Stubs : public Host {
public:
    /// Sets a query's answer. With no arguments it answers for all, and replaces those for particular ones.
    void answer(int function, std::vector<Value> arguments, Value value);
    /// Applies a Stub input. Returns false if the chart has no query of that name that may give this answer.
    bool take(const Input& input, const Program& program);
    /// Keeps the answers that suit another version of the chart. Returns a sentence for each other one.
    std::vector<std::string> carryOver(const Program& from, const Program& to);
    /// The answer that was set for all arguments, if any.
    std::optional<Value> generalAnswer(int function) const;
    /// The answers alone.
    std::vector<Input> asInputs(const Definition& definition) const;

    std::optional<Value> answerTo(int function, std::span<const Value> arguments) const;
    std::optional<Value> query(int function, std::span<const Value> arguments) override {
        return answerTo(function, arguments);
    }

    std::string translate(std::string_view text) override;
    std::optional<Value> self() override { return ownName; }

    std::optional<Value> ownName;
    std::map<std::string, std::string, std::less<>> translations;

private:
    struct Answers {
        std::optional<Value> general;
        std::vector<std::pair<std::vector<Value>, Value>> particular;
    };

    std::map<int, Answers> m_answers;
};

} // namespace statewick::inline analysis
