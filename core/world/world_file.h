#pragma once

#include "core/files/json_file.h"
#include "core/world/grid.h"

namespace statewick::inline worlds {

inline constexpr std::string_view worldFormatKey = "statewickWorld";
/// The newest. It added an agent's `variant`, and a world without one stays in format 1.
inline constexpr int worldFormatVersion = 2;

/// What a `*.world.json` says, right or wrong. Offsets are into `text`, for saying where a problem is.
struct WorldFile : JsonFile {
    struct Template {
        std::string name;
        /// From the world's folder.
        std::string path;
        std::size_t offset = 0;
    };

    /// One entry of `agents`: a single agent, or with `count` a numbered group.
    struct Agents {
        std::string name;
        std::string templateName;
        /// Empty for the chart itself.
        std::string variant;
        std::optional<int> count;
        std::optional<GridCell> at;
        Json::Object setup;
        int tickOffset = 0;
        /// The entry as it is written.
        Json json;

        std::vector<std::string> names() const;
        bool makes(std::string_view agent) const;
    };

    int formatVersion = 1;
    std::string note;
    Grid grid;
    std::vector<Template> templates;
    std::vector<Agents> agents;

    /// -1 if there is none.
    int findTemplate(std::string_view name) const;
    /// The first entry of `agents` that makes this one, or -1.
    int entryOf(std::string_view agent) const;
};

/// Tells a world from a chart by the file's name, or else by how it begins.
bool isWorldFile(const std::string& path);

/// Fails where the file is not in the shape of a world. `text` comes from decodeText().
Result<WorldFile> readWorld(std::string text, const std::string& path);
Result<WorldFile> readWorldFile(const std::string& path);

} // namespace statewick::inline worlds
