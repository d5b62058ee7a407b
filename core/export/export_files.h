#pragma once

#include "core/files/replacing.h"
#include "core/runtime/definition/definition.h"

// Puts the files of an export in their folder, without harm to what is there.
namespace statewick::inline exports {

struct ExportedFile {
    /// From the export's folder.
    std::string name;
    std::string bytes;
    FormatMark mark;
    /// The runtime that it is a part of. Empty for a file that is made from the chart.
    std::string runtime = {};
    /// Whether only an earlier version of that runtime has it, so that it is moved out of the game.
    bool isRetired = false;
};

struct ExportPlace {
    std::string folder;
    /// The chart's file, and then those that it uses. The first is empty for a chart that has no file.
    std::vector<std::string> sources;
    Consent consent = Consent::None;
    /// Whether the user named the very file, and not a folder or a chart's target.
    bool isNamedByUser = false;
};

/// Checks every destination, and then writes each file atomically, with its record. Returns a warning, as of
/// a copy that it kept, which is mostly empty; or each file that stands in the way.
Result<std::string, std::vector<Refusal>>
writeExportedFiles(const Definition& definition, std::vector<ExportedFile> files, const ExportPlace& place);

} // namespace statewick::inline exports
