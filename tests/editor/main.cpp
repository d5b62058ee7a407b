#include "editor/theme/theme.h"
#include "tests/support/suite.h"

#include <QApplication>
#include <QStandardPaths>

int main(int argc, char** argv) {
    // Tests need no display, and must not take over the one that a developer has.
    qputenv("QT_QPA_PLATFORM", qEnvironmentVariable("STATEWICK_TEST_PLATFORM", "offscreen").toUtf8());
    QStandardPaths::setTestModeEnabled(true);
    QApplication application(argc, argv);
    statewick::applyTheme(application);
    return statewick::test::runSuites(QApplication::arguments());
}
