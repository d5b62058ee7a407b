// Where an expression meets what is outside the machine: the host, luck and the observer.
#include "core/runtime/machine/evaluator.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/runtime/machine/hot_path.h"

#include <algorithm>

namespace statewick {

std::int32_t Evaluator::draw(std::int32_t low, std::int32_t high) {
    if (low > high) {
        fail(phrase("random({}, {}) has its bounds the wrong way round", low, high));
    }
    if (failed()) {
        return 0;
    }
    const std::optional<std::int32_t> given = m_context.host.random(low, high);
    if (given && (*given < low || *given > high)) {
        fail(phrase("the roll {} is not between {} and {}", *given, low, high));
        return 0;
    }
    return given ? *given : m_context.state.random.between(low, high);
}

bool Evaluator::chance(double probability) {
    if (failed()) {
        return false;
    }
    const std::optional<bool> given = m_context.host.chance(probability);
    return given ? *given : m_context.state.random.chance(probability);
}

STATEWICK_HOT_PATH Value Evaluator::query(const Node& node) {
    const Arguments arguments(*this, node.args);
    if (failed()) {
        return Value::zero(node.type);
    }
    std::optional<Value> answer = m_context.host.query(node.index, arguments.values());
    if (answer && answer->type() == node.type && !m_context.valueObserver) [[likely]] {
        return std::move(*answer);
    }
    return reported(node, arguments.values(), convertAnswer(node, answer));
}

STATEWICK_OUT_OF_LINE Value Evaluator::convertAnswer(const Node& query, const std::optional<Value>& answer) {
    const Definition::HostFunction& function = m_context.definition.host[query.index];
    if (!answer) {
        return function.result->value.value_or(Value::zero(query.type));
    }
    const std::optional<Value> converted = answer->as(query.type);
    if (!converted) {
        fail(phrase("the game answered {} with {}, not {}", quote(function.name), withArticle(answer->type()),
                    withArticle(query.type)));
    }
    return converted.value_or(Value::zero(query.type));
}

Value Evaluator::reported(const Node& node, std::span<const Value> arguments, Value value) const {
    if (m_context.valueObserver) {
        m_context.valueObserver->valueRead(node, arguments, value);
    }
    return value;
}

bool Evaluator::observedTruth(const Node& node) {
    m_context.valueObserver->conditionBegun();
    return observedPart(node, 0);
}

bool Evaluator::observedPart(const Node& node, int depth) {
    const auto operandHolds = [&](const Node& operand) { return observedPart(operand, depth + 1); };
    bool holds = false;
    if (node.op == Op::And) {
        holds = std::ranges::all_of(node.args, operandHolds);
    } else if (node.op == Op::Or) {
        holds = std::ranges::any_of(node.args, operandHolds);
    } else if (node.op == Op::Not) {
        holds = !operandHolds(node.args[0]);
    } else if (node.op == Op::Guard) {
        holds = operandHolds(m_context.definition.guards[node.index].code->tree);
    } else {
        reportReadings(node);
        holds = truth(node);
    }
    m_context.valueObserver->conditionJudged(node, holds, depth);
    return holds;
}

/// Only what can be read twice without anyone noticing. The rest reports itself as it is computed.
void Evaluator::reportReadings(const Node& node) {
    constexpr Op harmless[] = {Op::Variable,  Op::Constant,    Op::Param,  Op::InState,
                               Op::EventName, Op::EventSender, Op::EventDt};
    if (std::ranges::find(harmless, node.op) != std::end(harmless)) {
        m_context.valueObserver->valueRead(node, {}, value(node));
    } else if (node.op == Op::Guard) {
        reportReadings(m_context.definition.guards[node.index].code->tree);
    }
    for (const Node& operand : node.args) {
        reportReadings(operand);
    }
}

} // namespace statewick
