#include "core/runtime/machine/warnings.h"

#include "core/base/phrase.h"
#include "core/base/text.h"

namespace statewick {

Warning warningAboutSet(const Program& program, int variable, bool hasStarted) {
    const Definition::Field& field = program.definition().variables[variable];
    const bool isAllowed =
        field.input == InputKind::Always || (field.input == InputKind::Start && !hasStarted);
    if (isAllowed || !program.definition().marksInputs ||
        !program.claimWarning(Program::Warned::Variable, variable)) {
        return std::nullopt;
    }
    return field.input == InputKind::Start
               ? phrase("the game set {} after the start, which no proof covers; make it an input at any "
                        "time in the chart",
                        quote(field.name))
               : phrase("the game set {}, which no proof covers; make it an input in the chart",
                        quote(field.name));
}

Warning warningAboutParam(const Program& program, int event, std::size_t position, const Value& value) {
    const Definition::Event& sent = program.definition().events[event];
    if (sent.params[position].isInRange(value) ||
        !program.claimWarning(Program::Warned::Param, program.paramAt(event, position))) {
        return std::nullopt;
    }
    return phrase(
        "the param {} of {} was outside its range, which no proof covers; widen the range in the chart",
        quote(sent.params[position].name), quote(sent.name));
}

Warning warningAboutAnswer(const Program& program, int query, const Value& answer) {
    const Definition::HostFunction& function = program.definition().host[query];
    if (function.result->isInRange(answer) || !program.claimWarning(Program::Warned::HostFunction, query)) {
        return std::nullopt;
    }
    return phrase(
        "the game answered {} outside its range, which no proof covers; widen the range in the chart",
        quote(function.name));
}

Warning warningAboutFailure(const Program& program, int task) {
    const Definition::HostFunction& function = program.definition().host[task];
    if (function.canFail || !program.claimWarning(Program::Warned::HostFunction, task)) {
        return std::nullopt;
    }
    return phrase("the game failed the task {}, which no proof covers; let it fail in the chart",
                  quote(function.name));
}

} // namespace statewick
