#include "core/runtime/machine/shortcuts.h"

namespace statewick {
namespace {

/// What a literal or a constant is, if it is an int or a bool.
std::optional<std::int32_t> fixedInteger(const Definition& definition, const Node& node) {
    if (!isIntOrBool(node.type)) {
        return std::nullopt;
    }
    if (node.op == Op::Negate) {
        const std::optional<std::int32_t> operand = fixedInteger(definition, node.args[0]);
        return operand ? std::optional(saturated(-std::int64_t{*operand})) : std::nullopt;
    }
    if (node.op == Op::Constant) {
        return definition.constants[node.index].values.front().asInt();
    }
    return node.op == Op::Literal ? std::optional(node.literal.asInt()) : std::nullopt;
}

const Node& withoutGuardNames(const Definition& definition, const Node& node) {
    return node.op == Op::Guard ? withoutGuardNames(definition, definition.guards[node.index].code->tree)
                                : node;
}

RangeTest rangeOf(int variable, std::int32_t low, std::int32_t high) {
    const auto start = static_cast<std::uint32_t>(low);
    return {variable, start, static_cast<std::uint32_t>(high) - start};
}

/// No range is empty, so one that holds every value has no opposite.
std::optional<RangeTest> oppositeOf(const std::optional<RangeTest>& test) {
    if (!test || test->width == RangeTest().width) {
        return std::nullopt;
    }
    return RangeTest{test->variable, test->low + test->width + 1, ~test->width - 1};
}

std::optional<RangeTest> rangeOfComparison(Op op, int variable, std::int32_t bound) {
    switch (op) {
    case Op::Equal:
        return rangeOf(variable, bound, bound);
    case Op::NotEqual:
        return oppositeOf(rangeOf(variable, bound, bound));
    case Op::LessEqual:
        return rangeOf(variable, (IntRange::min)(), bound);
    case Op::Greater:
        return oppositeOf(rangeOf(variable, (IntRange::min)(), bound));
    case Op::GreaterEqual:
        return rangeOf(variable, bound, (IntRange::max)());
    default:
        return oppositeOf(rangeOf(variable, bound, (IntRange::max)()));
    }
}

std::optional<RangeTest> asRangeTest(const Definition& definition, const Node& condition) {
    const Node& node = withoutGuardNames(definition, condition);
    if (node.op == Op::Variable) {
        return rangeOf(node.index, 1, 1);
    }
    if (node.op == Op::Not) {
        return oppositeOf(asRangeTest(definition, node.args[0]));
    }
    if (node.op < Op::Equal || node.op > Op::GreaterEqual || node.args[0].op != Op::Variable) {
        return std::nullopt;
    }
    const std::optional<std::int32_t> bound = fixedInteger(definition, node.args[1]);
    return bound ? rangeOfComparison(node.op, node.args[0].index, *bound) : std::nullopt;
}

std::optional<SimpleAssignment> simplifyAssignment(const Definition& definition, const Node& statement) {
    if (statement.op != Op::Assign || !isIntOrBool(statement.args[0].type)) {
        return std::nullopt;
    }
    const Definition::Field& target = definition.variables[statement.index];
    SimpleAssignment simple{.target = statement.index,
                            .source = statement.index,
                            .min = target.min ? target.min->asInt() : (IntRange::min)(),
                            .max = target.max ? target.max->asInt() : (IntRange::max)()};
    if (simple.min > simple.max) {
        return std::nullopt;
    }
    const Node* rest = &statement.args.front();
    if (const std::optional<std::int32_t> value = fixedInteger(definition, *rest)) {
        simple.factor = 0;
        simple.addend = *value;
        return simple;
    }
    // Takes the outermost operation off `rest`, if it is `op` with a fixed right side of at least `least`.
    const auto peel = [&](Op op, std::int32_t least) -> std::optional<std::int32_t> {
        const auto right = rest->op == op ? fixedInteger(definition, rest->args[1]) : std::nullopt;
        if (!right || *right < least) {
            return std::nullopt;
        }
        rest = &rest->args.front();
        return right;
    };
    simple.modulus = peel(Op::Remainder, 1).value_or(0);
    const std::optional<std::int32_t> subtracted = peel(Op::Subtract, -(IntRange::max)());
    simple.addend = subtracted ? -*subtracted : peel(Op::Add, (IntRange::min)()).value_or(0);
    simple.factor = peel(Op::Multiply, (IntRange::min)()).value_or(1);
    simple.source = rest->index;
    return rest->op == Op::Variable ? std::optional(simple) : std::nullopt;
}

} // namespace

std::optional<SimpleGuard> simplifyGuard(const Definition& definition, const Node& guard) {
    const Node& node = withoutGuardNames(definition, guard);
    const bool isPair = node.op == Op::And && node.args.size() == 2;
    const std::optional<RangeTest> first = asRangeTest(definition, isPair ? node.args[0] : node);
    const std::optional<RangeTest> second = isPair ? asRangeTest(definition, node.args[1]) : RangeTest();
    return first && second ? std::optional(SimpleGuard{*first, *second}) : std::nullopt;
}

PreparedBlock PreparedBlocks::of(const SharedCode& block) {
    if (!block) {
        return {};
    }
    const auto [entry, isNew] = m_blocks.try_emplace(block.get());
    std::vector<PreparedStatement>& statements = entry->second;
    if (isNew) {
        append(block->tree, statements);
    }
    return statements;
}

void PreparedBlocks::append(const Node& statement, std::vector<PreparedStatement>& statements) {
    constexpr std::size_t longestWrittenOut = 4;
    if (statement.op == Op::Block) {
        for (const Node& inner : statement.args) {
            append(inner, statements);
        }
        return;
    }
    if (statement.op == Op::Action) {
        const PreparedBlock named = of(m_definition.actions[statement.index].code);
        if (named.size() <= longestWrittenOut) {
            statements.insert(statements.end(), named.begin(), named.end());
            return;
        }
    }
    statements.push_back({&statement, simplifyAssignment(m_definition, statement)});
}

} // namespace statewick
