#include "core/files/read_file.h"

#include "core/base/phrase.h"
#include "core/base/text.h"

#include <utf8.h>

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <memory>

#ifdef _WIN32
#include <windows.h>
#else
#include <fcntl.h>
#endif

namespace statewick::inline charts {
namespace {

namespace fs = std::filesystem;

#ifdef _WIN32
/// MinGW's library neither follows links nor finds out how a name is spelled on disk.
fs::path resolved(const fs::path& path, std::error_code& error) {
    const HANDLE file = CreateFileW(path.c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                    nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    std::wstring name(32768, L'\0');
    name.resize(file == INVALID_HANDLE_VALUE ? 0 : GetFinalPathNameByHandleW(file, name.data(), 32768, 0));
    CloseHandle(file);
    if (name.empty()) {
        return path.has_relative_path()
                   ? (resolved(path.parent_path(), error) / path.filename()).lexically_normal()
                   : path;
    }
    return name.starts_with(LR"(\\?\UNC\)") ? L'\\' + name.substr(7) : name.substr(4);
}
#else
fs::path resolved(const fs::path& path, std::error_code& error) {
    return fs::weakly_canonical(path, error);
}
#endif

Error tooLarge(const std::string& path, std::size_t limit) {
    return {phrase("the file is larger than the limit of {} MiB; split it into smaller ones", limit >> 20),
            {},
            path};
}

Error cannotRead(const std::string& path, const std::error_code& cause) {
    return {phrase("cannot read the file: {}; check its name and permissions", cause.message()), {}, path};
}

std::FILE* openForReading(const std::string& path) {
#ifdef _WIN32
    return _wfopen(toPath(path).c_str(), L"rb");
#else
    // Opening a pipe that nobody writes to would otherwise wait for ever.
    const int descriptor = ::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) {
        return nullptr;
    }
    ::fcntl(descriptor, F_SETFL, O_RDONLY);
    return ::fdopen(descriptor, "rb");
#endif
}

Result<std::string> readToEnd(std::FILE* stream, const std::string& name, std::size_t limit) {
    std::string bytes;
    char buffer[1 << 16];
    while (const std::size_t count = std::fread(buffer, 1, sizeof buffer, stream)) {
        if (bytes.size() + count > limit) {
            return tooLarge(name, limit);
        }
        bytes.append(buffer, count);
    }
    if (std::ferror(stream) != 0) {
        return cannotRead(name, {errno, std::generic_category()});
    }
    return bytes;
}

Result<std::string> fromUtf16(std::string_view bytes, bool isBigEndian) {
    std::u16string units;
    for (std::size_t offset = 0; offset + 1 < bytes.size(); offset += 2) {
        const auto first = static_cast<unsigned char>(bytes[offset]);
        const auto second = static_cast<unsigned char>(bytes[offset + 1]);
        units += static_cast<char16_t>(isBigEndian ? first << 8 | second : second << 8 | first);
    }
    std::string text;
    bool isWhole = bytes.size() % 2 == 0;
    try {
        utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
    } catch (const utf8::exception&) {
        isWhole = false;
    }
    if (!isWhole) {
        return Error{phrase("this UTF-16 text is damaged or cut short; save the file again as UTF-8"),
                     positionAt(text, text.size())};
    }
    return normalizeUtf8(text);
}

} // namespace

fs::path toPath(std::string_view utf8) {
    return std::u8string(utf8.begin(), utf8.end());
}

std::string fromPath(const fs::path& path) {
    const std::u8string utf8 = path.generic_u8string();
    return {utf8.begin(), utf8.end()};
}

std::string pathBeside(std::string_view file, std::string_view relative) {
    // A chart written on Windows may use backslashes.
    std::string portable(relative);
    std::ranges::replace(portable, '\\', '/');
    return fromPath(toPath(file).parent_path() / toPath(portable));
}

bool isFolder(const std::string& path) {
    std::error_code ignored;
    return fs::is_directory(toPath(path), ignored);
}

Result<std::vector<std::string>>
filesAt(const std::string& path, std::initializer_list<std::string_view> suffixes, std::size_t mostEntries) {
    if (!isFolder(path)) {
        return std::vector{path};
    }
    std::vector<std::string> found;
    std::error_code error;
    std::size_t seen = 0;
    fs::recursive_directory_iterator entry(toPath(path), fs::directory_options::skip_permission_denied,
                                           error);
    for (; !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
        if (++seen > mostEntries) {
            return Error{
                phrase("this folder has more than {} files; keep the charts in a folder of their own",
                       mostEntries)}
                .in(path);
        }
        const std::string name = fromPath(entry->path().filename());
        // macOS leaves a hidden `._guard.fsm.json` beside each file on a foreign disk, and editors leave
        // locks.
        if (name.starts_with('.') || name == "node_modules") {
            entry.disable_recursion_pending();
        } else if (std::ranges::any_of(suffixes,
                                       [&name](std::string_view suffix) { return name.ends_with(suffix); })) {
            found.push_back(fromPath(entry->path()));
        }
    }
    if (error) {
        return cannotRead(path, error);
    }
    std::ranges::sort(found);
    return found;
}

std::string canonicalPath(std::string_view path) {
    std::error_code error;
    const fs::path canonical = resolved(fs::absolute(toPath(path), error), error);
    return error ? std::string(path) : fromPath(canonical);
}

Result<std::string> readFile(const std::string& path, std::size_t limit) {
    std::error_code error;
    const fs::file_status status = fs::status(toPath(path), error);
    if (error) {
        return cannotRead(path, error);
    }
    if (fs::is_directory(status)) {
        return Error{phrase("this is a folder, not a file; name a file inside it"), {}, path};
    }
    if (!fs::is_regular_file(status) && !fs::is_fifo(status)) {
        return Error{phrase("this is a device, not a file; name a file"), {}, path};
    }
    if (fs::is_regular_file(status) && fs::file_size(toPath(path), error) > limit && !error) {
        return tooLarge(path, limit);
    }
    const auto closeFile = [](std::FILE* file) { std::fclose(file); };
    const std::unique_ptr<std::FILE, decltype(closeFile)> file(openForReading(path), closeFile);
    if (!file) {
        return cannotRead(path, {errno, std::generic_category()});
    }
    return readToEnd(file.get(), path, limit);
}

std::string peekFile(const std::string& path, std::size_t count) {
    std::error_code error;
    if (!fs::is_regular_file(toPath(path), error)) {
        return {};
    }
    std::string head(count, '\0');
    std::ifstream file(toPath(path), std::ios::binary);
    file.read(head.data(), static_cast<std::streamsize>(count));
    head.resize(static_cast<std::size_t>(file.gcount()));
    return head;
}

Result<std::string> decodeText(std::string_view bytes) {
    using namespace std::string_view_literals;
    if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv)) {
        return Error{phrase("the file is in UTF-32; save it as UTF-8")};
    }
    const bool isUtf16 = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
    return isUtf16 ? fromUtf16(bytes.substr(2), bytes[0] == '\xFE') : normalizeUtf8(bytes);
}

Result<std::string> readTextFile(const std::string& path, std::size_t limit) {
    const Result<std::string> bytes = readFile(path, limit);
    Result<std::string> text = bytes ? decodeText(*bytes) : bytes.error();
    if (!text) {
        return text.error().in(path);
    }
    return text;
}

} // namespace statewick::inline charts
