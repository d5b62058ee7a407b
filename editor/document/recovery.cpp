#include "editor/document/recovery.h"

#include "core/base/json_parser.h"
#include "core/chart/chart_reader.h"
#include "core/files/write_file.h"
#include "core/world/world_edits.h"
#include "editor/widgets/qt_strings.h"

#include <QDir>
#include <QStandardPaths>
#include <QtConcurrentRun>

namespace statewick {
namespace {

/// A copy is a file like any other. Its first two lines are comments, with the original's path and
/// fingerprint as JSON strings.
constexpr std::string_view commentMark = "// ";

QString lockPathFor(const QString& copyPath) {
    return copyPath + ".lock";
}

std::string recoveryComment(const std::string& text) {
    return std::string(commentMark) + toText(text) + '\n';
}

/// Moves `text` past the comment, if it starts with one.
std::string takeRecoveryComment(std::string_view& text) {
    if (!text.starts_with(commentMark)) {
        return {};
    }
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    const Result<ParsedJson> json = parseJson(line.substr(commentMark.size()));
    return json ? json->root.text() : std::string();
}

AbandonedWork abandonedWorkIn(const QString& copyPath, std::string_view text, DocumentContent content) {
    std::string path = takeRecoveryComment(text);
    return {copyPath, std::move(path), takeRecoveryComment(text), std::move(content)};
}

} // namespace

QString recoveryFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery";
}

RecoveryCopy::RecoveryCopy(Document& document)
    : m_document(document), m_path(recoveryFolder() + '/' + toQString(randomId()) + document.ending()),
      m_lock(lockPathFor(m_path)) {
    m_delay.setSingleShot(true);
    m_delay.setInterval(std::chrono::seconds(2));
    connect(&m_delay, &QTimer::timeout, this, &RecoveryCopy::startWriting);
    connect(&document.undoStack(), &QUndoStack::indexChanged, this, &RecoveryCopy::follow);
    connect(&document.undoStack(), &QUndoStack::cleanChanged, this, &RecoveryCopy::follow);
    follow();
}

RecoveryCopy::~RecoveryCopy() {
    discard();
}

void RecoveryCopy::follow() {
    if (!m_document.isModified()) {
        discard();
    } else if (!m_delay.isActive()) {
        // Not restarted by each edit, or steady typing would never be copied.
        m_delay.start();
    }
}

void RecoveryCopy::startWriting() {
    m_writing.waitForFinished();
    if (!m_lock.isLocked() && QDir().mkpath(recoveryFolder())) {
        m_lock.tryLock();
    }
    const std::string head =
        recoveryComment(m_document.path()) + recoveryComment(m_document.knownVersion().fingerprint);
    m_writing = QtConcurrent::run([path = m_path.toStdString(), head, text = m_document.snapshot()] {
        return !writeFile(path, head + text());
    });
}

bool RecoveryCopy::writeNow() {
    startWriting();
    return m_writing.result();
}

void RecoveryCopy::discard() {
    m_delay.stop();
    m_writing.waitForFinished();
    QFile::remove(m_path);
    m_lock.unlock();
}

std::vector<AbandonedWork> findAbandonedWork() {
    std::vector<AbandonedWork> found;
    for (const QFileInfo& copy :
         QDir(recoveryFolder())
             .entryInfoList({"*.fsm.json", "*.world.json", "*.balance.json"}, QDir::Files, QDir::Time)) {
        QLockFile lock(lockPathFor(copy.filePath()));
        // A lock is stale only once its process has gone, however old it is.
        lock.setStaleLockTime(0);
        if (!lock.tryLock()) {
            continue;
        }
        const std::string path = copy.filePath().toStdString();
        if (isWorldFile(path)) {
            if (const Result<WorldFile> world = readWorldFile(path)) {
                AbandonedWork work = abandonedWorkIn(copy.filePath(), world->text, *world);
                // Its paths count from the original's folder.
                work.content = *readWorld(writeWorld(world->json), work.originalPath);
                found.push_back(std::move(work));
            }
        } else if (isBalanceFile(path)) {
            if (const Result<BalanceFile> balance = readBalanceFile(path)) {
                AbandonedWork work = abandonedWorkIn(copy.filePath(), balance->text, *balance);
                work.content = *readBalance(writeBalance(balance->json), work.originalPath);
                found.push_back(std::move(work));
            }
        } else if (const Result<ChartFile> file = readChartFile(path)) {
            found.push_back(abandonedWorkIn(copy.filePath(), file->source->text(), file->chart));
        }
    }
    return found;
}

} // namespace statewick
