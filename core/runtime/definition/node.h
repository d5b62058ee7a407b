#pragma once

#include "core/runtime/definition/value.h"

#include <memory>
#include <vector>

namespace statewick {

/// What a Node does. Expressions come first. A comment says what `index` names, and then what `args` are.
enum class Op : std::uint8_t {
    Literal,
    Variable, ///< variable
    Constant, ///< constant
    Item,     ///< list constant; position
    Param,    ///< entry of Definition::params
    InState,  ///< state
    Elapsed,  ///< state
    Count,    ///< list constant
    Query,    ///< host function; every argument
    Guard,    ///< named guard
    EventName,
    EventSender,
    EventDt,
    Resumed,
    Self,
    Not,
    And, ///< two or more operands
    Or,  ///< two or more operands
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Negate,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Conditional,
    Min,
    Max,
    Abs,
    ToFloat,
    Truncate,
    Round,
    Length,
    ToString,
    Translate, ///< the text, and then what to put before a {name} to find it in each including state
    Random,
    Chance,

    Block,
    Assign,  ///< variable; value
    Command, ///< host function, which for a state's `task` is a task; every argument
    Action,  ///< named action
    Raise,   ///< event; every param
    Send,    ///< event; every param, the delay and the recipient. `literal` is the label, or empty
    Cancel,  ///< `literal` is the label
    If,      ///< condition, Block, condition, Block, ... and perhaps a last Block
    Log,
    Absent, ///< stands for a delay or a recipient that a send does not have
};

constexpr auto spellingOf(Op /*any*/) {
    return std::array{"lit",   "var",    "const",   "item",      "param",       "in",      "elapsed",
                      "count", "query",  "guard",   "eventName", "eventSender", "eventDt", "resumed",
                      "self",  "not",    "and",     "or",        "eq",          "ne",      "lt",
                      "le",    "gt",     "ge",      "neg",       "add",         "sub",     "mul",
                      "div",   "rem",    "cond",    "min",       "max",         "abs",     "float",
                      "int",   "round",  "len",     "str",       "translate",   "random",  "chance",
                      "block", "assign", "command", "action",    "raise",       "send",    "cancel",
                      "if",    "log",    "absent"};
}
static_assert(Spelling<Op>::words.size() == static_cast<std::size_t>(Op::Absent) + 1);

constexpr bool isExpression(Op op) {
    return op < Op::Block;
}

constexpr bool hasIndex(Op op) {
    return (op >= Op::Variable && op <= Op::Guard) || (op >= Op::Assign && op <= Op::Send);
}

constexpr bool hasLiteral(Op op) {
    return op == Op::Literal || op == Op::Send || op == Op::Cancel;
}

/// A typed expression or a statement. Names are resolved to indices, and every conversion is a node.
struct Node {
    Op op = Op::Absent;
    Type type = Type::Bool;
    std::int32_t index = 0;
    std::vector<Node> args = {};
    Value literal = {};

    static Node of(Value value) { return {Op::Literal, value.type(), 0, {}, std::move(value)}; }
};

/// Visits a node and all below it. It does not follow named guards and actions.
template <class Visit>
void forEachNode(const Node& node, const Visit& visit) {
    visit(node);
    for (const Node& argument : node.args) {
        forEachNode(argument, visit);
    }
}

/// A guard, delay, weight, task or block.
struct Code {
    std::string text;
    Node tree;
};

/// Null where there is no code. Transitions that were expanded from one share theirs.
using SharedCode = std::shared_ptr<const Code>;

} // namespace statewick
