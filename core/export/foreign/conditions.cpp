#include "core/export/foreign/conditions.h"

#include "core/base/text.h"
#include "core/export/foreign/chart_facts.h"
#include "core/expr/lexer.h"

#include <fmt/format.h>

#include <algorithm>

namespace statewick::foreign::conditions {
namespace {

SharedCode made(std::string text, Node tree) {
    return std::make_shared<const Code>(Code{std::move(text), std::move(tree)});
}

SharedCode number(std::int32_t value) {
    return made(std::to_string(value), Node::of(value));
}

bool isAlways(const SharedCode& condition) {
    return !condition || (condition->tree.op == Op::Literal && condition->tree.literal.asBool());
}

/// In brackets, if its outermost operator is one from `loosest` to `tightest`, or `?:`.
std::string operandText(const Code& code, Op loosest, Op tightest) {
    const Op op = code.tree.op;
    return (op >= loosest && op <= tightest) || op == Op::Conditional ? '(' + code.text + ')' : code.text;
}

SharedCode joined(Op op, const std::vector<SharedCode>& parts) {
    if (parts.size() == 1) {
        return parts.front();
    }
    std::vector<std::string> texts;
    Node tree{op, Type::Bool};
    for (const SharedCode& part : parts) {
        const Op other = op == Op::And ? Op::Or : Op::And;
        texts.push_back(operandText(*part, other, other));
        tree.args.push_back(part->tree);
    }
    return made(join(texts, op == Op::And ? " and " : " or "), std::move(tree));
}

SharedCode binary(Op op, Type type, const char* pattern, const SharedCode& left, const SharedCode& right) {
    return made(fmt::format(fmt::runtime(pattern), operandText(*left, Op::Absent, Op::Absent),
                            operandText(*right, Op::Absent, Op::Absent)),
                {op, type, 0, {left->tree, right->tree}});
}

/// What a transition adds to the total of a draw.
SharedCode shareOf(const Definition::Transition& transition) {
    const Node& weight = transition.weight->tree;
    SharedCode share = weight.op == Op::Literal
                           ? number(std::max(0, weight.literal.asInt()))
                           : binary(Op::Max, Type::Int, "max({}, {})", number(0), transition.weight);
    if (isAlways(transition.guard)) {
        return share;
    }
    return made(
        fmt::format("{} ? {} : 0", operandText(*transition.guard, Op::Absent, Op::Absent), share->text),
        {Op::Conditional, Type::Int, 0, {transition.guard->tree, share->tree, Node::of(0)}});
}

/// Halves the list, so that a long one does not make a deep tree.
SharedCode totalOf(std::span<const Definition::Transition> weighted) {
    if (weighted.size() == 1) {
        return shareOf(weighted.front());
    }
    const SharedCode left = totalOf(weighted.first(weighted.size() / 2));
    const SharedCode right = totalOf(weighted.subspan(weighted.size() / 2));
    if (left->tree.op == Op::Literal && right->tree.op == Op::Literal) {
        const std::int64_t sum = std::int64_t{left->tree.literal.asInt()} + right->tree.literal.asInt();
        return number(static_cast<std::int32_t>(std::min<std::int64_t>(sum, INT32_MAX)));
    }
    return binary(Op::Add, Type::Int, "{} + {}", left, right);
}

} // namespace

SharedCode never() {
    return made("false", Node::of(false));
}

bool isNever(const SharedCode& condition) {
    return condition && condition->tree.op == Op::Literal && !condition->tree.literal.asBool();
}

SharedCode negation(const SharedCode& condition) {
    if (isAlways(condition)) {
        return never();
    }
    if (isNever(condition)) {
        return nullptr;
    }
    return made("not " + operandText(*condition, Op::Not, Op::GreaterEqual),
                {Op::Not, Type::Bool, 0, {condition->tree}});
}

SharedCode allOf(const std::vector<SharedCode>& parts) {
    if (std::ranges::any_of(parts, isNever)) {
        return never();
    }
    std::vector<SharedCode> open = parts;
    std::erase_if(open, isAlways);
    return open.empty() ? nullptr : joined(Op::And, open);
}

SharedCode anyOf(const std::vector<SharedCode>& parts) {
    if (std::ranges::any_of(parts, isAlways)) {
        return nullptr;
    }
    std::vector<SharedCode> open = parts;
    std::erase_if(open, isNever);
    return open.empty() ? never() : joined(Op::Or, open);
}

SharedCode isActive(const Definition& definition, StateIndex state, StateIndex source) {
    const StateTree& tree = definition.tree;
    const StateIndex common = tree.commonAncestor(state, source);
    if (common == state) {
        return nullptr;
    }
    // No guard is asked once the machine has ended.
    if (isHistory(definition.kindOf(state)) || isTopLevelFinal(definition, state) ||
        (common != source && !definition.isParallel(common))) {
        return never();
    }
    return made(fmt::format("in({})", spellStateReference(tree.shortestReference(state))),
                {Op::InState, Type::Bool, state});
}

SharedCode isEvent(const std::string& name) {
    return binary(Op::Equal, Type::Bool, "{} == {}", made("event.name", {Op::EventName, Type::String}),
                  made(toLiteral(name), Node::of(name)));
}

SharedCode winsTheDraw(std::span<const Definition::Transition> weighted) {
    const Definition::Transition& first = weighted.front();
    const Node& weight = first.weight->tree;
    SharedCode counts = binary(Op::Greater, Type::Bool, "{} > {}", first.weight, number(0));
    if (weight.op == Op::Literal) {
        counts = weight.literal.asInt() > 0 ? nullptr : never();
    }
    if (weighted.size() == 1) {
        return allOf({first.guard, counts});
    }
    const SharedCode draw = binary(Op::Random, Type::Int, "random({}, {})", number(1), totalOf(weighted));
    return allOf({first.guard, counts, binary(Op::LessEqual, Type::Bool, "{} <= {}", draw, first.weight)});
}

} // namespace statewick::foreign::conditions
