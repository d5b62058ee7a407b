#pragma once

#include "core/base/bounds.h"
#include "core/chart/chart_reader.h"

#include <map>

namespace statewick::inline projects {

enum class FileKind : std::uint8_t { Chart, World, Scenario, Balance };

/// A place where one file names another.
struct FileLink {
    /// As canonicalPath() spells it.
    std::string target;
    /// Where the name is in the text, unless the file is a chart.
    std::size_t offset = 0;
};

/// One file of a project, as it was read.
struct ProjectFile {
    std::string path;
    /// As canonicalPath() spells it.
    std::string key;
    FileKind kind = FileKind::Chart;
    std::string bytes = {};
    std::string text = {};
    std::optional<Error> unreadable = {};
    /// Each is present if the file is of such a kind, and can be read.
    std::optional<ChartFile> chart = {};
    std::optional<Json> json = {};
    std::vector<FileLink> links = {};
};

/// The charts, worlds, scenarios and balance files of some folders, and which of them need which.
class Project {
public:
    using Files = std::vector<const ProjectFile*>;

    /// Takes files and folders. A file that `earlier` has with the same bytes is not parsed again.
    static Result<Project> load(const std::vector<std::string>& paths, const Project* earlier = nullptr,
                                std::size_t mostEntries = bounds::folderEntries);
    /// The project that holds a file, whatever that file is called.
    static Result<Project> around(const std::string& path, const Project* earlier = nullptr,
                                  std::size_t mostEntries = bounds::folderEntries);

    /// The same project if a file held other bytes.
    Project with(const std::string& path, std::string bytes) const;

    /// In the order of their keys.
    Files files() const;
    /// Null if it is not one of the project's.
    const ProjectFile* find(const std::string& path) const;
    const ProjectFile* target(const FileLink& link) const;
    /// The files that name this one.
    Files referrersOf(const ProjectFile& file) const;
    /// The file, and then the charts that use or include it, directly or not.
    Files withUsers(const ProjectFile& file) const;
    /// The file, and then what it names, directly or not.
    Files withParts(const ProjectFile& file) const;
    /// Whether it is a module that is used, or a chart that is only included.
    bool isPart(const ProjectFile& chart) const;
    /// The charts through which it is judged: its users that are no parts, and itself unless it is one.
    Files wholesOf(const ProjectFile& chart) const;
    /// The scenarios that play it, or a chart or a world that it is a part of.
    Files scenariosOf(const ProjectFile& file) const;

private:
    void add(const std::string& path, const Project* earlier);
    void findReferrers();

    std::map<std::string, std::shared_ptr<const ProjectFile>> m_files;
    std::multimap<std::string, std::string> m_referrers;
};

/// By its name. Any other name is a chart's.
FileKind kindOfFile(std::string_view path);

} // namespace statewick::inline projects
