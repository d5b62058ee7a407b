#include "editor/compare/git_history.h"

#include "core/files/read_file.h"
#include "editor/widgets/qt_strings.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QProcess>
#include <QStandardPaths>

namespace statewick {
namespace {

std::optional<QByteArray> outputOfGit(const std::string& path, const QStringList& arguments) {
    constexpr int patienceMilliseconds = 20'000;
    // The folder may be a stranger's, whose settings must not make git run a program or go on the network.
    const QStringList careful{"-c",
                              "core.fsmonitor=false",
                              "-c",
                              "log.showSignature=false",
                              "-c",
                              "protocol.allow=never",
                              "--literal-pathspecs"};
    QProcess git;
    git.setWorkingDirectory(QFileInfo(toQString(path)).absolutePath());
    git.start(QStandardPaths::findExecutable("git"), careful + arguments, QIODevice::ReadOnly);
    const bool hasWorked = git.waitForFinished(patienceMilliseconds) &&
                           git.exitStatus() == QProcess::NormalExit && git.exitCode() == 0;
    return hasWorked ? std::optional(git.readAllStandardOutput()) : std::nullopt;
}

QString nameFromItsFolder(const std::string& path) {
    return "./" + QFileInfo(toQString(path)).fileName();
}

} // namespace

std::vector<GitRevision> gitRevisionsOf(const std::string& path) {
    std::vector<GitRevision> revisions;
    const auto add = [&](const QStringList& arguments) {
        for (const QString& line :
             QString::fromUtf8(outputOfGit(path, arguments).value_or("")).split('\n', Qt::SkipEmptyParts)) {
            revisions.push_back({line.section('\t', 0, 0), line.section('\t', 2), line.section('\t', 1, 1)});
        }
    };
    add({"log", "-1",
         "--format=%H%x09%s%x09" + QCoreApplication::translate("GitHistory", "The last commit")});
    add({"for-each-ref", "--count=100", "--sort=-creatordate",
         "--format=%(objectname)%09%(creatordate:short)%09%(refname:short)", "refs/heads", "refs/tags",
         "refs/remotes"});
    add({"log", "-200", "--format=%H%x09%as, %an, %h%x09%s", "--", nameFromItsFolder(path)});
    return revisions;
}

std::optional<std::string> textInGit(const std::string& path, const QString& revision) {
    const std::optional<QByteArray> bytes =
        outputOfGit(path, {"cat-file", "blob", revision + ':' + nameFromItsFolder(path)});
    Result<std::string> text = bytes ? decodeText(bytes->toStdString()) : Error();
    return text ? std::optional(std::move(*text)) : std::nullopt;
}

} // namespace statewick
