#include "editor/document/file_watch.h"

#include "core/files/read_file.h"
#include "editor/document/qt_strings.h"

#include <QFileInfo>

namespace statewick {

FileWatch::FileWatch(const Document& document) : m_document(document) {
    m_quiet.setSingleShot(true);
    m_quiet.setInterval(std::chrono::milliseconds(200));
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_quiet, qOverload<>(&QTimer::start));
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, &m_quiet, qOverload<>(&QTimer::start));
    connect(&document, &Document::saved, this, &FileWatch::look);
    connect(&m_quiet, &QTimer::timeout, this, [this] {
        if (look()) {
            emit changedOnDisk();
        }
    });
    look();
}

bool FileWatch::look() {
    if (const QStringList watched = m_watcher.files() + m_watcher.directories(); !watched.isEmpty()) {
        m_watcher.removePaths(watched);
    }
    if (m_document.path().empty()) {
        return false;
    }
    // An atomic save replaces the file, so it is watched anew each time; while it is away, its folder is.
    const QFileInfo file(toQString(m_document.path()));
    m_watcher.addPath(file.isFile() ? file.filePath() : file.path());
    const Result<std::string> bytes = file.isFile() ? readFile(m_document.path()) : Error();
    const std::optional<std::size_t> hash =
        bytes ? std::optional(std::hash<std::string>()(*bytes)) : std::nullopt;
    return std::exchange(m_contentHash, hash) != hash;
}

} // namespace statewick
