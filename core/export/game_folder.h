#pragma once

#include "core/export/export_request.h"

namespace statewick {

struct ExportedFile {
    /// Which file that is already there it may replace.
    enum class Replaces : std::uint8_t { AnyButAChart, AnExport, ARuntimeFile };

    std::string path;
    std::string bytes;
    Replaces replaces;
};

/// The engine JSON, the bindings and the runtime, as they belong in `folder`. `chartPath` names the first
/// two.
Result<std::vector<ExportedFile>> filesForGame(const Definition& definition, const std::string& chartPath,
                                               GameRuntime runtime, const std::string& folder,
                                               const std::string& runtimesFolder);

} // namespace statewick
