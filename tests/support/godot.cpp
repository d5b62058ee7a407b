#include "tests/support/godot.h"

#include "tests/support/charts.h"

#include <QFileInfo>

namespace statewick::test {

QString findGodot(const QString& program) {
    const QString unpacked =
        QStandardPaths::findExecutable(program, {QString::fromStdString(sourcePath("build-godot"))});
    return unpacked.isEmpty() ? QStandardPaths::findExecutable(program) : unpacked;
}

Finished runGodot(const Shell& project, const QStringList& arguments) {
    if (!QFileInfo::exists(project.path("project.godot"))) {
        project.write("project.godot", "config_version=5\n");
    }
    // Only the debugger prints warnings. It must not wait for a command after an error.
    const QStringList debugging{"--debug", "--ignore-error-breaks"};
    return project.runProgram(findGodot(), QStringList{"--headless", "--no-header"} + debugging + arguments);
}

Finished importGodotProject(const Shell& project) {
    return runGodot(project, {"--quiet", "--import"});
}

} // namespace statewick::test
