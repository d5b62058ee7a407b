#include "core/export/exporter.h"

#include "core/export/game_folder.h"
#include "core/files/read_file.h"
#include "core/files/write_file.h"
#include "core/runtime/phrase.h"
#include "core/runtime/text.h"

#include <algorithm>

namespace statewick {
namespace {

using ExportedFiles = std::vector<ExportedFile>;

Result<ExportedFiles, ExportFailure> filesFor(const Definition& definition, const std::string& chartPath,
                                              const ExportRequest& request,
                                              const std::string& runtimesFolder) {
    if (const GameRuntime* runtime = std::get_if<GameRuntime>(&request.kind)) {
        Result<ExportedFiles> files =
            filesForGame(definition, chartPath, *runtime, request.path, runtimesFolder);
        if (!files) {
            return ExportFailure{files.error()};
        }
        return std::move(*files);
    }
    auto text = exportText(definition, std::get<ExportFormat>(request.kind));
    if (!text) {
        return failureFor(text.error(), chartPath);
    }
    return ExportedFiles{
        {request.path, std::move(*text),
         request.isFromChart ? ExportedFile::Replaces::AnExport : ExportedFile::Replaces::AnyButAChart}};
}

/// A game that watches its files is not disturbed by one that has not changed.
bool isUpToDate(const ExportedFile& file) {
    return file.replaces != ExportedFile::Replaces::AnyButAChart &&
           peekFile(file.path, file.bytes.size() + 1) == file.bytes;
}

std::optional<std::string> whyNotWrite(const ExportedFile& file, const std::vector<std::string>& sources) {
    if (file.bytes.size() > bounds::exportBytes) {
        return phrase("the export would be larger than the limit of 256 MiB; split the chart up");
    }
    const std::string canonical = canonicalPath(file.path);
    if (std::ranges::any_of(sources,
                            [&](const std::string& source) { return canonicalPath(source) == canonical; })) {
        return phrase("the export would replace a file that it is made from; choose another name");
    }
    if (const std::optional<Error> refusal = refuseAsDestination(file.path)) {
        return refusal->message;
    }
    const std::string head = peekFile(file.path, 4096);
    if (file.replaces == ExportedFile::Replaces::AnyButAChart) {
        const bool isChart =
            !head.empty() && !looksExported(head) &&
            (file.path.ends_with(".fsm.json") || head.find("\"statewick\"") != std::string::npos);
        return isChart ? std::optional(phrase("the export would replace a chart; choose another name"))
                       : std::nullopt;
    }
    // A link, which could lead anywhere, counts as a stranger's file.
    std::error_code ignored;
    const std::filesystem::file_status status = std::filesystem::symlink_status(toPath(file.path), ignored);
    const bool isOurs = is_regular_file(status) &&
                        (file.replaces == ExportedFile::Replaces::ARuntimeFile || looksExported(head));
    if (exists(status) && !isOurs) {
        return phrase("the export would replace this file, which no export wrote; move it away, or export to "
                      "another place");
    }
    return std::nullopt;
}

std::optional<Error> makeFolderFor(const std::string& path) {
    const std::filesystem::path folder = toPath(path).parent_path();
    std::error_code error;
    if (!folder.empty()) {
        std::filesystem::create_directories(folder, error);
    }
    if (error) {
        return Error{
            phrase("cannot make the folder: {}; check the path and its permissions", error.message())}
            .in(fromPath(folder));
    }
    return std::nullopt;
}

} // namespace

ExportFailure failureFor(std::vector<Unsayable> unsayable, const std::string& chartPath) {
    constexpr std::size_t mostListed = 8;
    std::vector<std::string> lines;
    for (const Unsayable& each : std::span(unsayable).first(std::min(unsayable.size(), mostListed))) {
        lines.push_back(phrase("{}: {}", each.where, each.message));
    }
    if (unsayable.size() > mostListed) {
        lines.push_back(phrase("and {} more", unsayable.size() - mostListed));
    }
    lines.push_back(phrase("change these, or export for one of Statewick's runtimes"));
    return {Error{join(lines, "\n")}.in(chartPath), std::move(unsayable)};
}

std::string runtimesFolderFor(const std::string& programPath) {
    return canonicalPath(pathBeside(canonicalPath(programPath), "../share/statewick/runtimes"));
}

Result<std::vector<std::string>, ExportFailure> writeExport(const Definition& definition,
                                                            const std::vector<std::string>& sources,
                                                            const ExportRequest& request,
                                                            const std::string& runtimesFolder) {
    Result<ExportedFiles, ExportFailure> files =
        filesFor(definition, sources.front(), request, runtimesFolder);
    if (!files) {
        return files.error();
    }
    std::vector<std::string> paths;
    std::ranges::transform(*files, std::back_inserter(paths), &ExportedFile::path);
    std::erase_if(*files, isUpToDate);
    for (const ExportedFile& file : *files) {
        if (const std::optional<std::string> reason = whyNotWrite(file, sources)) {
            return ExportFailure{Error{*reason}.in(file.path)};
        }
    }
    for (const ExportedFile& file : *files) {
        std::optional<Error> failure =
            std::holds_alternative<GameRuntime>(request.kind) ? makeFolderFor(file.path) : std::nullopt;
        if (failure || (failure = writeFile(file.path, file.bytes))) {
            return ExportFailure{*failure};
        }
    }
    return paths;
}

std::optional<Error> writeExportedText(const std::string& path, std::string text,
                                       const std::vector<std::string>& sources) {
    const ExportedFile file{path, std::move(text), ExportedFile::Replaces::AnyButAChart};
    const std::optional<std::string> reason = whyNotWrite(file, sources);
    return reason ? Error{*reason}.in(path) : writeFile(path, file.bytes);
}

} // namespace statewick
