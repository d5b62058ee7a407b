#include "core/import/importer.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/expr/suggest.h"
#include "core/files/read_file.h"
#include "core/import/model/chart_builder.h"
#include "core/import/model/words.h"
#include "core/import/readers.h"

namespace statewick::inline imports {
namespace {

using namespace importing;

std::optional<ImportFormat> formatOfJson(std::string_view text) {
    const Result<ParsedJson> json = parseJson(text);
    if (!json) {
        return std::nullopt;
    }
    for (const char* ownKey : {"statewick", "statewickEngine", "statewickWorld"}) {
        if (json->root.find(ownKey)) {
            return std::nullopt;
        }
    }
    if (isPlainTable(json->root)) {
        return ImportFormat::JsonTable;
    }
    const Json* states = json->root.find("states");
    return states && states->isObject() ? std::optional(ImportFormat::Xstate) : std::nullopt;
}

std::optional<ImportFormat> formatOfEnding(std::string_view path) {
    constexpr std::pair<std::string_view, ImportFormat> endings[] = {
        {".scxml", ImportFormat::Scxml},       {".xml", ImportFormat::Scxml},
        {".mmd", ImportFormat::Mermaid},       {".mermaid", ImportFormat::Mermaid},
        {".md", ImportFormat::Mermaid},        {".puml", ImportFormat::PlantUml},
        {".plantuml", ImportFormat::PlantUml}, {".lua", ImportFormat::LuaTable},
        {".csv", ImportFormat::Csv},           {".tsv", ImportFormat::Csv}};
    const std::string lowered = lowerCaseAscii(path);
    for (const auto& [ending, format] : endings) {
        if (lowered.ends_with(ending)) {
            return format;
        }
    }
    return std::nullopt;
}

/// Whether the first thing after any comments is a brace.
bool startsAsJson(std::string_view text) {
    for (text = trimmed(text); text.starts_with("//") || text.starts_with("/*"); text = trimmed(text)) {
        const std::string_view closing = text.starts_with("//") ? "\n" : "*/";
        const std::size_t end = text.find(closing, 2);
        text = end == std::string_view::npos ? "" : text.substr(end + closing.size());
    }
    return text.starts_with('{');
}

/// What a chat or a web page puts around a machine is made blank, so that every place stays as it is.
std::string withoutFences(std::string_view text) {
    constexpr std::string_view fence = "```";
    std::string bare(text);
    const std::size_t opening = text.find(fence);
    const std::size_t body = text.find('\n', opening);
    const std::size_t closing = text.find("\n```", body);
    const bool isWhole = closing != std::string_view::npos && trimmed(text.substr(0, opening)).empty() &&
                         trimmed(text.substr(closing)) == fence;
    // PlantUML needs no other header.
    if (isWhole && !text.substr(opening).starts_with("```p")) {
        bare.replace(opening, body - opening, body - opening, ' ').resize(closing + 1);
    }
    return bare;
}

Result<ForeignMachine> readAs(ImportFormat format, std::string_view text) {
    switch (format) {
    case ImportFormat::Scxml:
        return readScxml(text);
    case ImportFormat::Mermaid:
        return readMermaid(text);
    case ImportFormat::PlantUml:
        return readPlantUml(text);
    case ImportFormat::Csv:
        return readCsv(text);
    case ImportFormat::LuaTable: {
        const Result<Json> table = parseLuaTable(text);
        return table ? readPlainTable(*table, text) : table.error();
    }
    case ImportFormat::Xstate:
    case ImportFormat::JsonTable:
        break;
    }
    const Result<ParsedJson> json = parseJson(text);
    if (!json) {
        return json.error();
    }
    return format == ImportFormat::Xstate ? readXstate(json->root, text) : readPlainTable(json->root, text);
}

Error refusalOfUnknown(std::string_view text) {
    if (startsAsJson(text)) {
        const Result<ParsedJson> json = parseJson(text);
        if (!json) {
            return json.error();
        }
        if (json->root.find("statewick")) {
            return {phrase("this is a Statewick chart already; open it as it is")};
        }
    }
    if (text.find("createMachine") != std::string_view::npos) {
        return {phrase("this is XState as code, which is never run; save the machine as JSON, with "
                       "JSON.stringify(machine.config) or Stately's JSON export")};
    }
    return {
        phrase("this is not a machine in a format that can be imported; give SCXML, XState JSON, a Mermaid "
               "or PlantUML state diagram, a plain table, or CSV with the columns from, event and to")};
}

} // namespace

std::optional<ImportFormat> foreignFormatOf(std::string_view written, std::string_view path) {
    const std::string text = withoutFences(written);
    if (startsAsJson(text)) {
        const std::optional<ImportFormat> format = formatOfJson(text);
        const bool isLua =
            !format && text.find("\"statewick") == std::string_view::npos && looksLikeLua(text);
        return isLua ? ImportFormat::LuaTable : format;
    }
    if (looksLikeScxml(text)) {
        return ImportFormat::Scxml;
    }
    if (looksLikeMermaid(text)) {
        return ImportFormat::Mermaid;
    }
    if (looksLikePlantUml(text)) {
        return ImportFormat::PlantUml;
    }
    if (looksLikeCsv(text)) {
        return ImportFormat::Csv;
    }
    return looksLikeLua(text) ? ImportFormat::LuaTable : formatOfEnding(path);
}

Result<ImportedChart> importChart(std::string_view text, const std::string& path) {
    const std::optional<ImportFormat> format = foreignFormatOf(text, path);
    return format ? importChartAs(*format, text, path) : refusalOfUnknown(text).in(path);
}

Result<ImportedChart> importChartAs(ImportFormat format, std::string_view written, const std::string& path) {
    // A diagram that is copied from a web page has no-break spaces between its words.
    const bool isDiagram = format == ImportFormat::Mermaid || format == ImportFormat::PlantUml;
    const std::string text = isDiagram ? withReplaced(written, "\u00A0", " ") : withoutFences(written);
    Result<ForeignMachine> machine = readAs(format, text);
    if (!machine) {
        return machine.error().in(path);
    }
    if (machine->name.empty()) {
        const std::string file = fromPath(toPath(path).filename());
        machine->name = file.substr(0, std::min(file.find('.'), validUtf8Length(file)));
    }
    Result<ImportedChart> imported = buildChart(std::move(*machine), text);
    if (!imported) {
        return imported.error().in(path);
    }
    imported->format = format;
    return imported;
}

} // namespace statewick::inline imports
