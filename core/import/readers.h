#pragma once

#include "core/base/json_parser.h"
#include "core/import/model/foreign_machine.h"

#include <functional>

// One reader for each format. Where a tree is given, `text` is what it was parsed from.
namespace statewick::importing {

/// One of the machines in a file, not yet read. The file's text must outlive it.
struct FoundMachine {
    /// Empty if it has none.
    std::string name;
    std::size_t offset = 0;
    std::function<Result<ForeignMachine>()> read = {};
};

/// At least one. For a format whose files may hold several.
using FoundMachines = Result<std::vector<FoundMachine>>;

bool looksLikeScxml(std::string_view text);
Result<ForeignMachine> readScxml(std::string_view text);

Result<ForeignMachine> readXstate(const Json& root, std::string_view text);

bool looksLikeScript(std::string_view text);
/// Those of XState and of javascript-state-machine, in JavaScript or TypeScript. Nothing is run.
FoundMachines findMachinesInScript(std::string_view text);

bool looksLikeUnityAsset(std::string_view text);
Result<ForeignMachine> readAnimator(std::string_view text);

bool looksLikeGodotScene(std::string_view text);
FoundMachines findStateCharts(std::string_view text);

bool looksLikeMermaid(std::string_view text);
FoundMachines findMermaidDiagrams(std::string_view text);

bool looksLikePlantUml(std::string_view text);
FoundMachines findPlantUmlDiagrams(std::string_view text);

FoundMachines findDotGraphs(std::string_view text);

bool isPlainTable(const Json& root);
Result<ForeignMachine> readPlainTable(const Json& root, std::string_view text);

bool looksLikeLua(std::string_view text);
/// The table literals that set `events` or `initialState`. No Lua is run.
FoundMachines findLuaTables(std::string_view text);

bool looksLikeCsv(std::string_view text);
Result<ForeignMachine> readCsv(std::string_view text);

} // namespace statewick::importing
