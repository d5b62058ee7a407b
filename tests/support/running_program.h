#pragma once

#include "tests/support/shell.h"

#include <QProcess>

namespace statewick::test {

/// A program that runs beside the test, in a shell's folder. It is killed, with all that it has started, when
/// this goes.
class RunningProgram {
public:
    RunningProgram(const Shell& shell, const QString& program, const QStringList& arguments);
    RunningProgram(const RunningProgram&) = delete;
    RunningProgram& operator=(const RunningProgram&) = delete;
    ~RunningProgram() { kill(); }

    /// Standard output and standard error since the last forgetOutput().
    const std::string& output();
    bool hasPrinted(std::string_view words) { return output().find(words) != std::string::npos; }
    void forgetOutput();
    bool isRunning();
    void kill();
    /// Waits for its end. -1 after a crash or a hang.
    int status();

private:
    QProcess m_process;
    std::string m_output;
};

} // namespace statewick::test
