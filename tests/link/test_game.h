#pragma once

#include "core/runtime/definition/definition.h"
#include "tests/support/running_program.h"

namespace statewick::test {

/// The export of the chart Enemy, with some text of its file replaced.
std::string enemyExport(const std::string& from = {}, const std::string& to = {});

/// The game of games/README.md in one runtime.
class TestGame {
public:
    static const QStringList names;

    explicit TestGame(const QString& name) : m_name(name) {}

    /// The programs that it needs and that are not installed.
    QStringList missingPrograms() const;
    /// Returns what went wrong in building it, if anything.
    std::string start(int port, const std::string& token = {});

    RunningProgram* operator->() { return &*m_program; }

private:
    QString m_name;
    Shell m_shell;
    std::optional<RunningProgram> m_program;
};

} // namespace statewick::test
