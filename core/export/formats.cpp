#include "core/export/formats.h"

#include "core/export/bindings.h"
#include "core/export/source_text.h"
#include "core/export/table_writers.h"
#include "core/runtime/definition/engine_json.h"

namespace statewick::inline exports {

std::string_view endingOf(ExportFormat format) {
    constexpr std::array endings{".json", ".json", ".json", ".lua", ".h", ".gd", ".lua", ".ts", ".cs"};
    static_assert(endings.size() == Spelling<ExportFormat>::words.size());
    return endings[static_cast<std::size_t>(format)];
}

Result<std::string, std::vector<UnsupportedFeature>> exportText(const Definition& definition,
                                                                ExportFormat format) {
    const auto asTable =
        [&](std::string (*write)(const PlainTable&)) -> Result<std::string, std::vector<UnsupportedFeature>> {
        const auto table = tabulate(definition);
        if (!table) {
            return table.error();
        }
        return write(*table);
    };
    switch (format) {
    case ExportFormat::StatesJson:
        return asTable(writeStatesJson);
    case ExportFormat::EventsJson:
        return asTable(writeEventsJson);
    case ExportFormat::EventsLua:
        return asTable(writeEventsLua);
    case ExportFormat::BindingsCpp:
        return writeCppBindings(definition);
    case ExportFormat::BindingsGdscript:
        return writeGdscriptBindings(definition);
    case ExportFormat::BindingsLua:
        return writeLuaBindings(definition);
    case ExportFormat::BindingsTs:
        return writeScriptBindings(definition, ScriptFile::TypeScript);
    case ExportFormat::BindingsCsharp:
        return writeCsharpBindings(definition);
    case ExportFormat::Engine:
        break;
    }
    return writeEngineJson(definition);
}

std::string_view noticeOf(ExportFormat format) {
    if (format == ExportFormat::Engine) {
        return engineFormatKey;
    }
    return endingOf(format) == ".json" ? tableFormatKey : generatedNotice;
}

} // namespace statewick::inline exports
