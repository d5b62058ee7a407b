#pragma once

#include "core/base/json_parser.h"
#include "core/import/model/foreign_machine.h"

// One reader for each format. Where a tree is given, `text` is what it was parsed from.
namespace statewick::importing {

bool looksLikeScxml(std::string_view text);
Result<ForeignMachine> readScxml(std::string_view text);

Result<ForeignMachine> readXstate(const Json& root, std::string_view text);

bool looksLikeMermaid(std::string_view text);
Result<ForeignMachine> readMermaid(std::string_view text);

bool looksLikePlantUml(std::string_view text);
Result<ForeignMachine> readPlantUml(std::string_view text);

bool isPlainTable(const Json& root);
Result<ForeignMachine> readPlainTable(const Json& root, std::string_view text);

bool looksLikeLua(std::string_view text);
/// Parses the first table literal that sets `events`, `initial` or `initialState`. No Lua is run.
Result<Json> parseLuaTable(std::string_view text);

bool looksLikeCsv(std::string_view text);
Result<ForeignMachine> readCsv(std::string_view text);

} // namespace statewick::importing
