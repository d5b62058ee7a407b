#pragma once

#include <QTest>

#include <memory>
#include <string>
#include <vector>

namespace statewick::test {

using SuiteFactory = std::unique_ptr<QObject> (*)();

bool registerSuite(const char* sourceFile, SuiteFactory factory);

/// Runs the suite that the first argument names, or all of them. Other arguments go to Qt Test.
int runSuites(QStringList arguments);

} // namespace statewick::test

/// Registers a Qt Test class under the name of its file, without `_test.cpp`.
#define STATEWICK_SUITE(Class)                                                                               \
    static const bool registered##Class = statewick::test::registerSuite(                                    \
        __FILE__, []() -> std::unique_ptr<QObject> { return std::make_unique<Class>(); });

namespace QTest {

template <>
inline char* toString(const std::vector<std::string>& texts) {
    std::string joined;
    for (const std::string& text : texts) {
        joined += '[' + text + ']';
    }
    return qstrdup(joined.c_str());
}

} // namespace QTest
