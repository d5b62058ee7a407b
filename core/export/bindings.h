#pragma once

#include "core/export/source_text.h"
#include "core/runtime/definition/definition.h"

// Constants for a chart's names, and the typed interface that a game implements.
namespace statewick::inline exports {

std::string writeCppBindings(const Definition& definition);
std::string writeCsharpBindings(const Definition& definition);
std::string writeGdscriptBindings(const Definition& definition);
std::string writeLuaBindings(const Definition& definition);

/// TypeScript; or the same as a JavaScript module and its declarations.
enum class ScriptFile { TypeScript, Module, Declarations };
std::string writeScriptBindings(const Definition& definition, ScriptFile file);

} // namespace statewick::inline exports
