#include "core/compile/constant_evaluator.h"

#include <algorithm>

namespace statewick::inline analysis {

namespace {

std::shared_ptr<const Program> programOfConstants(const Definition& definition,
                                                  const Definition::Variant* variant) {
    Definition bare;
    bare.states.emplace_back();
    bare.constants = definition.constants;
    if (variant) {
        for (const auto& [index, values] : variant->constants) {
            bare.constants[index].values = values;
        }
    }
    // One with an error has no value.
    for (Definition::Constant& constant : bare.constants) {
        if (!constant.isList && constant.values.empty()) {
            constant.values.push_back(Value::zero(constant.type));
        }
    }
    return std::make_shared<const Program>(std::move(bare));
}

} // namespace

bool isFixed(const Node& expression) {
    const Op op = expression.op;
    const bool isPure = op == Op::Literal || op == Op::Constant || op == Op::Item || op == Op::Count ||
                        (op >= Op::Not && op <= Op::ToString);
    return isPure && std::ranges::all_of(expression.args, isFixed);
}

ConstantEvaluator::ConstantEvaluator(const Definition& definition, const Definition::Variant* variant)
    : m_machine(programOfConstants(definition, variant)) {}

} // namespace statewick::inline analysis
