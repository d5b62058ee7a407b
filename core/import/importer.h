#pragma once

#include "core/base/result.h"
#include "core/chart/place.h"

#include <unordered_map>

// Reads the machines of other tools. Every `text` comes from decodeText().
namespace statewick::inline imports {

enum class ImportFormat : std::uint8_t {
    Scxml,
    Xstate,
    Mermaid,
    PlantUml,
    JsonTable,
    LuaTable,
    Csv,
    Script,
    Unity,
    Godot,
    Dot
};
constexpr auto spellingOf(ImportFormat /*any*/) {
    return std::array{"scxml", "xstate",     "mermaid", "plantuml", "json-table", "lua-table",
                      "csv",   "javascript", "unity",   "godot",    "dot"};
}

/// One of several machines in a file.
struct MachineInFile {
    /// Empty if it has none.
    std::string name;
    int line = 1;
};

/// What to import from a file.
struct ImportChoice {
    /// By default it is told by the content.
    std::optional<ImportFormat> format = {};
    /// The name of a machine, or its number from 1. By default the first is taken, and any others are a loss.
    std::string machine = {};
};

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
    /// All that the file has, in the order of their numbers. Empty if it has only this one.
    std::vector<MachineInFile> machines = {};
};

/// Tells the format by content, or failing that by the ending of `path`. Nothing for Statewick's own files.
std::optional<ImportFormat> foreignFormatOf(std::string_view text, std::string_view path = {});

/// Fails where the text is no machine, or is too damaged to read.
Result<ImportedChart> importChart(std::string_view text, const std::string& path = {},
                                  const ImportChoice& choice = {});

/// For the `error` of a file that is no text: if Unity or Godot saved it so, says how to get text from them.
Error explainedAsBinary(Error error, const std::string& path);

} // namespace statewick::inline imports
