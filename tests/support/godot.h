#pragma once

#include "tests/support/shell.h"

namespace statewick::test {

/// One of Godot 4's programs, from where `packaging/quickstart tools` unpacks them or from the PATH.
/// Empty if there is none.
QString findGodot(const QString& program = "godot");

/// Runs Godot without a window on the project in a shell's folder, which is made one if it is not.
/// Warnings go to standard error, as they would to the editor's debugger.
Finished runGodot(const Shell& project, const QStringList& arguments);

/// As opening the project in Godot's editor does, which is what makes each `class_name` known.
Finished importGodotProject(const Shell& project);

} // namespace statewick::test

#define NEEDS_GODOT() NEEDS(!statewick::test::findGodot().isEmpty(), "Godot 4")

/// Godot exits with 0 after most errors, so what it complains of is the verdict.
#define VERIFY_QUIET(finished)                                                                               \
    do {                                                                                                     \
        const statewick::test::Finished& quiet = finished;                                                   \
        QVERIFY2(quiet.status == 0 && quiet.err.empty(), (quiet.err + quiet.out).c_str());                   \
    } while (false)
