#include "core/export/foreign/foreign_export.h"

#include "core/base/bounds.h"
#include "core/base/phrase.h"
#include "core/export/foreign/left_behind.h"
#include "core/export/foreign/writers.h"

namespace statewick::inline exports {

std::string_view endingOf(ForeignFormat format) {
    constexpr std::array endings{".scxml", ".xstate.json", ".mjs", ".mmd", ".puml", ".dot", ".csv"};
    static_assert(endings.size() == Spelling<ForeignFormat>::words.size());
    return endings[static_cast<std::size_t>(format)];
}

Result<ForeignExport> exportForeign(const Definition& definition, ForeignFormat format) {
    using namespace foreign;
    constexpr std::array writers{writeScxml,    writeXstateJson, writeXstateModule, writeMermaid,
                                 writePlantuml, writeDot,        writeCsv};
    static_assert(writers.size() == Spelling<ForeignFormat>::words.size());
    Conversion conversion(definition);
    listWhatIsLeftBehind(conversion, format);
    std::string text = writers[static_cast<std::size_t>(format)](conversion);
    if (conversion.isTooLarge() || text.size() > bounds::exportBytes) {
        return Error{phrase("written out in this format, the chart would be too large; split it up")};
    }
    return conversion.finish(std::move(text));
}

} // namespace statewick::inline exports
