#pragma once

#include "core/export/foreign/conversion.h"

#include <functional>
#include <set>

namespace statewick::foreign {

/// How JavaScript reaches the chart's data in one format. An empty owner stands for the global scope.
struct ScriptDialect {
    std::string variableOwner;
    std::string constantOwner;
    std::string hostOwner;
    std::string paramOwner;
    std::string eventName;
    /// Inside a helper: the current event, as an object with a `name` and perhaps `data`.
    std::string helperEvent;
    /// What helpers that read the event take as their first argument, if anything.
    std::string eventArgument;
    /// How the events start that stand for timers, and then any others that have no name in the chart.
    std::vector<std::string> unnamedEventPrefixes;
    std::string doneEventPrefix;
    std::function<std::string(StateIndex)> inState;
    /// The name that the format has for an event of the chart.
    std::function<std::string(const std::string&)> nameOfEvent;
    /// Whether `self` and `nobody` are defined, in place of the chart's name and null.
    bool hasWordsForAgents = false;
};

/// A JavaScript literal. Strings are in single quotes, which XML attributes need not escape.
std::string scriptLiteral(const Value& value);
std::string scriptLiteral(const Definition::Constant& constant);
/// An object literal, from names and the JavaScript for their values.
std::string scriptObject(const std::vector<std::pair<std::string, std::string>>& fields);
/// `owner.name`, or `owner['name']`.
std::string scriptMember(const std::string& owner, const std::string& name);
/// A name as the key in an object literal.
std::string scriptKey(const std::string& name);

/// Writes expressions as JavaScript, with named guards written out, and the helper functions that they need.
class ScriptWriter {
public:
    static constexpr std::array helperNames{"roundAway",  "codePoints", "randomBetween", "byChance",
                                            "eventParam", "eventName",  "eventSender",   "translateAndFill"};
    using Fields = std::vector<std::pair<std::string, std::string>>;

    ScriptWriter(const Definition& chart, Conversion& conversion, ScriptDialect dialect);

    /// The transition whose code comes next, which may show that the event has certain params; or null.
    void setTransition(const Definition::Transition* transition) { m_transition = transition; }

    std::string expression(const Node& node) { return operand(node, Binding::Conditional); }
    /// The value of an assignment, kept within the variable's range.
    std::string assigned(const Node& assignment);
    /// Writes a call of the game; or of `sendTo`, for a send to another agent.
    std::string call(const Node& statement);
    /// The params of a raise or a send.
    Fields fieldsOf(const Node& statement);
    /// The arguments of a task, by the names of its params.
    Fields inputOf(const Node& task);
    /// Writes a delay, clamped so that it is never below 0.
    std::string delay(const Node& node);

    /// The definitions of the helpers used so far.
    std::string helpers() const;
    bool namesAgents() const { return m_namesAgents; }
    bool sendsToOthers() const { return m_sendsToOthers; }

private:
    enum class Binding { Conditional, Or, And, Equality, Order, Sum, Product, Unary, Atom };
    struct Piece {
        std::string text;
        Binding binding = Binding::Atom;
    };

    std::string literal(const Value& value);
    std::string self();
    std::string operand(const Node& node, Binding loosest);
    Piece piece(const Node& node);
    Piece operation(const Node& node);
    Piece infix(const Node& node, const char* sign, Binding binding);
    Piece equality(const Node& node);
    Piece applied(const std::string& function, const Node& node);
    Piece helper(const char* name, const Node& node);
    Piece eventHelper(const char* name, std::vector<std::string> arguments = {});
    Piece param(const Definition::Field& field);
    Piece translation(const Node& node);
    bool isGivenByEveryEvent(const std::string& param);
    std::string eventHelpers() const;

    const Definition& m_chart;
    Conversion& m_conversion;
    ScriptDialect m_dialect;
    const Definition::Transition* m_transition = nullptr;
    std::set<std::string> m_helpers;
    bool m_readsSender = false;
    bool m_sendsToOthers = false;
    bool m_namesAgents = false;
};

} // namespace statewick::foreign
