#include "core/world/world_edits.h"

#include "core/base/json_lines.h"
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/chart/format_version.h"
#include "core/chart/json_members.h"
#include "core/chart/relocation.h"
#include "core/files/read_file.h"

#include <algorithm>

namespace statewick::inline worlds {
namespace {

constexpr std::string_view worldKeyOrder[] = {"note", "grid",     "templates", "agents",
                                              "name", "template", "variant",   "count",
                                              "at",   "setup",    "tickOffset"};

Json withMember(const Json& object, std::string_view key, std::optional<Json> value) {
    return withMemberInOrder(object, key, std::move(value), worldKeyOrder);
}

/// In the oldest format that holds it.
Result<WorldFile> worldFrom(const Json& root, const std::string& path) {
    const Json& entries = memberOrNull(root, "agents");
    const bool hasVariant = std::ranges::any_of(
        entries.items(), [](const Json& entry) { return entry.find("variant") != nullptr; });
    const bool isTooNew = !hasVariant && memberOrNull(root, worldFormatKey).toInt() > 1;
    Result<WorldFile> world =
        readWorld(writeWorld(isTooNew ? withMember(root, worldFormatKey, 1) : root), path);
    return world ? std::move(world) : Error{world.error().message};
}

Result<WorldFile> withWorldKey(const WorldFile& world, std::string_view key, std::optional<Json> value) {
    return worldFrom(withMember(world.json, key, std::move(value)), world.path);
}

Json::Array entriesOf(const WorldFile& world) {
    return memberOrNull(world.json, "agents").items();
}

Json::Object templatesOf(const WorldFile& world) {
    return memberOrNull(world.json, "templates").members();
}

Result<WorldFile> withTemplatesAndAgents(const WorldFile& world, Json::Object templates,
                                         Json::Array entries) {
    const Json root = withMember(world.json, "templates", std::move(templates));
    return worldFrom(withMember(root, "agents", std::move(entries)), world.path);
}

template <class IsTaken>
std::string firstFreeName(const std::string& stem, const IsTaken& isTaken) {
    std::string name = stem;
    for (int number = 2; isTaken(name); ++number) {
        name = stem + std::to_string(number);
    }
    return name;
}

std::string freeAgentName(const WorldFile& world, const std::string& stem) {
    return firstFreeName(stem, [&](const std::string& name) {
        return world.entryOf(name) >= 0 ||
               std::ranges::count(world.agents, name, &WorldFile::Agents::name) > 0;
    });
}

Result<WorldFile> withEntryAdded(const WorldFile& world, Json entry) {
    Json::Array entries = entriesOf(world);
    entries.push_back(std::move(entry));
    return withWorldKey(world, "agents", std::move(entries));
}

/// Absolute until the world has a file.
std::string pathFromWorld(const WorldFile& world, const std::string& chartPath) {
    return world.path.empty() ? chartPath : pathSeenFrom(world.path, chartPath);
}

bool holdsAnAgent(const CheckedWorld& checked, const std::string& templateName, const std::string& variable) {
    const auto found = checked.programs.find(templateName);
    const int index = found == checked.programs.end() ? -1 : found->second->findVariable(variable);
    return index >= 0 && found->second->definition().variables[index].type == Type::Agent;
}

} // namespace

std::string writeWorld(const Json& root) {
    JsonLines lines;
    for (const Json::Member& member : root.members()) {
        if (member.key == "agents" && member.value.isArray()) {
            lines.list(member.key, member.value.items(), std::identity());
        } else {
            lines.member(member.key, member.value);
        }
    }
    return lines.finish();
}

WorldFile emptyWorld() {
    Json root;
    root.add(std::string(worldFormatKey), 1);
    return *withGrid(*worldFrom(root, {}), {12, 8});
}

Result<WorldFile> withWorldPath(const WorldFile& world, const std::string& path) {
    Json::Object templates = templatesOf(world);
    for (Json::Member& each : templates) {
        const std::string& written = each.value.text();
        each.value =
            world.path.empty() ? pathSeenFrom(path, written) : relocatedPath(written, world.path, path);
    }
    return worldFrom(templates.empty() ? world.json : withMember(world.json, "templates", templates), path);
}

Result<WorldFile> withWorldNote(const WorldFile& world, const std::string& note) {
    return withWorldKey(world, "note", note.empty() ? std::nullopt : std::optional<Json>(note));
}

Result<WorldFile> withGrid(const WorldFile& world, Grid grid) {
    const Json wide = withMember(memberOrNull(world.json, "grid"), "width", grid.width);
    return withWorldKey(world, "grid", withMember(wide, "height", grid.height));
}

Result<WorldFile> withTemplateAdded(const WorldFile& world, const std::string& chartPath) {
    const std::string file = fromPath(toPath(chartPath).filename());
    const std::string name = firstFreeName(file.substr(0, file.find('.', 1)), [&](const std::string& each) {
        return world.findTemplate(each) >= 0;
    });
    Json::Object templates = templatesOf(world);
    templates.push_back({name, pathFromWorld(world, chartPath)});
    return withWorldKey(world, "templates", std::move(templates));
}

Result<WorldFile> withTemplateChart(const WorldFile& world, int index, const std::string& chartPath) {
    Json::Object templates = templatesOf(world);
    templates[index].value = pathFromWorld(world, chartPath);
    return withWorldKey(world, "templates", std::move(templates));
}

Result<WorldFile> withTemplateRenamed(const WorldFile& world, int index, const std::string& name) {
    if (trimmed(name).empty()) {
        return Error{phrase("a template needs a name; give it one")};
    }
    if (const int other = world.findTemplate(name); other >= 0 && other != index) {
        return Error{phrase("another template is called {} too; choose another name", quote(name))};
    }
    Json::Object templates = templatesOf(world);
    templates[index].key = name;
    Json::Array entries = entriesOf(world);
    for (std::size_t entry = 0; entry < entries.size(); ++entry) {
        if (world.agents[entry].templateName == world.templates[index].name) {
            entries[entry] = withMember(entries[entry], "template", name);
        }
    }
    return withTemplatesAndAgents(world, std::move(templates), std::move(entries));
}

Result<WorldFile> withoutTemplate(const WorldFile& world, int index) {
    Json::Object templates = templatesOf(world);
    templates.erase(templates.begin() + index);
    Json::Array entries = entriesOf(world);
    std::erase_if(entries, [&](const Json& entry) {
        return entry.find("template")->text() == world.templates[index].name;
    });
    return withTemplatesAndAgents(world, std::move(templates), std::move(entries));
}

Result<WorldFile> withAgentAdded(const WorldFile& world, const std::string& templateName, GridCell cell) {
    Json entry;
    entry.add("name", freeAgentName(world, templateName));
    entry.add("template", templateName);
    entry.add("at", Json::Array{cell.x, cell.y});
    return withEntryAdded(world, std::move(entry));
}

Result<WorldFile> withAgentCopied(const WorldFile& world, int entry) {
    const WorldFile::Agents& original = world.agents[entry];
    const std::string stem = original.name.substr(0, original.name.find_last_not_of("0123456789") + 1);
    const std::string name = freeAgentName(world, stem.empty() ? original.templateName : stem);
    Json copy = withMember(withMember(original.json, "name", name), "count", {});
    if (original.at) {
        const int side = original.at->x < world.grid.width - 1 ? 1 : -1;
        const GridCell cell = world.grid.nearestTo(world.grid.nearestTo(*original.at) + GridCell{side, 0});
        copy = withMember(copy, "at", Json::Array{cell.x, cell.y});
    }
    return withEntryAdded(world, std::move(copy));
}

Result<WorldFile> withAgentRenamed(const WorldFile& world, int entry, const std::string& name,
                                   const CheckedWorld& checked) {
    if (trimmed(name).empty()) {
        return Error{phrase("an agent needs a name; give it one")};
    }
    const WorldFile::Agents& renamed = world.agents[entry];
    Json::Array entries = entriesOf(world);
    entries[entry] = withMember(entries[entry], "name", name);
    for (std::size_t other = 0; other < entries.size(); ++other) {
        Json::Object setup = world.agents[other].setup;
        for (Json::Member& setting : setup) {
            const std::string& named = setting.value.text();
            if (world.entryOf(named) == entry &&
                holdsAnAgent(checked, world.agents[other].templateName, setting.key)) {
                setting.value = name + named.substr(renamed.name.size());
            }
        }
        if (!setup.empty()) {
            entries[other] = withMember(entries[other], "setup", std::move(setup));
        }
    }
    return withWorldKey(world, "agents", std::move(entries));
}

Result<WorldFile> withAgentPlaced(const WorldFile& world, int entry, std::optional<GridCell> cell) {
    return withAgentKey(world, entry, "at",
                        cell ? std::optional<Json>(Json::Array{cell->x, cell->y}) : std::nullopt);
}

Result<WorldFile> withAgentKey(const WorldFile& world, int entry, std::string_view key,
                               std::optional<Json> value) {
    Json::Array entries = entriesOf(world);
    entries[entry] = withMember(entries[entry], key, std::move(value));
    return withWorldKey(world, "agents", std::move(entries));
}

Result<WorldFile> withAgentVariant(const WorldFile& world, int entry, const std::string& variant) {
    if (variant == world.agents[entry].variant) {
        return world;
    }
    Json::Array entries = entriesOf(world);
    entries[entry] = withMember(entries[entry], "variant", {});
    for (std::size_t other = 0; other < entries.size() && world.formatVersion == 1; ++other) {
        // Such a key has meant nothing so far, and must not begin to.
        entries[other] = unknownKeysIn(worldFormatVersion, entries[other].members(), "variant");
    }
    if (!variant.empty()) {
        entries[entry] = withMember(entries[entry], "variant", variant);
    }
    return worldFrom(
        withMember(withMember(world.json, "agents", std::move(entries)), worldFormatKey, worldFormatVersion),
        world.path);
}

Result<WorldFile> withAgentSetup(const WorldFile& world, int entry, std::string_view variable,
                                 std::optional<Json> value) {
    const Json setup = withMember(world.agents[entry].setup, variable, std::move(value));
    return withAgentKey(world, entry, "setup", setup.members().empty() ? std::nullopt : std::optional(setup));
}

Result<WorldFile> withoutAgent(const WorldFile& world, int entry) {
    Json::Array entries = entriesOf(world);
    entries.erase(entries.begin() + entry);
    return withWorldKey(world, "agents", std::move(entries));
}

} // namespace statewick::inline worlds
