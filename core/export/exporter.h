#pragma once

#include "core/export/export_files.h"
#include "core/export/export_request.h"
#include "core/export/foreign/foreign_export.h"

namespace statewick::inline exports {

/// Why nothing was exported.
struct ExportFailure {
    Error error;
    /// Not empty if it is the chart that is at fault. The error then lists the first few.
    std::vector<UnsupportedFeature> unsupported = {};
    /// Not empty if files stand in the way. The error is then that of the first.
    std::vector<Refusal> refusals = {};
};

ExportFailure failureFor(std::vector<UnsupportedFeature> unsupported, const std::string& chartPath);

/// Where a program at this path finds the runtimes' files, in the build folder as after installing.
std::string runtimesFolderFor(const std::string& programPath);

/// On success it holds a warning, such as that a copy of an edited file was kept, or else it is empty.
using ExportResult = Result<std::string, ExportFailure>;

/// An export that is worked out, and not yet written.
struct PreparedExport {
    ExportPlace place;
    std::vector<ExportedFile> files;

    std::string pathOf(const ExportedFile& file) const;
};

/// With no `runtimesFolder`, a runtime's own files are left out, as when another chart brings them.
Result<PreparedExport, ExportFailure> prepareExport(const Definition& definition,
                                                    const std::vector<std::string>& sources,
                                                    const ExportRequest& request,
                                                    const std::string& runtimesFolder);

/// Of `definition`, it needs only the id and the name.
ExportResult writeExport(const Definition& definition, PreparedExport prepared);

/// Writes nothing unless every file may be written. `sources` are the chart's file and those that it uses.
ExportResult writeExport(const Definition& definition, const std::vector<std::string>& sources,
                         const ExportRequest& request, const std::string& runtimesFolder);

/// The same for what exportForeign() has made of the definition.
ExportResult writeForeignExport(const Definition& definition, const std::vector<std::string>& sources,
                                const std::string& path, std::string text, Consent consent);

} // namespace statewick::inline exports
