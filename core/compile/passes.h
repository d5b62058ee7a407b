#pragma once

#include "core/compile/code_compiler.h"

// The steps of compileChart(), in order. Each adds to the compilation, and reports what it finds wrong.
namespace statewick::inline analysis {

/// For each part, the files whose declarations it brings: those that it uses, and then its own.
using DeclaringFiles = std::vector<std::vector<int>>;

/// Reads the other files, and lays out the states of all parts in one tree.
DeclaringFiles assembleParts(Compilation& compilation);
void compileDeclarations(Compilation& compilation, const DeclaringFiles& declaring);
void compileVariants(Compilation& compilation);
/// Resolves the queries that each command says it changes.
void compileChanges(Compilation& compilation, const Scope& scope);
/// Works out each copy's constants, in the chart itself and in each variant.
void compileSettingsOfCopies(Compilation& compilation, CodeCompiler& code);
void compileStates(Compilation& compilation, CodeCompiler& code);
void compileTransitions(Compilation& compilation, CodeCompiler& code);
void compileRules(Compilation& compilation, CodeCompiler& code);
/// Marks the states whose `elapsed` is asked for, and finds when it may make an eventless guard true.
void compileAlarms(Compilation& compilation);
/// Makes an input of each variable that the chart reads and never writes.
void inferInputs(Compilation& compilation, const Scope& scope);
/// Reports repeated ids, and tells saves of the ids that elements may have had.
void settleIds(Compilation& compilation);

/// The message for two states that cannot be entered together, as Definition::findClash() gives them.
std::string clashMessage(const StateTree& tree, std::pair<StateIndex, StateIndex> clash);

// These two run only if Compilation::hasSoundGraph.
void findChoicesWithoutElse(Compilation& compilation);
void findEventlessLoops(Compilation& compilation);

} // namespace statewick::inline analysis
