#pragma once

#include "editor/document/document.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace statewick {

/// Notices when another program changes or removes a document's file.
class FileWatch : public QObject {
    Q_OBJECT

public:
    explicit FileWatch(const Document& document);

signals:
    void changedOnDisk();

private:
    /// Returns whether the file differs from the last look.
    bool look();

    const Document& m_document;
    QFileSystemWatcher m_watcher;
    /// Other programs write in several steps.
    QTimer m_quiet;
    /// Absent while the file cannot be read.
    std::optional<std::size_t> m_contentHash;
};

} // namespace statewick
