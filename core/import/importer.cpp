#include "core/import/importer.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/expr/suggest.h"
#include "core/files/read_file.h"
#include "core/import/diagram/diagram_lines.h"
#include "core/import/diagram/dot_outline.h"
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
        {".csv", ImportFormat::Csv},           {".tsv", ImportFormat::Csv},
        {".js", ImportFormat::Script},         {".mjs", ImportFormat::Script},
        {".cjs", ImportFormat::Script},        {".jsx", ImportFormat::Script},
        {".ts", ImportFormat::Script},         {".tsx", ImportFormat::Script},
        {".controller", ImportFormat::Unity},  {".tscn", ImportFormat::Godot},
        {".dot", ImportFormat::Dot},           {".gv", ImportFormat::Dot}};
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
    // A diagram's fence may be its only header, and several may follow each other.
    if (isWhole && !text.substr(opening).starts_with("```p") && !text.substr(opening).starts_with("```m")) {
        bare.replace(opening, body - opening, body - opening, ' ').resize(closing + 1);
    }
    return bare;
}

FoundMachines findMachines(ImportFormat format, std::string_view text) {
    const auto theOne = [](std::function<Result<ForeignMachine>()> read) {
        return std::vector<FoundMachine>{{{}, 0, std::move(read)}};
    };
    switch (format) {
    case ImportFormat::Scxml:
        return theOne([text] { return readScxml(text); });
    case ImportFormat::Csv:
        return theOne([text] { return readCsv(text); });
    case ImportFormat::Unity:
        return theOne([text] { return readAnimator(text); });
    case ImportFormat::Mermaid:
        return findMermaidDiagrams(text);
    case ImportFormat::PlantUml:
        return findPlantUmlDiagrams(text);
    case ImportFormat::Dot:
        return findDotGraphs(text);
    case ImportFormat::LuaTable:
        return findLuaTables(text);
    case ImportFormat::Script:
        return findMachinesInScript(text);
    case ImportFormat::Godot:
        return findStateCharts(text);
    case ImportFormat::Xstate:
    case ImportFormat::JsonTable:
        break;
    }
    return theOne([format, text]() -> Result<ForeignMachine> {
        const Result<ParsedJson> json = parseJson(text);
        if (!json) {
            return json.error();
        }
        return format == ImportFormat::Xstate ? readXstate(json->root, text)
                                              : readPlainTable(json->root, text);
    });
}

/// What is typed or pasted by hand has no-break spaces between its words, and more than one spelling of a
/// letter. In a file that a program runs, those are part of the names.
std::string cleanedUp(ImportFormat format, std::string_view written) {
    const bool isDiagram =
        format == ImportFormat::Mermaid || format == ImportFormat::PlantUml || format == ImportFormat::Dot;
    const std::string text = withoutFences(isDiagram ? withReplaced(written, "\u00A0", " ") : written);
    const bool isByHand = (isDiagram || format == ImportFormat::Csv) &&
                          text.find("Exported by Statewick.") == std::string::npos;
    return isByHand ? inNormalForm(text) : text;
}

/// Both sides of a conflict would read as one machine that nobody drew. In a page, one outside the fences
/// does no harm.
std::optional<Error> refusalOfConflict(std::string_view text, bool mayBePage) {
    if (text.find("\n>>>>>>> ") == std::string_view::npos) {
        return std::nullopt;
    }
    bool isInMachine = !mayBePage || text.find("```") == std::string_view::npos;
    DiagramLines lines(text);
    while (const std::optional<std::string_view> line = lines.next()) {
        isInMachine = isInMachine != (mayBePage && line->starts_with("```"));
        if (isInMachine && (line->starts_with("<<<<<<< ") || line->starts_with(">>>>>>> "))) {
            return errorAt(text, lines.offsetOf(*line),
                           phrase("this is a merge conflict marker; resolve the conflict first"));
        }
    }
    return std::nullopt;
}

std::string listOf(const std::vector<MachineInFile>& machines) {
    constexpr std::size_t mostNamed = 12;
    std::vector<std::string> items;
    for (std::size_t index = 0; index < std::min(machines.size(), mostNamed); ++index) {
        const auto& [name, line] = machines[index];
        items.push_back(name.empty() ? phrase("{} at line {}", index + 1, line)
                                     : phrase("{} {} at line {}", index + 1, quote(name), line));
    }
    return join(items, ", ") + (machines.size() > mostNamed ? ", …" : "");
}

Result<std::size_t> placeOfChosen(const std::vector<MachineInFile>& machines, const std::string& choice) {
    for (std::size_t index = 0; index < machines.size(); ++index) {
        if (choice == std::to_string(index + 1)) {
            return index;
        }
    }
    if (std::ranges::count(machines, choice, &MachineInFile::name) == 1) {
        return static_cast<std::size_t>(std::ranges::find(machines, choice, &MachineInFile::name) -
                                        machines.begin());
    }
    return Error{phrase("{} does not name one machine of this file; give one of these numbers: {}",
                        quote(choice), listOf(machines))};
}

/// With no choice, it is the first that can be read, so that one mistake does not hide the others.
Result<ForeignMachine> readChosen(const std::vector<FoundMachine>& found,
                                  const std::vector<MachineInFile>& machines, const std::string& choice) {
    constexpr std::size_t mostTried = 8;
    Result<std::size_t> place = choice.empty() ? 0 : placeOfChosen(machines, choice);
    if (!place) {
        return place.error();
    }
    Result<ForeignMachine> machine = found[*place].read();
    for (std::size_t other = 1; choice.empty() && !(machine && machine->stateCount() > 1) &&
                                other < std::min(found.size(), mostTried);
         ++other) {
        if (Result<ForeignMachine> tried = found[other].read()) {
            machine = std::move(tried);
            place = other;
        }
    }
    if (machine && found.size() > 1 && machine->name.empty()) {
        machine->name = found[*place].name;
    }
    if (machine && found.size() > 1 && choice.empty()) {
        machine->lose(
            {}, found[*place == 0 ? 1 : 0].offset,
            phrase(
                "this file has {} machines, and only number {} is imported; choose with import --machine: {}",
                found.size(), *place + 1, listOf(machines)));
    }
    return machine;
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
    return {phrase(
        "this is not a machine in a format that can be imported; give a Unity controller, a Godot scene, "
        "XState, SCXML, Mermaid, PlantUML, dot, a Lua or JSON table, or CSV with the columns from, event and "
        "to")};
}

} // namespace

std::optional<ImportFormat> foreignFormatOf(std::string_view written, std::string_view path) {
    const std::string text = withoutFences(written);
    if (startsAsJson(text)) {
        const std::optional<ImportFormat> format = formatOfJson(text);
        if (format || text.find("\"statewick") != std::string_view::npos) {
            return format;
        }
        if (looksLikeLua(text)) {
            return ImportFormat::LuaTable;
        }
        return !parseJson(text) && looksLikeScript(text) ? std::optional(ImportFormat::Script) : std::nullopt;
    }
    // Those that are known by their first words come first, and the least marked last.
    constexpr std::pair<bool (*)(std::string_view), ImportFormat> tests[] = {
        {looksLikeUnityAsset, ImportFormat::Unity}, {looksLikeGodotScene, ImportFormat::Godot},
        {startsAsDot, ImportFormat::Dot},           {looksLikeScxml, ImportFormat::Scxml},
        {looksLikeMermaid, ImportFormat::Mermaid},  {looksLikePlantUml, ImportFormat::PlantUml},
        {looksLikeLua, ImportFormat::LuaTable},     {looksLikeScript, ImportFormat::Script},
        {looksLikeCsv, ImportFormat::Csv}};
    if (formatOfEnding(path) == ImportFormat::Script && looksLikeScript(text)) {
        return ImportFormat::Script;
    }
    for (const auto& [fits, format] : tests) {
        if (fits(text)) {
            return format;
        }
    }
    return formatOfEnding(path);
}

Error explainedAsBinary(Error error, const std::string& path) {
    const std::string start = peekFile(path, 8);
    if (formatOfEnding(path) == ImportFormat::Unity && start.starts_with('\0')) {
        return Error{
            phrase(
                "Unity saved this controller as binary; set Project Settings > Editor > Asset Serialization "
                "to Force Text")}
            .in(path);
    }
    if (start.starts_with("RSRC") || start.starts_with("RSCC")) {
        return Error{phrase("Godot saved this as binary; save the scene as a .tscn file")}.in(path);
    }
    return error;
}

Result<ImportedChart> importChart(std::string_view written, const std::string& path,
                                  const ImportChoice& choice) {
    const std::optional<ImportFormat> format = choice.format ? choice.format : foreignFormatOf(written, path);
    if (!format) {
        return refusalOfUnknown(written).in(path);
    }
    const std::string text = cleanedUp(*format, written);
    const std::optional<Error> conflict =
        refusalOfConflict(text, format == ImportFormat::Mermaid || format == ImportFormat::PlantUml);
    const FoundMachines found = conflict ? FoundMachines(*conflict) : findMachines(*format, text);
    if (!found) {
        return found.error().in(path);
    }
    std::vector<MachineInFile> machines;
    const LineIndex lines(found->size() > 1 ? std::string_view(text) : std::string_view());
    for (const FoundMachine& each : *found) {
        machines.push_back({each.name, found->size() > 1 ? lines.at(each.offset).line : 1});
    }
    Result<ForeignMachine> machine = readChosen(*found, machines, choice.machine);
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
    imported->format = *format;
    if (machines.size() > 1) {
        imported->machines = std::move(machines);
    }
    return imported;
}

} // namespace statewick::inline imports
