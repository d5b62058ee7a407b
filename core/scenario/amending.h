#pragma once

#include "core/expr/scope.h"
#include "core/expr/syntax.h"
#include "core/scenario/scenario_subject.h"

// Rewrites an expectation that failed, so that it says what happened.
namespace statewick::inline analysis {

/// `line` with `condition`, which is false, made true of the subject. It changes only the parts of a
/// conjunction that are false: a state becomes the active one, and a compared value the actual one.
std::string withConditionAmended(std::string_view line, const Syntax& condition,
                                 const ScenarioSubject& subject, const Scope& scope);

/// `expect called` for this call, with as much of it as a scenario can spell.
std::string expectationOfCall(const Program& program, const ScenarioSubject::Call& call);

} // namespace statewick::inline analysis
