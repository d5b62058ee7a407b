#include "app/desktop/manual/manual_pages.h"

#include "core/files/read_file.h"
#include "editor/widgets/qt_strings.h"

#include <QCoreApplication>
#include <QDir>
#include <QRegularExpression>

namespace statewick {
namespace {

QString textOfManualFile(const QString& path) {
    const Result<std::string> text = readTextFile(path.toStdString());
    return text ? toQString(*text) : QString();
}

} // namespace

QString manualFolder() {
    return QDir::cleanPath(QCoreApplication::applicationDirPath() + "/../share/statewick/manual");
}

std::vector<ManualPage> readManualPages(const QString& folder) {
    const QDir manual(folder);
    static const QRegularExpression linkToPage(R"(\]\(([\w-]+\.md))");
    QStringList names{"contents.md"};
    const QString contents = textOfManualFile(manual.filePath(names.front()));
    for (const QRegularExpressionMatch& link : linkToPage.globalMatch(contents)) {
        names.append(link.captured(1));
    }
    names += manual.entryList({"*.md"}, QDir::Files, QDir::Name);
    names.removeDuplicates();
    std::vector<ManualPage> pages;
    for (const QString& name : names) {
        if (const QString text = textOfManualFile(manual.filePath(name)); !text.isEmpty()) {
            pages.push_back(
                {manual.filePath(name), text.section('\n', 0, 0).section(' ', 1).trimmed(), text});
        }
    }
    return pages;
}

} // namespace statewick
