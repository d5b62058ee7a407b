#pragma once

#include "core/chart/chart.h"
#include "core/world/world_file.h"

#include <QFuture>
#include <QLockFile>
#include <QTimer>
#include <QUndoStack>

namespace statewick {

/// Keeps a copy of a document's unsaved changes on disk. The copy goes when they are saved or let go.
class RecoveryCopy : public QObject {
public:
    struct Content {
        /// Empty if the document has no file.
        std::string originalPath;
        /// Of the version of that file which the changes rest on.
        std::string originalFingerprint;
        /// Called on another thread.
        std::function<std::string()> text;
    };

    /// `ending` is that of a chart's file, or a world's.
    RecoveryCopy(const QUndoStack& history, const QString& ending, std::function<Content()> content);
    ~RecoveryCopy() override;

    /// Returns whether the copy is now on disk.
    bool writeNow();

private:
    void follow();
    void startWriting();
    void discard();

    const QUndoStack& m_history;
    std::function<Content()> m_content;
    QString m_path;
    /// Tells another editor that the copy is not abandoned.
    QLockFile m_lock;
    QTimer m_delay;
    QFuture<bool> m_writing;
};

/// What an editor that did not close in order left behind.
struct AbandonedWork {
    QString copyPath;
    /// Empty if it had no file.
    std::string originalPath;
    /// Empty if the copy does not say, which makes any file count as changed.
    std::string originalFingerprint;
    std::variant<Chart, WorldFile> content;
};

QString recoveryFolder();
std::vector<AbandonedWork> findAbandonedWork();

} // namespace statewick
