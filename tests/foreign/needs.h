#pragma once

#include "tests/cli/shell.h"
#include "tests/support/charts.h"

#include <QFileInfo>

#define NEEDS_NPM_PACKAGE(package)                                                                           \
    NEEDS_PROGRAM("node")                                                                                    \
    NEEDS(QFileInfo::exists(                                                                                 \
              QString::fromStdString(statewick::test::sourcePath("tests/node_modules/" package))),           \
          "the npm package " package)
