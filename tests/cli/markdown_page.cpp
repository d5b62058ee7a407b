#include "tests/cli/markdown_page.h"

#include "tests/support/scratch_files.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace statewick::test {

MarkdownPage readMarkdown(const QString& path) {
    MarkdownPage page{path, {}, {}};
    bool isInBlock = false;
    int number = 0;
    for (const QString& line : QString::fromStdString(bytesOf(path.toStdString())).split('\n')) {
        ++number;
        if (!line.trimmed().startsWith("```")) {
            (isInBlock ? page.blocks.back().text : page.prose) += line + '\n';
            continue;
        }
        isInBlock = !isInBlock;
        if (isInBlock) {
            page.blocks.push_back(
                {QString("%1:%2").arg(QFileInfo(path).fileName()).arg(number), line.trimmed().mid(3), {}});
        }
    }
    return page;
}

QStringList capturesOf(const QString& pattern, const QString& text) {
    QStringList captures;
    const QRegularExpression expression(pattern, QRegularExpression::MultilineOption);
    for (const QRegularExpressionMatch& match : expression.globalMatch(text)) {
        captures.append(match.captured(1));
    }
    return captures;
}

QStringList linksOf(const MarkdownPage& page) {
    return capturesOf(R"(\]\(([^)\s]+)\))", QString(page.prose).remove(QRegularExpression("`[^`\n]*`")));
}

QStringList anchorsOf(const MarkdownPage& page) {
    QStringList anchors;
    for (const QString& heading : capturesOf("^#+ (.*)$", page.prose)) {
        anchors.append(heading.toLower().remove(QRegularExpression(R"([^\w\- ])")).replace(' ', '-'));
    }
    return anchors;
}

} // namespace statewick::test
