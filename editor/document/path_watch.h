#pragma once

#include <QFileSystemWatcher>
#include <QTimer>

#include <map>
#include <optional>

namespace statewick {

/// Notices when the content of some files changes, or one of them comes or goes.
class PathWatch : public QObject {
    Q_OBJECT

public:
    PathWatch();

    /// Watches these files from now on, in place of any others.
    void watch(const std::vector<std::string>& paths);
    /// Checks shortly for changes that the system does not report, as on a network drive.
    void lookSoon();

signals:
    void changedOnDisk();

private:
    /// Returns whether any file differs from the last look.
    bool look();

    QFileSystemWatcher m_watcher;
    /// Delays the check, because other programs write a file in several steps.
    QTimer m_quiet;
    /// By path. Absent while the file cannot be read.
    std::map<std::string, std::optional<std::size_t>> m_contentHashes;
};

} // namespace statewick
