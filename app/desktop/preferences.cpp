#include "app/desktop/preferences.h"

#include "app/desktop/main_window.h"
#include "editor/widgets/stored_preferences.h"

#include <QFileInfo>
#include <QScreen>

namespace statewick {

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

void saveArrangement(MainWindow& window) {
    QSettings stored = storedPreferences();
    stored.setValue("geometry", window.saveGeometry());
    stored.setValue("docks", window.docks().arrangement());
}

void restoreArrangement(MainWindow& window) {
    const QSettings stored = storedPreferences();
    const QSize room = window.screen()->availableSize();
    const bool fits = window.width() < room.width() && window.height() < room.height();
    if (!window.restoreGeometry(stored.value("geometry").toByteArray()) && !fits) {
        window.resize(window.size().boundedTo(room * 0.9));
        window.setWindowState(Qt::WindowMaximized);
    }
    window.docks().setArrangement(stored.value("docks").toMap());
}

void saveThemeChoice(ThemeChoice choice) {
    storedPreferences().setValue("theme", nameOf(choice));
}

void restoreThemeChoice() {
    const std::optional<ThemeChoice> stored = themeChoiceNamed(storedPreferences().value("theme").toString());
    if (stored && !themeChoiceNamed(qEnvironmentVariable("STATEWICK_THEME"))) {
        chooseTheme(*stored);
    }
}

} // namespace statewick
