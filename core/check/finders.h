#pragma once

#include "core/chart/edits/merge_edits.h"
#include "core/compile/compilation.h"

// Each of these reports one family of warnings or hints.
namespace statewick::inline analysis {

void findUnknownKeys(Compilation& compilation);
void findSimilarNames(Compilation& compilation);
/// Needs code without errors: what does not compile seems to use nothing.
void findUnusedDeclarations(Compilation& compilation);
/// Comes after findDeadEnds(), and passes over the states that it has reported.
void findMissingFallbacks(Compilation& compilation);
void findUnhandledEvents(Compilation& compilation);
void findUnmarkedInputs(Compilation& compilation);
void findUntranslatableText(Compilation& compilation);
void findSurprisingCode(Compilation& compilation);
void findUntidyTransitions(Compilation& compilation);
/// What findUntidyTransitions() reports, each at the transition whose id it keeps.
std::vector<TransitionMerge> mergesWorthAHint(const ChartIndex& index);

// These run only if Compilation::hasSoundGraph.
void findUnreachableStates(Compilation& compilation);
void findDeadEnds(Compilation& compilation);
void findShadowedTransitions(Compilation& compilation);
void findSurprisingTransitions(Compilation& compilation);
void findSurprisingTasks(Compilation& compilation);

} // namespace statewick::inline analysis
