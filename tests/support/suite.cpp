#include "tests/support/suite.h"

#include <QFileInfo>

#include <map>

namespace statewick::test {
namespace {

std::map<QString, SuiteFactory>& suites() {
    static std::map<QString, SuiteFactory> registered;
    return registered;
}

} // namespace

bool registerSuite(const char* sourceFile, SuiteFactory factory) {
    return suites().emplace(QFileInfo(sourceFile).fileName().remove("_test.cpp"), factory).second;
}

int runSuites(QStringList arguments) {
    const bool namesSuite = arguments.size() > 1 && !arguments[1].startsWith('-');
    const QString wanted = namesSuite ? arguments.takeAt(1) : QString();
    if (namesSuite && !suites().contains(wanted)) {
        qCritical("There is no suite called %s", qPrintable(wanted));
        return 1;
    }
    bool failed = false;
    for (const auto& [name, factory] : suites()) {
        if (!namesSuite || name == wanted) {
            failed = QTest::qExec(factory().get(), arguments) != 0 || failed;
        }
    }
    return failed ? 1 : 0;
}

} // namespace statewick::test
