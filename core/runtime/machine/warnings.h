#pragma once

#include "core/runtime/machine/program.h"

// What a game may do, but no proof of its chart covers. Each gives a message the first time for a chart and a
// name.
namespace statewick {

using Warning = std::optional<std::string>;

Warning warningAboutSet(const Program& program, int variable, bool hasStarted);
Warning warningAboutParam(const Program& program, int event, std::size_t position, const Value& value);
Warning warningAboutAnswer(const Program& program, int query, const Value& answer);
Warning warningAboutFailure(const Program& program, int task);

} // namespace statewick
