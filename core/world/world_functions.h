#pragma once

#include "core/runtime/definition/definition.h"

namespace statewick::inline worlds {

/// What comes back in place of a message that nobody has read.
inline constexpr std::string_view undeliveredEventName = "undelivered";

/// The host functions that a world answers.
enum class WorldFunction : std::uint8_t {
    Nearest,
    Distance,
    Alive,
    StepToward,
    Wander,
    Spawn,
    Destroy,
    None
};

WorldFunction worldFunctionNamed(std::string_view name);

/// Whether a chart declares it with the params and result that the world has for it.
bool fitsWorldFunction(const Definition::HostFunction& declared, WorldFunction function);

/// Such as `nearest(template: string) returns agent`.
std::string_view signatureOf(WorldFunction function);

} // namespace statewick::inline worlds
