#pragma once

#include "core/export/export_request.h"

namespace statewick {

struct ExportFailure {
    Error error;
    /// Not empty if it is the chart that is at fault. The error then lists the first few.
    std::vector<Unsayable> unsayable = {};
};

ExportFailure failureFor(std::vector<Unsayable> unsayable, const std::string& chartPath);

/// Where a program at this path finds the runtimes' files, in the build folder as after installing.
std::string runtimesFolderFor(const std::string& programPath);

/// Checks every destination, and then writes each file atomically. `sources` are the chart's file and those
/// that it uses, which are never replaced; nor is any other chart. Returns the files that the export has.
Result<std::vector<std::string>, ExportFailure> writeExport(const Definition& definition,
                                                            const std::vector<std::string>& sources,
                                                            const ExportRequest& request,
                                                            const std::string& runtimesFolder);

/// Writes one file atomically, unless it is a chart or one of `sources`. Returns the failure, if any.
[[nodiscard]] std::optional<Error> writeExportedText(const std::string& path, std::string text,
                                                     const std::vector<std::string>& sources);

} // namespace statewick
