#pragma once

#include "core/chart/chart.h"
#include "core/export/formats.h"
#include "core/files/replacing.h"

namespace statewick::inline exports {

/// A runtime that a game can embed. Its spelling is also the name of its folder of files.
enum class GameRuntime : std::uint8_t { Godot, Lua, Js, Csharp, Cpp, Unity };

constexpr auto spellingOf(GameRuntime /*any*/) {
    return std::array{"godot", "lua", "js", "csharp", "cpp", "unity"};
}

/// One file in a format; or a folder with the engine JSON, the bindings and a runtime.
using ExportKind = std::variant<ExportFormat, GameRuntime>;

/// What to export, and where to.
struct ExportRequest {
    ExportKind kind;
    std::string path;
    /// The chart named the path, and not the user.
    bool isFromChart = false;
    Consent consent = Consent::None;
};

/// The request that a chart at `chartPath` has saved. Fails if its kind is unknown, or the ending is wrong.
Result<ExportRequest> requestFor(const ExportTarget& target, const std::string& chartPath);

/// The reverse of requestFor(). A chart that has no file yet gets an absolute path.
ExportTarget targetFor(const ExportRequest& request, const std::string& chartPath);

} // namespace statewick::inline exports
