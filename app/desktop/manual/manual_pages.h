#pragma once

#include <QString>

#include <vector>

namespace statewick {

/// One Markdown file of the manual.
struct ManualPage {
    QString path;
    /// Its first heading.
    QString title;
    QString text;
};

QString manualFolder();

/// The contents, the pages in the order that it links to them, and then the rest by name.
std::vector<ManualPage> readManualPages(const QString& folder);

} // namespace statewick
