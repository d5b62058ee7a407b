#pragma once

#include "editor/document/document.h"

#include <QFuture>
#include <QLockFile>
#include <QTimer>

namespace statewick {

/// Keeps a document's unsaved changes on disk in case of a crash, until they are saved or discarded.
class RecoveryCopy : public QObject {
public:
    explicit RecoveryCopy(Document& document);
    ~RecoveryCopy() override;

    /// Returns whether the copy is now on disk.
    bool writeNow();

private:
    void follow();
    void startWriting();
    void discard();

    Document& m_document;
    QString m_path;
    /// Tells another editor that the copy is not abandoned.
    QLockFile m_lock;
    QTimer m_delay;
    QFuture<bool> m_writing;
};

/// Unsaved changes that an editor left behind when it crashed.
struct AbandonedWork {
    QString copyPath;
    /// Empty if it had no file.
    std::string originalPath;
    /// Empty if the copy does not say, which makes any file count as changed.
    std::string originalFingerprint;
    DocumentContent content;
};

QString recoveryFolder();
std::vector<AbandonedWork> findAbandonedWork();

} // namespace statewick
