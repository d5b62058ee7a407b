#pragma once

#include "core/expr/syntax.h"
#include "core/runtime/machine/machine.h"

namespace statewick::inline analysis {

/// An expression about a run. Beside its own machine's names it may read what lies outside that machine.
struct Formula {
    struct Reading {
        enum class Kind : std::uint8_t {
            Time,
            Argument, ///< of the task that begins; `node.index` is its position
            Game,     ///< `node`, in the stand-in
            Agent,    ///< `node`, in the agent called `subject`
            Alive,    ///< whether the agent called `subject` is
            Sum,      ///< of `node`, over the living agents of the template called `subject`
        };

        Kind kind;
        std::string subject = {};
        Node node = {};
    };

    /// The variables from `firstReading` on stand for the readings.
    Node tree;
    int firstReading = 0;
    std::vector<Reading> readings = {};

    /// Whether it, or a part that another machine computes, asks for an `elapsed`.
    bool asksForElapsed() const;
    /// Whether its value can change while nothing happens.
    bool followsTheClock() const;
};

/// What a formula can name.
struct FormulaNames {
    const Definition& own;
    const Definition* game = nullptr;
    /// The task whose params it may read.
    const Definition::HostFunction* task = nullptr;
    /// In a world, the chart of an agent and of a template. Null for a name that it lacks.
    std::function<const Definition*(const std::string&)> agent = {};
    std::function<const Definition*(const std::string&)> agentTemplate = {};
};

/// Without a type, any will do. `role` names the formula in messages.
Result<Formula, CodeError> compileFormula(std::string_view text, std::optional<Type> type,
                                          std::string_view role, const FormulaNames& names);

/// The formula's tree, with a value in place of each reading.
Result<Node> withReadings(const Formula& formula,
                          const std::function<Result<Value>(const Formula::Reading&)>& read);

} // namespace statewick::inline analysis
