#pragma once

#include <QFileDialog>

namespace statewick {

/// The file that was chosen. The system's own dialog may have completed its name with only `.json`, and then
/// a project would pass it over.
inline QString chosenPathOf(const QFileDialog& dialog) {
    QString chosen = dialog.selectedFiles().front();
#ifdef Q_OS_WIN
    const QFileInfo file(chosen);
    const QString whole = file.path() + '/' + file.baseName() + '.' + dialog.defaultSuffix();
    // The dialog has not asked about replacing that one.
    if (file.completeSuffix() == "json" && whole.endsWith(".json") && !file.exists() &&
        !QFileInfo::exists(whole)) {
        return whole;
    }
#endif
    return chosen;
}

} // namespace statewick
