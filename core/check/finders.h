#pragma once

#include "core/compile/compilation.h"

// Each of these reports one family of warnings or hints.
namespace statewick::inline analysis {

void findUnknownKeys(Compilation& compilation);
void findSimilarNames(Compilation& compilation);
/// Needs code without errors: what does not compile seems to use nothing.
void findUnusedDeclarations(Compilation& compilation);
void findSurprisingCode(Compilation& compilation);

// These run only if Compilation::hasSoundGraph.
void findUnreachableStates(Compilation& compilation);
void findDeadEnds(Compilation& compilation);
void findShadowedTransitions(Compilation& compilation);
void findSurprisingTransitions(Compilation& compilation);

} // namespace statewick::inline analysis
