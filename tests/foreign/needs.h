#pragma once

#include "tests/support/charts.h"
#include "tests/support/shell.h"

#include <QFileInfo>

#define NEEDS_NPM_PACKAGE(package)                                                                           \
    NEEDS_PROGRAM("node")                                                                                    \
    NEEDS(QFileInfo::exists(                                                                                 \
              QString::fromStdString(statewick::test::sourcePath("tests/node_modules/" package))),           \
          "the npm package " package)
