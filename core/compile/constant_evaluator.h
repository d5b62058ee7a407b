#pragma once

#include "core/runtime/machine/machine.h"

namespace statewick::inline analysis {

/// Whether an expression depends on nothing but literals and constants.
bool isFixed(const Node& expression);

/// Works out fixed expressions exactly as a machine would.
class ConstantEvaluator {
public:
    /// With a variant, it has that one's values.
    ConstantEvaluator(const Definition& definition, const Definition::Variant* variant);

    Result<Value> evaluate(const Node& expression) const { return m_machine.evaluate(expression, nullptr); }
    const std::vector<Value>& valuesOf(int constant) const {
        return m_machine.program().definition().constants[constant].values;
    }

private:
    Machine m_machine;
};

} // namespace statewick::inline analysis
