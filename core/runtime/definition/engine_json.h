#pragma once

#include "core/base/result.h"
#include "core/runtime/definition/definition.h"

namespace statewick {

inline constexpr int engineFormatVersion = 2;
/// The first key of an export, which holds its format version.
inline constexpr std::string_view engineFormatKey = "statewickEngine";

/// Writes the export that a game loads. The same definition always gives the same bytes.
std::string writeEngineJson(const Definition& definition);

/// Loads an export from the bytes of its file. Whatever loads is safe to run, even if it was edited.
Result<Definition> readEngineJson(std::string_view bytes);

/// As above, where `root` was already parsed from `text`.
Result<Definition> readEngineJson(const Json& root, std::string_view text);

/// The transition keys that are either true or absent.
struct EngineFlag {
    const char* key;
    bool Definition::Transition::*field;
};
inline constexpr EngineFlag engineFlags[] = {
    {"wildcard", &Definition::Transition::wildcard}, {"first", &Definition::Transition::first},
    {"internal", &Definition::Transition::internal}, {"reenter", &Definition::Transition::reenter},
    {"force", &Definition::Transition::force},       {"push", &Definition::Transition::push},
    {"pop", &Definition::Transition::pop},           {"forget", &Definition::Transition::forget},
    {"once", &Definition::Transition::once},         {"resume", &Definition::Transition::resume}};

} // namespace statewick
