#pragma once

#include "tests/cli/shell.h"
#include "tests/support/charts.h"

#include <QFileInfo>

/// Skips the test where something is not installed, except in CI.
#define NEEDS(isPresent, what)                                                                               \
    if (!(isPresent)) {                                                                                      \
        QVERIFY2(qEnvironmentVariableIsEmpty("STATEWICK_SKIP_NOTHING"), what " is not installed");           \
        QSKIP(what " is not installed");                                                                     \
    }

#define NEEDS_NPM_PACKAGE(package)                                                                           \
    NEEDS_PROGRAM("node")                                                                                    \
    NEEDS(QFileInfo::exists(                                                                                 \
              QString::fromStdString(statewick::test::sourcePath("tests/node_modules/" package))),           \
          "the npm package " package)
