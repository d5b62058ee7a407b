#pragma once

#include "core/base/result.h"
#include "core/chart/place.h"

#include <unordered_map>

// Reads the machines of other tools. Every `text` comes from decodeText().
namespace statewick::inline imports {

enum class ImportFormat : std::uint8_t { Scxml, Xstate, Mermaid, PlantUml, JsonTable, LuaTable, Csv };

constexpr auto spellingOf(ImportFormat /*any*/) {
    return std::array{"scxml", "xstate", "mermaid", "plantuml", "json-table", "lua-table", "csv"};
}

/// Something in the file that the chart does not say, or says differently.
struct ImportLoss {
    Position position;
    std::string message;
    /// The element whose note records it.
    Element element;
};

struct ImportedChart {
    /// It has a layout only where the file had one.
    Chart chart;
    ImportFormat format = ImportFormat::Scxml;
    std::size_t stateCount = 0;
    /// In the order of the file.
    std::vector<ImportLoss> losses = {};
    /// Where the file has each state and transition.
    std::unordered_map<Id, Position> positions = {};
};

/// Tells the format by content, or failing that by the ending of `path`. Nothing for Statewick's own files.
std::optional<ImportFormat> foreignFormatOf(std::string_view text, std::string_view path = {});

/// Fails where the text is no machine, or is too damaged to read.
Result<ImportedChart> importChart(std::string_view text, const std::string& path = {});
Result<ImportedChart> importChartAs(ImportFormat format, std::string_view text, const std::string& path = {});

} // namespace statewick::inline imports
