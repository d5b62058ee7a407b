#pragma once

#include "core/export/export_files.h"
#include "core/export/export_request.h"

namespace statewick::inline exports {

/// The engine JSON and the bindings, which are named after `chartPath`.
std::vector<ExportedFile> chartFilesForGame(const Definition& definition, const std::string& chartPath,
                                            GameRuntime runtime);

/// The runtime itself, as it belongs in `folder`.
Result<std::vector<ExportedFile>> runtimeFilesForGame(GameRuntime runtime, const std::string& folder,
                                                      const std::string& runtimesFolder);

} // namespace statewick::inline exports
