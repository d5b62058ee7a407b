#include "core/compile/code_rules.h"

#include "core/base/phrase.h"
#include "core/compile/constant_evaluator.h"
#include "core/compile/graph.h"

namespace statewick::inline analysis {

std::optional<std::string> complaintAboutSetting(const Node& value) {
    if (isFixed(value)) {
        return std::nullopt;
    }
    return phrase(
        "a copy's value is fixed before the machine runs; write it with numbers, text and constants alone");
}

std::optional<std::string> complaintAboutEvery(const Definition& definition, const Node& delay) {
    // A constant with an error has no value.
    if (delay.op == Op::Constant && definition.constants[delay.index].values.empty()) {
        return std::nullopt;
    }
    for (const Value& value : constantValues(definition, delay)) {
        if (value.asInt() < 1) {
            return phrase(
                "'every' needs at least 1 ms, and this can be {}; make it longer, or listen for @tick",
                value.asInt());
        }
    }
    return std::nullopt;
}

} // namespace statewick::inline analysis
