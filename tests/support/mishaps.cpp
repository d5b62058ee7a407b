#include "tests/support/mishaps.h"

#include <QDeadlineTimer>

#include <csignal>
#include <filesystem>
#include <thread>

#ifdef Q_OS_UNIX
#include <unistd.h>
#endif

namespace statewick::test {

bool killWhileWriting(QProcess& process, const std::string& path, std::mt19937& dice) {
    namespace fs = std::filesystem;
    const auto hasCompany = [folder = fs::path(path).parent_path()] {
        return std::distance(fs::directory_iterator(folder), fs::directory_iterator()) > 1;
    };
    const fs::file_time_type written = fs::last_write_time(path);
    const QDeadlineTimer patience(std::chrono::minutes(1));
    while (!hasCompany() && fs::last_write_time(path) == written) {
        if (patience.hasExpired()) {
            qFatal("Nothing wrote %s", path.c_str());
        }
        std::this_thread::sleep_for(std::chrono::microseconds(200));
    }
    // From 1 microsecond to 16 milliseconds, so that fast disks and slow ones are both hit.
    std::this_thread::sleep_for(std::chrono::microseconds(1 << (dice() % 15)));
    process.kill();
    process.waitForFinished();
    return hasCompany();
}

#ifdef Q_OS_UNIX
FullDisk::FullDisk(int bytes) {
    std::signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &m_before);
    const rlimit limit{static_cast<rlim_t>(bytes), m_before.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
}

FullDisk::~FullDisk() {
    setrlimit(RLIMIT_FSIZE, &m_before);
}

WithoutPrivileges::WithoutPrivileges() {
    constexpr uid_t nobody = 65534;
    m_wasSuperuser = geteuid() == 0 && seteuid(nobody) == 0;
}

WithoutPrivileges::~WithoutPrivileges() {
    if (m_wasSuperuser && seteuid(0) != 0) {
        qFatal("Cannot become the superuser again");
    }
}
#endif

} // namespace statewick::test
