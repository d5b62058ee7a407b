#include "editor/document/path_watch.h"

#include "core/files/read_file.h"
#include "editor/widgets/qt_strings.h"

#include <QFileInfo>

namespace statewick {
namespace {

/// Checking out a branch can take away the file's folder too.
QString nearestThatExists(QString path) {
    while (!QFileInfo::exists(path) && QFileInfo(path).path() != path) {
        path = QFileInfo(path).path();
    }
    return path;
}

} // namespace

PathWatch::PathWatch() {
    m_quiet.setSingleShot(true);
    m_quiet.setInterval(std::chrono::milliseconds(200));
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_quiet, qOverload<>(&QTimer::start));
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, &m_quiet, qOverload<>(&QTimer::start));
    connect(&m_quiet, &QTimer::timeout, this, [this] {
        if (look()) {
            emit changedOnDisk();
        }
    });
}

void PathWatch::lookSoon() {
    m_quiet.start();
}

void PathWatch::watch(const std::vector<std::string>& paths) {
    m_contentHashes.clear();
    for (const std::string& path : paths) {
        if (!path.empty()) {
            m_contentHashes.try_emplace(path);
        }
    }
    look();
}

bool PathWatch::look() {
    if (const QStringList watched = m_watcher.files() + m_watcher.directories(); !watched.isEmpty()) {
        m_watcher.removePaths(watched);
    }
    bool hasChanged = false;
    for (auto& [path, known] : m_contentHashes) {
        // An atomic save replaces the file, so it is watched anew each time; while it is away, a folder is.
        const QFileInfo file(toQString(path));
        m_watcher.addPath(nearestThatExists(file.absoluteFilePath()));
        const Result<std::string> bytes = file.isFile() ? readFile(path) : Error();
        const std::optional<std::size_t> hash =
            bytes ? std::optional(std::hash<std::string>()(*bytes)) : std::nullopt;
        hasChanged = std::exchange(known, hash) != hash || hasChanged;
    }
    return hasChanged;
}

} // namespace statewick
