#include "editor/document/document.h"

#include "core/files/fingerprint.h"
#include "core/files/read_file.h"
#include "editor/widgets/qt_strings.h"

#include <QFileInfo>

namespace statewick {

QString noticeOfCopy(const std::string& copy) {
    return Document::tr("The version that was on disk is kept as %1.")
        .arg(QFileInfo(toQString(copy)).fileName());
}

bool isSameFile(const std::string& first, const std::string& second) {
    return !first.empty() && !second.empty() && canonicalPath(first) == canonicalPath(second);
}

void Document::setImportedFrom(std::string path, std::string machine) {
    m_importedFrom = std::move(path);
    m_importedMachine = std::move(machine);
}

QString Document::title() const {
    if (m_path.empty() && !m_importedFrom.empty()) {
        return tr("%1 (imported)")
            .arg(m_importedMachine.empty() ? QFileInfo(toQString(m_importedFrom)).fileName()
                                           : toQString(m_importedMachine));
    }
    return m_path.empty() ? tr("Untitled") : QFileInfo(toQString(m_path)).fileName();
}

std::optional<Error> Document::saveAs(const std::string& path) {
    if (isSameFile(path, m_importedFrom)) {
        return Error{
            tr("this is the file that the chart was imported from; choose another name").toStdString()}
            .in(path);
    }
    const Result<Relocation> relocation = relocateTo(path);
    if (!relocation) {
        return relocation.error();
    }
    const KnownVersion there = isSameFile(m_path, path) ? m_known : KnownVersion();
    const bool differsOnlyInComments =
        there.hasComments && !there.isSetAside && !hasChangedOnDisk(path, there);
    const Result<std::string> copy = saveOver(path, relocation->text, there);
    if (!copy) {
        return copy.error();
    }
    m_path = path;
    m_known = {fingerprintOf(relocation->text)};
    relocation->adopt();
    m_undoStack.setClean();
    emit saved();
    if (!copy->empty()) {
        emit noticed(differsOnlyInComments
                         ? tr("A saved file has no comments. The file that had them is kept as %1.")
                               .arg(QFileInfo(toQString(*copy)).fileName())
                         : noticeOfCopy(*copy));
    }
    return std::nullopt;
}

std::optional<Error> Document::reload(QWidget& window) {
    const Result<KnownVersion> version = applyFile(window);
    if (!version) {
        return version.error();
    }
    m_known = *version;
    m_undoStack.setClean();
    return std::nullopt;
}

} // namespace statewick
