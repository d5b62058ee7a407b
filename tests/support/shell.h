#pragma once

#include "core/base/json.h"
#include "tests/support/scratch_files.h"

#include <QStandardPaths>
#include <QStringList>

#include <map>

class QProcess;

namespace statewick::test {

struct Finished {
    /// -1 after a crash or a hang.
    int status;
    std::string out;
    std::string err;

    /// Aborts unless standard output is one JSON value and nothing else.
    Json json() const;
};

/// Runs the real statewick-cli in a folder of its own.
class Shell {
public:
    /// `command` is split at spaces.
    Finished run(const QString& command, const std::string& input = {}) const;
    /// Another program, in the same folder.
    Finished runProgram(const QString& program, const QStringList& arguments,
                        const std::string& input = {}) const;

    /// Gives a process this folder and its environment.
    void prepare(QProcess& process) const;

    void write(const std::string& name, const std::string& bytes) const {
        writeScratch(m_folder, name, bytes);
    }
    /// Copies a file of the checkout, and returns its bytes.
    std::string copy(const std::string& relative, const std::string& name) const;
    void copyFolder(const std::string& relative, const std::string& name) const;
    std::string read(const QString& name) const { return bytesOf(path(name).toStdString()); }
    QString path(const QString& name) const { return m_folder.filePath(name); }
    /// Hidden ones too.
    QStringList files() const;

    /// Unless 0, no file may grow past this, as if the disk were full.
    int fileSizeLimit = 0;
    /// Unless 0, the program is stopped past this much address space, or this much processor time.
    int mebibyteLimit = 0;
    int secondLimit = 0;
    /// If set, where standard output goes.
    QString outputFile;
    /// Added to the environment.
    std::map<QString, QString> variables;

private:
    QTemporaryDir m_folder;
    QTemporaryDir m_home;
};

} // namespace statewick::test

/// Skips the test where something is not installed, except in CI.
#define NEEDS(isPresent, what)                                                                               \
    if (!(isPresent)) {                                                                                      \
        const QByteArray absence = QString(what).toUtf8() + " is not installed";                             \
        QVERIFY2(qEnvironmentVariableIsEmpty("STATEWICK_SKIP_NOTHING"), absence);                            \
        QSKIP(absence);                                                                                      \
    }

#define NEEDS_PROGRAM(program) NEEDS(!QStandardPaths::findExecutable(program).isEmpty(), program)
