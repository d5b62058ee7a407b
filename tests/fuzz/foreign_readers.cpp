#include "core/check/machine_file.h"
#include "core/export/foreign/foreign_export.h"
#include "core/import/any_file.h"
#include "tests/fuzz/readers.h"

namespace statewick::fuzz {

void readAsForeign(ImportFormat format, const std::string& text) {
    foreignFormatOf(text);
    const Result<ImportedChart> imported = importChart(text, {}, {format});
    if (!imported) {
        return;
    }
    useChart({imported->chart});
    // One writer for each input, so that all are tried and no input is slow.
    if (const MachineFile file = machineFileOf(*imported, "input"); file.definition) {
        const auto other = static_cast<ForeignFormat>(text.size() % Spelling<ForeignFormat>::words.size());
        std::ignore = exportForeign(*file.definition, other);
    }
}

} // namespace statewick::fuzz
