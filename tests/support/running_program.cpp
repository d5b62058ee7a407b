#include "tests/support/running_program.h"

#ifdef Q_OS_UNIX
#include <csignal>
#include <unistd.h>
#endif

namespace statewick::test {

RunningProgram::RunningProgram(const Shell& shell, const QString& program, const QStringList& arguments) {
    shell.prepare(m_process);
    m_process.setProcessChannelMode(QProcess::MergedChannels);
#ifdef Q_OS_UNIX
    m_process.setChildProcessModifier([] { setpgid(0, 0); });
#endif
    m_process.start(program, arguments);
    m_process.waitForStarted();
}

const std::string& RunningProgram::output() {
    m_process.waitForReadyRead(0);
    return m_output += m_process.readAll().toStdString();
}

void RunningProgram::forgetOutput() {
    output();
    m_output.clear();
}

bool RunningProgram::isRunning() {
    output();
    return m_process.state() == QProcess::Running;
}

void RunningProgram::kill() {
#ifdef Q_OS_UNIX
    if (const auto group = static_cast<pid_t>(m_process.processId()); group > 0) {
        ::kill(-group, SIGKILL);
    }
#endif
    m_process.kill();
    m_process.waitForFinished();
}

int RunningProgram::status() {
    m_process.waitForFinished();
    return !isRunning() && m_process.exitStatus() == QProcess::NormalExit ? m_process.exitCode() : -1;
}

} // namespace statewick::test
