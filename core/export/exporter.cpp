#include "core/export/exporter.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/export/foreign/portable_text.h"
#include "core/export/game_folder.h"
#include "core/files/read_file.h"

#include <algorithm>

namespace statewick::inline exports {
namespace {

ExportResult exportResultOf(const Result<std::string, std::vector<Refusal>>& written) {
    return written ? ExportResult(*written)
                   : ExportFailure{written.error().front().error, {}, written.error()};
}

ExportResult writeSingleFile(const Definition& definition, const std::string& path, std::string text,
                             FormatMark mark, ExportPlace place) {
    place.folder = fromPath(toPath(path).parent_path());
    std::vector<ExportedFile> files;
    files.push_back({fromPath(toPath(path).filename()), std::move(text), std::move(mark)});
    return exportResultOf(writeExportedFiles(definition, std::move(files), place));
}

} // namespace

ExportFailure failureFor(std::vector<UnsupportedFeature> unsupported, const std::string& chartPath) {
    constexpr std::size_t mostListed = 8;
    std::vector<std::string> lines;
    for (const UnsupportedFeature& each :
         std::span(unsupported).first(std::min(unsupported.size(), mostListed))) {
        lines.push_back(phrase("{}: {}", each.where, each.message));
    }
    if (unsupported.size() > mostListed) {
        lines.push_back(phrase("and {} more", unsupported.size() - mostListed));
    }
    lines.push_back(phrase("change these, or export for one of Statewick's runtimes"));
    return {Error{join(lines, "\n")}.in(chartPath), std::move(unsupported)};
}

std::string runtimesFolderFor(const std::string& programPath) {
    return canonicalPath(pathBeside(canonicalPath(programPath), "../share/statewick/runtimes"));
}

ExportResult writeExport(const Definition& definition, const std::vector<std::string>& sources,
                         const ExportRequest& request, const std::string& runtimesFolder) {
    if (const GameRuntime* runtime = std::get_if<GameRuntime>(&request.kind)) {
        Result<std::vector<ExportedFile>> files =
            filesForGame(definition, sources.front(), *runtime, request.path, runtimesFolder);
        if (!files) {
            return ExportFailure{files.error()};
        }
        return exportResultOf(
            writeExportedFiles(definition, std::move(*files), {request.path, sources, request.consent}));
    }
    const ExportFormat format = std::get<ExportFormat>(request.kind);
    auto text = exportText(definition, format);
    if (!text) {
        return failureFor(text.error(), sources.front());
    }
    FormatMark mark = markOpening(*text, noticeOf(format));
    return writeSingleFile(definition, request.path, std::move(*text), std::move(mark),
                           {{}, sources, request.consent, !request.isFromChart});
}

ExportResult writeForeignExport(const Definition& definition, const std::vector<std::string>& sources,
                                const std::string& path, std::string text, Consent consent) {
    // CSV and XState's JSON have no notice, so only their record shows them to be ours.
    FormatMark mark = markOpening(text, foreign::foreignNotice);
    return writeSingleFile(definition, path, std::move(text), std::move(mark), {{}, sources, consent, true});
}

} // namespace statewick::inline exports
