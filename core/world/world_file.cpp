#include "core/world/world_file.h"

#include "core/files/read_file.h"
#include "core/world/agent_namer.h"
#include "core/world/world_bounds.h"

#include <algorithm>
#include <limits>

namespace statewick::inline worlds {
namespace {

class WorldReader {
public:
    WorldReader(WorldFile& world, FirstError& complaint) : m_world(world), m_complaint(complaint) {}

    void read(const Json& root) {
        JsonFields fields(root, phraseForLater("a world"), m_complaint);
        fields.require(worldFormatKey);
        const int version = m_world.formatVersion = fields.integer(worldFormatKey).value_or(1);
        if (version > worldFormatVersion) {
            m_complaint.raise(
                *root.find(worldFormatKey),
                phrase("this world has format version {}, which is newer than this program's {}; "
                       "update Statewick",
                       version, worldFormatVersion));
        } else if (version < 1) {
            fields.refuse(worldFormatKey, *root.find(worldFormatKey), phrase("the format version, 1 or 2"));
        }
        if (const Json* grid = fields.take("grid"); grid && !grid->isNull()) {
            readGrid(*grid);
        }
        if (const Json* templates = fields.take("templates"); templates && !templates->isNull()) {
            readTemplates(*templates);
        }
        m_world.note = fields.text("note");
        for (const Json& entry : fields.list("agents")) {
            readAgents(entry);
        }
        keepRest(fields);
    }

private:
    void keepRest(JsonFields& fields) {
        fields.text("note");
        fields.text("$schema");
        std::ranges::move(fields.rest(), std::back_inserter(m_world.unknown));
    }

    static std::optional<int> numberIn(JsonFields& fields, std::string_view key, int least, int most) {
        const std::optional<int> number = fields.integer(key);
        if (number && (*number < least || *number > most)) {
            fields.refuse(key, *fields.take(key), phrase("a whole number from {} to {}", least, most));
            return least;
        }
        return number;
    }

    void readGrid(const Json& json) {
        JsonFields fields(json, phraseForLater("the grid"), m_complaint);
        fields.require("width");
        fields.require("height");
        m_world.grid = {numberIn(fields, "width", 1, bounds::gridSide).value_or(1),
                        numberIn(fields, "height", 1, bounds::gridSide).value_or(1)};
        keepRest(fields);
    }

    void readTemplates(const Json& json) {
        JsonFields fields(json, phraseForLater("the templates"), m_complaint);
        if (std::ssize(json.members()) > bounds::templates) {
            return m_complaint.raise(
                json, phrase("this world has more than the limit of 1,000 templates; use fewer"));
        }
        for (const Json::Member& member : json.members()) {
            if (member.value.text().empty() || !member.value.isString()) {
                fields.refuse(member.key, member.value, phrase("the name of a chart file, in double quotes"));
            }
            m_world.templates.push_back({member.key, member.value.text(), member.value.offset()});
        }
    }

    static std::optional<GridCell> cellIn(JsonFields& fields) {
        const Json::Array& at = fields.list("at");
        if (at.size() == 2 && at[0].toInt() && at[1].toInt()) {
            return GridCell{at[0].toInt().value_or(0), at[1].toInt().value_or(0)};
        }
        if (const Json* given = fields.take("at"); given && given->isArray()) {
            fields.refuse("at", *given, phrase("two whole numbers, [column, row]"));
        }
        return std::nullopt;
    }

    void readAgents(const Json& json) {
        JsonFields fields(json, phraseForLater("an agent"), m_complaint);
        fields.require("name");
        fields.require("template");
        WorldFile::Agents& agents = m_world.agents.emplace_back();
        agents.json = json;
        agents.name = fields.text("name");
        agents.templateName = fields.text("template");
        if (m_world.formatVersion > 1) {
            agents.variant = fields.text("variant");
        }
        agents.count = numberIn(fields, "count", 0, bounds::agents);
        agents.at = cellIn(fields);
        agents.tickOffset = numberIn(fields, "tickOffset", 0, std::numeric_limits<int>::max()).value_or(0);
        if (const Json* setup = fields.take("setup"); setup && setup->isObject()) {
            agents.setup = setup->members();
        } else if (setup && !setup->isNull()) {
            fields.refuse("setup", *setup, phrase("an object of variables and their values"));
        }
        m_agentCount += agents.count.value_or(1);
        if (m_agentCount > bounds::agents) {
            m_complaint.raise(json,
                              phrase("this world has more than the limit of 500,000 agents; use fewer"));
        }
        keepRest(fields);
    }

    WorldFile& m_world;
    FirstError& m_complaint;
    std::int64_t m_agentCount = 0;
};

} // namespace

std::vector<std::string> WorldFile::Agents::names() const {
    if (!count) {
        return {name};
    }
    std::vector<std::string> all;
    all.reserve(*count);
    for (int number = 1; number <= *count; ++number) {
        all.push_back(name + std::to_string(number));
    }
    return all;
}

bool WorldFile::Agents::makes(std::string_view agent) const {
    return count ? isNumberedName(agent, name, *count) : agent == name;
}

int WorldFile::findTemplate(std::string_view name) const {
    const auto found = std::ranges::find(templates, name, &Template::name);
    return found == templates.end() ? -1 : static_cast<int>(found - templates.begin());
}

int WorldFile::entryOf(std::string_view agent) const {
    const auto found =
        std::ranges::find_if(agents, [agent](const Agents& entry) { return entry.makes(agent); });
    return found == agents.end() ? -1 : static_cast<int>(found - agents.begin());
}

bool isWorldFile(const std::string& path) {
    return isJsonFileOfKind(path, ".world.json", worldFormatKey);
}

Result<WorldFile> readWorld(std::string text, const std::string& path) {
    return readJsonFile<WorldFile, WorldReader>(std::move(text), path);
}

Result<WorldFile> readWorldFile(const std::string& path) {
    Result<std::string> text = readTextFile(path);
    return text ? readWorld(std::move(*text), path) : text.error();
}

} // namespace statewick::inline worlds
