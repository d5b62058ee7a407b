#include "core/runtime/machine/condition_trace.h"

#include <algorithm>

namespace statewick {
namespace {

/// Reports only what can be read twice without side effects. The rest reports itself as it is computed.
void reportReadings(const Node& node, Evaluator& evaluator, const StepContext& context) {
    constexpr Op harmless[] = {Op::Variable,    Op::Constant, Op::Param,   Op::InState, Op::EventName,
                               Op::EventSender, Op::EventDt,  Op::Elapsed, Op::Resumed};
    if (std::ranges::find(harmless, node.op) != std::end(harmless)) {
        context.valueObserver->valueRead(node, {}, evaluator.value(node));
    } else if (node.op == Op::Guard) {
        reportReadings(context.definition.guards[node.index].code->tree, evaluator, context);
    }
    for (const Node& operand : node.args) {
        reportReadings(operand, evaluator, context);
    }
}

} // namespace

bool traceCondition(const Node& node, Evaluator& evaluator, const StepContext& context, int depth) {
    if (depth == 0) {
        context.valueObserver->conditionBegun();
    }
    const auto partHolds = [&](const Node& part) {
        return traceCondition(part, evaluator, context, depth + 1);
    };
    bool holds = false;
    if (node.op == Op::And) {
        holds = std::ranges::all_of(node.args, partHolds);
    } else if (node.op == Op::Or) {
        holds = std::ranges::any_of(node.args, partHolds);
    } else if (node.op == Op::Not) {
        holds = !partHolds(node.args[0]);
    } else if (node.op == Op::Guard) {
        holds = partHolds(context.definition.guards[node.index].code->tree);
    } else {
        reportReadings(node, evaluator, context);
        holds = evaluator.truth(node);
    }
    context.valueObserver->conditionJudged(node, holds, depth);
    return holds;
}

} // namespace statewick
