#include "editor/document/saving.h"

#include "core/files/fingerprint.h"
#include "core/files/read_file.h"
#include "editor/widgets/qt_strings.h"

#include <QCoreApplication>
#include <QFileInfo>

namespace statewick {

bool isSameFile(const std::string& first, const std::string& second) {
    return !first.empty() && !second.empty() && canonicalPath(first) == canonicalPath(second);
}

Result<QString> saveDocument(const std::string& ownPath, const std::string& path, std::string_view text,
                             KnownVersion& known) {
    const KnownVersion there = isSameFile(ownPath, path) ? known : KnownVersion();
    const bool hasChanged = there.isSetAside || hasChangedOnDisk(path, there);
    const Result<std::string> copy = saveOver(path, text, there);
    if (!copy) {
        return copy.error();
    }
    known = {fingerprintOf(text)};
    if (copy->empty()) {
        return QString();
    }
    const QString notice =
        there.hasComments && !hasChanged
            ? QCoreApplication::translate(
                  "Saving", "A saved file has no comments. The file that had them is kept as %1.")
            : QCoreApplication::translate("Saving", "The version that was on disk is kept as %1.");
    return notice.arg(QFileInfo(toQString(*copy)).fileName());
}

} // namespace statewick
