#include "app/desktop/preferences.h"

#include <QFileInfo>
#include <QMainWindow>
#include <QScreen>
#include <QSettings>

namespace statewick {
namespace {

QSettings storedPreferences() {
    return {QSettings::IniFormat, QSettings::UserScope, "statewick", "statewick"};
}

} // namespace

QStringList recentFiles() {
    QStringList paths = storedPreferences().value("recentFiles").toStringList();
    paths.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
    return paths;
}

void noteRecentFile(const QString& path) {
    constexpr int mostRemembered = 10;
    QStringList paths = recentFiles();
    paths.removeAll(path);
    paths.prepend(path);
    storedPreferences().setValue("recentFiles", paths.mid(0, mostRemembered));
}

void saveArrangement(const QMainWindow& window) {
    QSettings stored = storedPreferences();
    stored.setValue("geometry", window.saveGeometry());
    stored.setValue("docks", window.saveState());
}

void restoreArrangement(QMainWindow& window) {
    const QSettings stored = storedPreferences();
    const QSize room = window.screen()->availableSize();
    const bool fits = window.width() < room.width() && window.height() < room.height();
    if (!window.restoreGeometry(stored.value("geometry").toByteArray()) && !fits) {
        window.resize(window.size().boundedTo(room * 0.9));
        window.setWindowState(Qt::WindowMaximized);
    }
    window.restoreState(stored.value("docks").toByteArray());
}

} // namespace statewick
