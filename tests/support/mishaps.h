#pragma once

#include <QProcess>

#include <random>
#include <string>

#ifdef Q_OS_UNIX
#include <sys/resource.h>
#endif

// What can befall a program while it writes a file.
namespace statewick::test {

/// Waits until the process touches the file or its folder, which holds nothing else, and kills it a random
/// moment later. Returns whether that cut a write short, as a second file in the folder shows.
bool killWhileWriting(QProcess& process, const std::string& path, std::mt19937& dice);

#ifdef Q_OS_UNIX
/// While it lives, no file of this process can grow past `bytes`.
class FullDisk {
public:
    explicit FullDisk(int bytes);
    ~FullDisk();
    Q_DISABLE_COPY_MOVE(FullDisk)

private:
    rlimit m_before{};
};

/// While it lives, a process of the superuser has only the rights of `nobody`. Any other keeps its own.
class WithoutPrivileges {
public:
    WithoutPrivileges();
    ~WithoutPrivileges();
    Q_DISABLE_COPY_MOVE(WithoutPrivileges)

private:
    bool m_wasSuperuser = false;
};
#endif

} // namespace statewick::test
