#include "core/export/exporter.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/export/foreign/portable_text.h"
#include "core/export/game_folder.h"
#include "core/files/read_file.h"

#include <algorithm>

namespace statewick::inline exports {
namespace {

PreparedExport singleFileExport(const std::string& path, std::string text, FormatMark mark,
                                ExportPlace place) {
    place.folder = fromPath(toPath(path).parent_path());
    return {std::move(place), {{fromPath(toPath(path).filename()), std::move(text), std::move(mark)}}};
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

std::string PreparedExport::pathOf(const ExportedFile& file) const {
    return fromPath(toPath(place.folder) / toPath(file.name));
}

Result<PreparedExport, ExportFailure> prepareExport(const Definition& definition,
                                                    const std::vector<std::string>& sources,
                                                    const ExportRequest& request,
                                                    const std::string& runtimesFolder) {
    if (const GameRuntime* runtime = std::get_if<GameRuntime>(&request.kind)) {
        Result<std::vector<ExportedFile>> own =
            runtimesFolder.empty() ? std::vector<ExportedFile>()
                                   : runtimeFilesForGame(*runtime, request.path, runtimesFolder);
        if (!own) {
            return ExportFailure{own.error()};
        }
        PreparedExport prepared{{request.path, sources, request.consent},
                                chartFilesForGame(definition, sources.front(), *runtime)};
        std::ranges::move(*own, std::back_inserter(prepared.files));
        return prepared;
    }
    const ExportFormat format = std::get<ExportFormat>(request.kind);
    auto text = exportText(definition, format);
    if (!text) {
        return failureFor(text.error(), sources.front());
    }
    FormatMark mark = markOpening(*text, noticeOf(format));
    return singleFileExport(request.path, std::move(*text), std::move(mark),
                            {{}, sources, request.consent, !request.isFromChart});
}

ExportResult writeExport(const Definition& definition, PreparedExport prepared) {
    const auto written = writeExportedFiles(definition, std::move(prepared.files), prepared.place);
    return written ? ExportResult(*written)
                   : ExportFailure{written.error().front().error, {}, written.error()};
}

ExportResult writeExport(const Definition& definition, const std::vector<std::string>& sources,
                         const ExportRequest& request, const std::string& runtimesFolder) {
    Result<PreparedExport, ExportFailure> prepared =
        prepareExport(definition, sources, request, runtimesFolder);
    return prepared ? writeExport(definition, std::move(*prepared)) : prepared.error();
}

ExportResult writeForeignExport(const Definition& definition, const std::vector<std::string>& sources,
                                const std::string& path, std::string text, Consent consent) {
    // CSV and XState's JSON have no notice, so only their record shows them to be ours.
    FormatMark mark = markOpening(text, foreign::foreignNotice);
    return writeExport(
        definition, singleFileExport(path, std::move(text), std::move(mark), {{}, sources, consent, true}));
}

} // namespace statewick::inline exports
