#include "app/cli/program_path.h"

#include "core/files/read_file.h"

#include <array>

#if defined(_WIN32)
#include <windows.h>
#elif defined(__APPLE__)
#include <mach-o/dyld.h>
#endif

namespace statewick::cli {

std::string programPath() {
#if defined(_WIN32)
    std::array<wchar_t, 32768> path{};
    GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size()));
    return fromPath(path.data());
#elif defined(__APPLE__)
    std::array<char, 4096> path{};
    std::uint32_t size = path.size();
    return _NSGetExecutablePath(path.data(), &size) == 0 ? path.data() : "";
#else
    std::error_code ignored;
    return fromPath(std::filesystem::read_symlink("/proc/self/exe", ignored));
#endif
}

} // namespace statewick::cli
