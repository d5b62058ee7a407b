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

    /// What they hold now counts as known.
    void watch(const std::vector<std::string>& paths);
    /// For changes of which the system tells nobody, as on a network drive or when a folder is renamed.
    void lookSoon();

signals:
    void changedOnDisk();

private:
    /// Returns whether any file differs from the last look.
    bool look();

    QFileSystemWatcher m_watcher;
    /// Other programs write in several steps.
    QTimer m_quiet;
    /// By path. Absent while the file cannot be read.
    std::map<std::string, std::optional<std::size_t>> m_contentHashes;
};

} // namespace statewick
