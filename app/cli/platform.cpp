#include "app/cli/platform.h"

#include "core/files/read_file.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>

#if defined(_WIN32)
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#else
#include <unistd.h>
#endif
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

namespace statewick::cli {
namespace {

#ifdef _WIN32
/// The C library can do this too, but Wine's does not.
std::vector<std::string> filesMatching(const std::string& pattern) {
    std::vector<std::string> paths;
    WIN32_FIND_DATAW entry;
    const bool hasWildcard = !pattern.starts_with('-') && pattern.find_first_of("*?") != std::string::npos;
    const HANDLE search =
        hasWildcard ? FindFirstFileW(toPath(pattern).c_str(), &entry) : INVALID_HANDLE_VALUE;
    if (search == INVALID_HANDLE_VALUE) {
        return paths;
    }
    do {
        if (entry.cFileName[0] != L'.') {
            paths.push_back(fromPath(toPath(pattern).replace_filename(entry.cFileName)));
        }
    } while (FindNextFileW(search, &entry) != 0);
    FindClose(search);
    std::ranges::sort(paths);
    return paths;
}
#else
std::vector<std::string> filesMatching(const std::string& /*pattern*/) {
    return {};
}
#endif

} // namespace

std::vector<std::string> argumentsOf(int argc, char** argv) {
    std::vector<std::string> arguments;
    for (int position = 1; position < argc; ++position) {
        const std::vector<std::string> files = filesMatching(argv[position]);
        if (files.empty()) {
            arguments.emplace_back(argv[position]);
        }
        arguments.insert(arguments.end(), files.begin(), files.end());
    }
    return arguments;
}

void prepareStreams() {
#ifdef _WIN32
    for (std::FILE* stream : {stdin, stdout, stderr}) {
        _setmode(_fileno(stream), _O_BINARY);
    }
    // The terminal outlives this program, so it gets its own code page back.
    static const UINT codePage = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] { SetConsoleOutputCP(codePage); });
#endif
}

bool errorsGoToATerminal() {
#ifdef _WIN32
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0;
#else
    return ::isatty(STDERR_FILENO) != 0;
#endif
}

bool errorsTakeColour() {
#ifdef _WIN32
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0 &&
           SetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
#else
    return errorsGoToATerminal();
#endif
}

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
