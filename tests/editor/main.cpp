#include "editor/theme/theme.h"
#include "tests/support/suite.h"

#include <QApplication>
#include <QStandardPaths>
#include <QTemporaryDir>

int main(int argc, char** argv) {
    // Tests need no display, and must not take over the one that a developer has.
    qputenv("QT_QPA_PLATFORM", qEnvironmentVariable("STATEWICK_TEST_PLATFORM", "offscreen").toUtf8());
    // Each run has preferences and recovery copies of its own.
    const QTemporaryDir home;
    qputenv("HOME", home.path().toUtf8());
    qputenv("XDG_RUNTIME_DIR", home.path().toUtf8());
    QStandardPaths::setTestModeEnabled(true);
    QApplication application(argc, argv);
    statewick::applyTheme(application);
    return statewick::test::runSuites(QApplication::arguments());
}
