#pragma once

#include "core/check/machine_file.h"
#include "core/export/exporter.h"
#include "core/project/project_file.h"

#include <map>
#include <set>

namespace statewick::inline projects {

/// The exports of many charts. All are worked out before any is written, and each runtime is written once.
class ExportBatch {
public:
    explicit ExportBatch(std::string runtimesFolder) : m_runtimesFolder(std::move(runtimesFolder)) {}

    /// The chart's own target, and then those of its project.
    Result<std::vector<ExportRequest>> targetsOf(const std::string& chartPath,
                                                 const std::optional<ExportTarget>& own);

    /// `machine` can run. Returns the failure, if any.
    std::optional<ExportFailure> add(const MachineFile& machine, const ExportRequest& request);

    bool empty() const { return m_exports.empty(); }
    /// One for each file that two charts would write.
    const std::vector<Error>& clashes() const { return m_clashes; }
    /// One for each file that write() would change.
    std::vector<Error> findStale() const;
    /// Tells of each export in turn, with its chart's path.
    void write(const std::function<void(const std::string& chartPath, const ExportResult&)>& tell);

private:
    struct Entry {
        Definition heading;
        PreparedExport prepared;
        bool needsFolder;
    };

    std::string m_runtimesFolder;
    std::vector<Entry> m_exports;
    std::vector<Error> m_clashes;
    /// By the path of a project's file.
    std::map<std::string, Result<ProjectSettings>> m_projects;
    std::set<std::string> m_made;
    /// The chart and the fingerprint of each file, by its path in lower case.
    std::map<std::string, std::pair<std::string, std::string>> m_owners;
};

} // namespace statewick::inline projects
