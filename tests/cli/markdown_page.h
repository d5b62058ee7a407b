#pragma once

#include <QStringList>

#include <vector>

namespace statewick::test {

struct CodeBlock {
    /// The page and the line.
    QString where;
    QString language;
    QString text;
};

struct MarkdownPage {
    QString path;
    /// Without the blocks.
    QString prose;
    std::vector<CodeBlock> blocks;
};

MarkdownPage readMarkdown(const QString& path);
QStringList linksOf(const MarkdownPage& page);
/// Of its headings, as GitHub spells them.
QStringList anchorsOf(const MarkdownPage& page);

/// The first group of each match. `^` and `$` match at every line.
QStringList capturesOf(const QString& pattern, const QString& text);

} // namespace statewick::test
