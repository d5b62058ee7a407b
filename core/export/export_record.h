#pragma once

#include "core/base/result.h"

#include <map>
#include <optional>
#include <string_view>

namespace statewick::inline exports {

/// The hidden folder, beside an export's files, that holds the records and the copies of edited files.
inline constexpr std::string_view exportRecordFolder = ".statewick";

/// What an export notes about its files, for the next one to read. The files themselves cannot say it:
/// a chart gives the same bytes wherever it is kept, and two charts may have one id.
struct ExportRecord {
    /// A path that the program can open. Empty for a runtime, or for a chart that had no file.
    std::string chartPath;
    std::string chartId;
    std::string chartName;
    /// The fingerprint of each file, by its path from the export's folder.
    std::map<std::string, std::string> fingerprints = {};
};

/// Each file of a chart has a record of its own, so that exports of two charts never write the same one.
std::string exportRecordPath(const std::string& folder, const std::string& name);

/// Nothing if there is none, or it is damaged.
std::optional<ExportRecord> readExportRecord(const std::string& path);
[[nodiscard]] std::optional<Error> writeExportRecord(const std::string& path, const ExportRecord& record);

} // namespace statewick::inline exports
