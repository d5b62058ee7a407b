#pragma once

#include "core/export/export_files.h"
#include "core/export/export_request.h"

namespace statewick::inline exports {

/// The engine JSON, the bindings and the runtime, as they belong in `folder`. `chartPath` names the first
/// two.
Result<std::vector<ExportedFile>> filesForGame(const Definition& definition, const std::string& chartPath,
                                               GameRuntime runtime, const std::string& folder,
                                               const std::string& runtimesFolder);

} // namespace statewick::inline exports
