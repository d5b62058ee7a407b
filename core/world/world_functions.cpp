#include "core/world/world_functions.h"

#include <algorithm>

namespace statewick::inline worlds {
namespace {

struct WorldSignature {
    std::string_view name;
    std::optional<Type> param;
    std::optional<Type> result;
    std::string_view spelled;
};

/// In the order of WorldFunction.
constexpr WorldSignature worldSignatures[] = {
    {"nearest", Type::String, Type::Agent, "nearest(template: string) returns agent"},
    {"distance", Type::Agent, Type::Int, "distance(other: agent) returns int"},
    {"alive", Type::Agent, Type::Bool, "alive(other: agent) returns bool"},
    {"stepToward", Type::Agent, std::nullopt, "stepToward(other: agent)"},
    {"wander", std::nullopt, std::nullopt, "wander()"},
    {"spawn", Type::String, std::nullopt, "spawn(template: string)"},
    {"destroy", Type::Agent, std::nullopt, "destroy(other: agent)"},
};

} // namespace

WorldFunction worldFunctionNamed(std::string_view name) {
    const auto* found = std::ranges::find(worldSignatures, name, &WorldSignature::name);
    return static_cast<WorldFunction>(found - std::begin(worldSignatures));
}

bool fitsWorldFunction(const Definition::HostFunction& declared, WorldFunction function) {
    const WorldSignature& signature = worldSignatures[static_cast<int>(function)];
    const auto param = declared.params.empty() ? std::nullopt : std::optional(declared.params.front().type);
    const auto result = declared.result ? std::optional(declared.result->type) : std::nullopt;
    return declared.params.size() <= 1 && param == signature.param && result == signature.result;
}

std::string_view signatureOf(WorldFunction function) {
    return worldSignatures[static_cast<int>(function)].spelled;
}

} // namespace statewick::inline worlds
