#include "core/world/world_text.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/scenario/report_json.h"
#include "core/scenario/wording.h"

#include <fmt/format.h>

namespace statewick::inline worlds {
namespace {

constexpr Grid largestGridDrawn{120, 120};

/// Each template's own first letter if that is free, and else another.
std::string lettersOfTemplates(const WorldPlan& plan) {
    constexpr std::string_view spare = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    std::string letters;
    for (const AgentTemplate& each : plan.templates) {
        const std::string wishes = each.name.substr(0, 1) + std::string(spare);
        const auto isFree = [&](char letter) {
            return spare.find(letter) != std::string_view::npos && letters.find(letter) == std::string::npos;
        };
        const auto found = std::ranges::find_if(wishes, isFree);
        letters += found == wishes.end() ? '?' : *found;
    }
    return letters;
}

char markOfCrowd(int count) {
    return count > 9 ? '#' : static_cast<char>('0' + count);
}

} // namespace

Json worldToJson(const World& world, const std::vector<std::string>& faults) {
    const Roster& roster = world.roster();
    Json agents = Json::Object();
    for (int agent = 0; agent < roster.size(); ++agent) {
        if (roster.isAlive(agent)) {
            Json entry;
            addMachineToJson(entry, roster[agent].machine);
            entry.add("at", Json::Array{roster.cellOf(agent).x, roster.cellOf(agent).y});
            agents.add(std::string(roster.nameOf(agent).text()), std::move(entry));
        }
    }
    Json json;
    json.add("time", world.now());
    json.add("agents", std::move(agents));
    json.add("faults", Json::strings(faults));
    return json;
}

std::string describeKindOf(const Roster& roster, int agent) {
    const std::string& variant = roster[agent].machine.program().variantName();
    return roster.templateOf(agent).name + (variant.empty() ? "" : " (" + variant + ')');
}

std::string listAgents(const World& world) {
    const Roster& roster = world.roster();
    std::string text;
    for (int agent = 0; agent < roster.size(); ++agent) {
        if (!roster.isAlive(agent)) {
            continue;
        }
        const Machine& machine = roster[agent].machine;
        const Definition& definition = machine.program().definition();
        std::vector<std::string> values;
        for (const Value& value : machine.variables()) {
            const Definition::Field& variable = definition.variables[values.size()];
            values.push_back(variable.name + " = " + describeValue(definition, variable, value));
        }
        const std::string cell = fmt::format("[{}, {}]", roster.cellOf(agent).x, roster.cellOf(agent).y);
        const std::string line = fmt::format(
            "{:12} {:12} {:10} {:14} {}", roster.nameOf(agent).text(), describeKindOf(roster, agent), cell,
            describeStates(definition, machine.activeLeaves()), join(values, ", "));
        text += std::string(trimmed(line)) + '\n';
    }
    return text.empty() ? phrase("no agents") + '\n' : text;
}

std::string drawGrid(const World& world) {
    const Roster& roster = world.roster();
    const WorldPlan& plan = roster.plan();
    const Grid shown{std::min(plan.grid.width, largestGridDrawn.width),
                     std::min(plan.grid.height, largestGridDrawn.height)};
    const std::string letters = lettersOfTemplates(plan);
    std::vector<std::string> rows(shown.height, std::string(shown.width, '.'));
    std::vector<int> counts(static_cast<std::size_t>(shown.width) * shown.height);
    for (int agent = 0; agent < roster.size(); ++agent) {
        if (const GridCell cell = roster.cellOf(agent); roster.isAlive(agent) && shown.contains(cell)) {
            const int count = ++counts[cell.y * shown.width + cell.x];
            rows[cell.y][cell.x] = count == 1 ? letters[roster.templateIndexOf(agent)] : markOfCrowd(count);
        }
    }
    std::vector<std::string> key;
    for (const AgentTemplate& each : plan.templates) {
        key.push_back(fmt::format("{} {}", letters[key.size()], each.name));
    }
    key.push_back(phrase("2 to 9 or # several"));
    rows.push_back(join(key, ", "));
    if (shown.width < plan.grid.width || shown.height < plan.grid.height) {
        rows.push_back(phrase("only the first {} by {} of {} by {} cells", shown.width, shown.height,
                              plan.grid.width, plan.grid.height));
    }
    return join(rows, "\n") + '\n';
}

} // namespace statewick::inline worlds
