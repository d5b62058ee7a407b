#include "tests/support/shell.h"

#include "core/base/json_parser.h"
#include "tests/support/charts.h"

#include <QCoreApplication>
#include <QDir>
#include <QProcess>

#include <filesystem>

#ifdef Q_OS_UNIX
#include <sys/resource.h>
#endif

namespace statewick::test {

Json Finished::json() const {
    const Result<ParsedJson> parsed = parseJson(out);
    if (!parsed) {
        qFatal("This is not JSON: %s", out.c_str());
    }
    return parsed->root;
}

Finished Shell::run(const QString& command, const std::string& input) const {
    return runProgram(QCoreApplication::applicationDirPath() + "/statewick-cli",
                      command.split(' ', Qt::SkipEmptyParts), input);
}

void Shell::prepare(QProcess& process) const {
    // Godot would otherwise leave folders in the user's home.
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* folder : {"XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"}) {
        environment.insert(folder, m_home.path());
    }
    for (const auto& [name, value] : variables) {
        environment.insert(name, value);
    }
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(m_folder.path());
}

Finished Shell::runProgram(const QString& program, const QStringList& arguments,
                           const std::string& input) const {
    QProcess process;
    prepare(process);
    if (!outputFile.isEmpty()) {
        process.setStandardOutputFile(outputFile);
    }
#ifdef Q_OS_UNIX
    process.setChildProcessModifier([this] {
        for (const auto& [resource, most] : {std::pair(RLIMIT_FSIZE, static_cast<rlim_t>(fileSizeLimit)),
                                             {RLIMIT_AS, static_cast<rlim_t>(mebibyteLimit) << 20},
                                             {RLIMIT_CPU, static_cast<rlim_t>(secondLimit)}}) {
            if (const rlimit limit{most, most}; most > 0) {
                setrlimit(resource, &limit);
            }
        }
    });
#endif
    process.start(program, arguments);
    process.write(input.data(), std::ssize(input));
    process.closeWriteChannel();
    constexpr int longestWait = 500'000;
    const bool exited = process.waitForFinished(longestWait) && process.exitStatus() == QProcess::NormalExit;
    return {exited ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

std::string Shell::copy(const std::string& relative, const std::string& name) const {
    std::string bytes = bytesOf(sourcePath(relative));
    write(name, bytes);
    return bytes;
}

void Shell::copyFolder(const std::string& relative, const std::string& name) const {
    std::filesystem::copy(sourcePath(relative), m_folder.filePath(QString::fromStdString(name)).toStdString(),
                          std::filesystem::copy_options::recursive);
}

QStringList Shell::files() const {
    return QDir(m_folder.path()).entryList(QDir::Files | QDir::Hidden, QDir::Name);
}

} // namespace statewick::test
