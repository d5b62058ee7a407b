#include "core/project/export_batch.h"

#include "core/base/phrase.h"
#include "core/files/fingerprint.h"
#include "core/files/read_file.h"
#include "core/files/write_file.h"

#include <fmt/format.h>

#include <algorithm>

namespace statewick::inline projects {

Result<std::vector<ExportRequest>> ExportBatch::targetsOf(const std::string& chartPath,
                                                          const std::optional<ExportTarget>& own) {
    std::vector<ExportRequest> requests;
    if (own) {
        const Result<ExportRequest> request = requestFor(*own, chartPath);
        if (!request) {
            return request.error();
        }
        requests.push_back(*request);
    }
    const std::string projectFile = findProjectFile(chartPath);
    if (projectFile.empty()) {
        return requests;
    }
    if (!m_projects.contains(projectFile)) {
        m_projects.emplace(projectFile, readProjectFile(projectFile));
    }
    const Result<ProjectSettings>& settings = m_projects.at(projectFile);
    if (!settings) {
        return settings.error();
    }
    for (const ExportTarget& target : settings->exports) {
        requests.push_back(requestFor(*settings, target, chartPath));
    }
    return requests;
}

std::optional<ExportFailure> ExportBatch::add(const MachineFile& machine, const ExportRequest& request) {
    const std::string& chart = machine.sources.front();
    const GameRuntime* runtime = std::get_if<GameRuntime>(&request.kind);
    const std::string path = canonicalPath(request.path);
    const std::string place =
        fmt::format("{}\n{}", std::visit([](auto kind) { return wordFor(kind); }, request.kind),
                    fromPath(toPath(path) / ""));
    // A chart's own target may be one of its project's too.
    if (!m_made.insert(fmt::format("{}\n{}", place, chart)).second) {
        return std::nullopt;
    }
    Result<PreparedExport, ExportFailure> prepared = prepareExport(
        *machine.definition, machine.sources, request, m_made.insert(place).second ? m_runtimesFolder : "");
    if (!prepared) {
        return prepared.error();
    }
    bool hasClashed = false;
    for (const ExportedFile& file : prepared->files) {
        if (!file.runtime.empty() || file.isRetired) {
            continue;
        }
        // Windows and macOS take `Guard.json` and `guard.json` for one file.
        std::string key = runtime ? fromPath(toPath(path) / toPath(file.name)) : path;
        std::ranges::transform(key, key.begin(), [](char letter) {
            return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
        });
        const std::pair<std::string, std::string> owner{chart, fingerprintOf(file.bytes)};
        if (const auto& first = m_owners.try_emplace(key, owner).first->second;
            first != owner && !std::exchange(hasClashed, true)) {
            m_clashes.push_back(
                Error{first.first == chart
                          ? phrase("two targets of {} would write this file; change one of them", chart)
                          : phrase("{} and {} would both be exported to this file; rename one of them",
                                   first.first, chart)}
                    .in(prepared->pathOf(file)));
        }
    }
    Definition heading;
    heading.id = machine.definition->id;
    heading.name = machine.definition->name;
    const bool isOwnTarget =
        machine.exportTarget && canonicalPath(pathBeside(chart, machine.exportTarget->to)) == path;
    m_exports.push_back(
        {std::move(heading), std::move(*prepared), !runtime && request.isFromChart && !isOwnTarget});
    return std::nullopt;
}

std::vector<Error> ExportBatch::findStale() const {
    std::vector<Error> stale;
    for (const Entry& entry : m_exports) {
        bool hasStaleRuntime = false;
        for (const ExportedFile& file : entry.prepared.files) {
            const std::string path = entry.prepared.pathOf(file);
            const bool isOfRuntime = file.isRetired || !file.runtime.empty();
            if ((isOfRuntime && hasStaleRuntime) || (!file.isRetired && isUpToDate(path, file.bytes))) {
                continue;
            }
            hasStaleRuntime = hasStaleRuntime || isOfRuntime;
            const std::string& chart = entry.prepared.place.sources.front();
            std::error_code ignored;
            stale.push_back(Error{
                isOfRuntime
                    ? phrase(
                          "the runtime in this folder is missing, or not that of this version; export again")
                : std::filesystem::exists(toPath(path), ignored)
                    ? phrase("this is not what {} exports now; export it again", chart)
                    : phrase("this export of {} is missing; export it", chart)}
                                .in(path));
        }
    }
    return stale;
}

void ExportBatch::write(const std::function<void(const std::string&, const ExportResult&)>& tell) {
    for (Entry& entry : std::exchange(m_exports, {})) {
        const std::string chart = entry.prepared.place.sources.front();
        const std::optional<Error> failure =
            entry.needsFolder ? makeFolderFor(entry.prepared.pathOf(entry.prepared.files.front()))
                              : std::nullopt;
        tell(chart,
             failure ? ExportFailure{*failure} : writeExport(entry.heading, std::move(entry.prepared)));
    }
}

} // namespace statewick::inline projects
