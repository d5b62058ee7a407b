#pragma once

#include "core/project/file_health.h"
#include "editor/document/background_job.h"

#include <QFileSystemWatcher>
#include <QThreadPool>
#include <QTimer>

namespace statewick {

/// A folder without a project file may be anybody's whole home, so less of it is searched.
std::size_t mostEntriesAround(const std::string& path);

/// Follows the files of a folder on disk, and checks, tests and verifies each off the UI thread.
class LiveProject : public QObject {
    Q_OBJECT

public:
    LiveProject();
    ~LiveProject() override;

    /// With an empty one it rests.
    void setFolder(const std::string& folder);
    const std::string& folder() const { return m_folder; }
    /// Reads the folder again. Only what has changed is judged again.
    void refresh();

    /// Null until it has been read, or if it cannot be.
    const std::shared_ptr<const Project>& project() const { return m_project; }
    const std::optional<Error>& failure() const { return m_failure; }
    /// Null until it is known.
    const FileHealth* healthOf(const ProjectFile& file) const;
    bool isBusy() const { return m_reading.isPending() || m_judging.isPending(); }

signals:
    void filesChanged();
    void healthChanged();

private:
    struct Reading {
        std::shared_ptr<const Project> project;
        std::optional<Error> failure;
        std::map<std::string, std::size_t> stamps;
    };
    /// By the keys of the files.
    using Healths = std::map<std::string, FileHealth>;

    void take(Reading reading);
    void judgeMore();

    std::string m_folder;
    std::shared_ptr<const Project> m_project;
    std::optional<Error> m_failure;
    std::map<std::string, std::size_t> m_stamps;
    Healths m_healths;
    QFileSystemWatcher m_watcher;
    QTimer m_quiet;
    /// One thread of its own, so that it never holds up the check of the open chart.
    QThreadPool m_pool;
    BackgroundJob<Reading> m_reading;
    BackgroundJob<Healths> m_judging;
};

} // namespace statewick
