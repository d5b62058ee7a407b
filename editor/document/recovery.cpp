#include "editor/document/recovery.h"

#include "core/base/json_parser.h"
#include "core/chart/chart_reader.h"
#include "core/files/write_file.h"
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

bool writeRecoveryCopy(const std::string& path, const RecoveryCopy::Content& content) {
    const auto comment = [](const std::string& text) {
        return std::string(commentMark) + toText(text) + '\n';
    };
    return !writeFile(path,
                      comment(content.originalPath) + comment(content.originalFingerprint) + content.text());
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

AbandonedWork abandonedWorkIn(const QString& copyPath, std::string_view text,
                              std::variant<Chart, WorldFile> content) {
    std::string path = takeRecoveryComment(text);
    return {copyPath, std::move(path), takeRecoveryComment(text), std::move(content)};
}

} // namespace

QString recoveryFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery";
}

RecoveryCopy::RecoveryCopy(const QUndoStack& history, const QString& ending, std::function<Content()> content)
    : m_history(history), m_content(std::move(content)),
      m_path(recoveryFolder() + '/' + toQString(randomId()) + ending), m_lock(lockPathFor(m_path)) {
    m_delay.setSingleShot(true);
    m_delay.setInterval(std::chrono::seconds(2));
    connect(&m_delay, &QTimer::timeout, this, &RecoveryCopy::startWriting);
    connect(&history, &QUndoStack::indexChanged, this, &RecoveryCopy::follow);
    connect(&history, &QUndoStack::cleanChanged, this, &RecoveryCopy::follow);
}

RecoveryCopy::~RecoveryCopy() {
    discard();
}

void RecoveryCopy::follow() {
    if (m_history.isClean()) {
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
    m_writing = QtConcurrent::run(writeRecoveryCopy, m_path.toStdString(), m_content());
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
         QDir(recoveryFolder()).entryInfoList({"*.fsm.json", "*.world.json"}, QDir::Files, QDir::Time)) {
        QLockFile lock(lockPathFor(copy.filePath()));
        // A lock is stale only once its process has gone, however old it is.
        lock.setStaleLockTime(0);
        if (!lock.tryLock()) {
            continue;
        }
        const std::string path = copy.filePath().toStdString();
        if (isWorldFile(path)) {
            if (const Result<WorldFile> world = readWorldFile(path)) {
                found.push_back(abandonedWorkIn(copy.filePath(), world->text, *world));
            }
        } else if (const Result<ChartFile> file = readChartFile(path)) {
            found.push_back(abandonedWorkIn(copy.filePath(), file->source->text(), file->chart));
        }
    }
    return found;
}

} // namespace statewick
