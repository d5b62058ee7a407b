#include "tests/support/scratch_files.h"

#include <QDir>
#include <QFileInfo>

namespace statewick::test {

std::string writeScratch(const QTemporaryDir& folder, const std::string& name, const std::string& bytes) {
    QFile file(folder.filePath(QString::fromStdString(name)));
    QDir().mkpath(QFileInfo(file).path());
    if (!file.open(QIODevice::WriteOnly) ||
        file.write(bytes.data(), std::ssize(bytes)) != std::ssize(bytes)) {
        qFatal("Cannot write %s", qPrintable(file.fileName()));
    }
    return file.fileName().toStdString();
}

std::string bytesOf(const std::string& path) {
    QFile file(QString::fromStdString(path));
    if (!file.open(QIODevice::ReadOnly)) {
        qFatal("Cannot read %s", path.c_str());
    }
    return file.readAll().toStdString();
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    const std::size_t at = text.find(from);
    if (at == std::string::npos) {
        qFatal("The text has no %s", from.c_str());
    }
    return text.replace(at, from.size(), to);
}

} // namespace statewick::test
