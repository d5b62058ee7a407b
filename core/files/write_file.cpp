#include "core/files/write_file.h"

#include "core/base/phrase.h"
#include "core/files/read_file.h"

#include <fmt/format.h>

#include <random>
#include <thread>

#ifdef _WIN32
#include <io.h>
#include <sys/locking.h>
#else
#include <fcntl.h>
#include <unistd.h>
#endif

namespace statewick::inline charts {
namespace {

namespace fs = std::filesystem;

/// Of a file that was being written in place, and could be neither finished nor put back.
constexpr std::errc leftDamaged = std::errc::state_not_recoverable;

Error damagedFileError(const std::string& path) {
    return Error{phrase("writing the file failed halfway, and it is damaged; the new version is in {}",
                        canonicalPath(path) + ".unsaved")}
        .in(path);
}

enum class Destination { NewFile, Stream };

std::FILE* openForWriting(const fs::path& path, Destination destination) {
#ifdef _WIN32
    return _wfopen(path.c_str(), destination == Destination::NewFile ? L"wbx" : L"wb");
#else
    return std::fopen(path.c_str(), destination == Destination::NewFile ? "wbx" : "wb");
#endif
}

bool reachesDisk(std::FILE* file) {
#ifdef _WIN32
    return _commit(_fileno(file)) == 0;
#else
    return ::fsync(::fileno(file)) == 0;
#endif
}

/// A full disk may show at any of the four steps, so each is checked.
std::error_code writeWhole(const fs::path& path, std::string_view bytes, Destination destination) {
    std::FILE* file = openForWriting(path, destination);
    if (file == nullptr) {
        return {errno, std::generic_category()};
    }
    const bool written = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() &&
                         std::fflush(file) == 0 && (destination == Destination::Stream || reachesDisk(file));
    const int writeError = errno;
    const bool closed = std::fclose(file) == 0;
    if (written && closed) {
        return {};
    }
    const int cause = written ? errno : writeError;
    return {cause != 0 ? cause : EIO, std::generic_category()};
}

#ifdef _WIN32
bool overwrite(std::FILE* file, std::string_view bytes) {
    const auto size = static_cast<std::int64_t>(bytes.size());
    const int descriptor = _fileno(file);
    std::rewind(file);
    // The room comes first, so that a full disk cannot cut it short.
    return (_filelengthi64(descriptor) >= size || _chsize_s(descriptor, size) == 0) &&
           std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() && std::fflush(file) == 0 &&
           (_filelengthi64(descriptor) == size || _chsize_s(descriptor, size) == 0) && reachesDisk(file);
}

/// Writes under a lock, so that nobody reads half of it, and puts the old bytes back if that fails. If that
/// fails too, the new version is kept beside the file. `refusal` is why the file could not be replaced.
std::error_code writeInPlace(const fs::path& staged, const fs::path& target, std::error_code refusal) {
    constexpr long everything = std::numeric_limits<long>::max();
    const Result<std::string> after = readFile(fromPath(staged), everything);
    const Result<std::string> before = readFile(fromPath(target), everything);
    std::FILE* file = after && before ? _wfopen(target.c_str(), L"r+b") : nullptr;
    if (file == nullptr) {
        return refusal;
    }
    const bool isLocked = _locking(_fileno(file), _LK_NBLCK, everything) == 0;
    const bool isWritten = isLocked && overwrite(file, *after);
    const bool isDamaged = isLocked && !isWritten && !overwrite(file, *before);
    std::rewind(file);
    _locking(_fileno(file), _LK_UNLCK, everything);
    std::fclose(file);
    std::error_code ignored;
    if (isDamaged) {
        fs::rename(staged, fs::path(target) += ".unsaved", ignored);
        return std::make_error_code(leftDamaged);
    }
    if (isWritten) {
        fs::remove(staged, ignored);
    }
    return isWritten ? std::error_code() : refusal;
}
#endif

/// Renaming over a file asks only its folder, so the file has to be asked first.
bool isReadOnly(const fs::path& path, const fs::file_status& status) {
    // The superuser may write anything, but should respect a file that nobody is meant to.
    constexpr fs::perms anyWrite = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
    if ((status.permissions() & anyWrite) == fs::perms::none) {
        return true;
    }
#ifdef _WIN32
    constexpr int forWriting = 2;
    return _waccess(path.c_str(), forWriting) != 0;
#else
    return ::faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS) != 0;
#endif
}

/// Moves a file into the place of another, in one step if the system allows it.
std::error_code moveOver(const fs::path& staged, const fs::path& target) {
    std::error_code error;
    fs::rename(staged, target, error);
#ifdef _WIN32
    // Windows replaces no file that another program has open, as a game or a virus scanner may. Most let go
    // within a moment, and most of the others allow it to be written.
    for (int tries = 0; error && tries < 10; ++tries) {
        std::this_thread::sleep_for(std::chrono::milliseconds(30));
        fs::rename(staged, target, error);
    }
    if (error) {
        return writeInPlace(staged, target, error);
    }
#endif
    return error;
}

fs::path temporaryBeside(const fs::path& target) {
    return target.parent_path() / fmt::format(".statewick-{:08x}.tmp", std::random_device()());
}

/// Writes the file that is to take the place of one with that status.
std::error_code stageFile(const fs::path& temporary, const fs::file_status& status, std::string_view bytes) {
    const std::error_code error = writeWhole(temporary, bytes, Destination::NewFile);
    if (std::error_code ignored; !error && fs::exists(status)) {
        // Some file systems have no permissions to copy.
        fs::permissions(temporary, status.permissions(), ignored);
    }
    return error;
}

/// Both versions of a file, written beside it, so that going forward and going back are each one rename,
/// which needs no free space.
struct StagedChange {
    fs::path target;
    fs::path before = {};
    fs::path after = {};

    std::error_code stage(const FileChange& change) {
        std::error_code error;
        const fs::file_status status = fs::status(target, error);
        error = change.after ? stageFile(after = temporaryBeside(target), status, *change.after)
                             : std::error_code();
        return change.before && !error ? stageFile(before = temporaryBeside(target), status, *change.before)
                                       : error;
    }

    std::error_code turnTo(const fs::path& version) const {
        std::error_code error;
        if (!version.empty()) {
            return moveOver(version, target);
        }
        fs::remove(target, error);
        return error;
    }
};

std::optional<Error> refuseChange(const FileChange& change) {
    std::error_code ignored;
    if (!change.before && fs::exists(fs::symlink_status(toPath(change.path), ignored))) {
        return Error{phrase("there is a file here already, so nothing was changed; choose another name")}.in(
            change.path);
    }
    if (const Result<std::string> held = change.before ? readFile(change.path) : std::string();
        !held || *held != change.before.value_or("")) {
        return Error{phrase("this file has changed meanwhile, so nothing was changed; try again")}.in(
            change.path);
    }
    if (refuseAsDestination(change.path)) {
        return Error{phrase("the file is read-only, so nothing was changed; make it writable")}.in(
            change.path);
    }
    return std::nullopt;
}

std::error_code replaceFile(const fs::path& target, const fs::file_status& status, std::string_view bytes) {
    const fs::path temporary = temporaryBeside(target);
    std::error_code error = stageFile(temporary, status, bytes);
    std::error_code ignored;
    if (!error) {
        error = moveOver(temporary, target);
    }
    if (error) {
        fs::remove(temporary, ignored);
    }
    return error;
}

} // namespace

std::optional<Error> refuseAsDestination(const std::string& path) {
    std::error_code error;
    const fs::file_status status = fs::status(toPath(path), error);
    if (fs::is_directory(status)) {
        return Error{phrase("this is a folder, not a file; name a file inside it"), {}, path};
    }
    if (fs::exists(status) && isReadOnly(toPath(path), status)) {
        return Error{phrase("the file is read-only; make it writable, or choose another name"), {}, path};
    }
    return std::nullopt;
}

std::optional<Error> makeFolderFor(const std::string& path) {
    const fs::path folder = toPath(path).parent_path();
    std::error_code error;
    if (!folder.empty()) {
        fs::create_directories(folder, error);
    }
    if (error) {
        return Error{
            phrase("cannot make the folder: {}; check the path and its permissions", error.message())}
            .in(fromPath(folder));
    }
    return std::nullopt;
}

std::optional<Error> changeTogether(std::span<const FileChange> changes) {
    for (const FileChange& change : changes) {
        if (std::optional<Error> refusal = refuseChange(change)) {
            return refusal;
        }
    }
    std::vector<StagedChange> staged;
    std::optional<Error> failure;
    const auto failsAt = [&](std::size_t position, std::error_code error) {
        if (error == leftDamaged) {
            failure = damagedFileError(changes[position].path);
        } else if (error) {
            failure = Error{phrase("cannot write the file, so nothing was changed: {}; check the folder, its "
                                   "permissions and the free space",
                                   error.message())}
                          .in(changes[position].path);
        }
        return failure.has_value();
    };
    for (const FileChange& change : changes) {
        StagedChange& next = staged.emplace_back(StagedChange{toPath(canonicalPath(change.path))});
        if (failsAt(staged.size() - 1, next.stage(change))) {
            break;
        }
    }
    std::size_t made = 0;
    while (!failure && made < staged.size() && !failsAt(made, staged[made].turnTo(staged[made].after))) {
        ++made;
    }
    for (std::size_t position = 0; position < staged.size(); ++position) {
        StagedChange& each = staged[position];
        if (failure && position < made && each.turnTo(each.before)) {
            failure = Error{phrase("this file was changed, and cannot be put back; what it held is in {}",
                                   fromPath(std::exchange(each.before, {})))}
                          .in(changes[position].path);
        }
        std::error_code ignored;
        fs::remove(each.before, ignored);
        fs::remove(each.after, ignored);
    }
    return failure;
}

std::optional<Error> writeFile(const std::string& path, std::string_view bytes) {
    if (std::optional<Error> refusal = refuseAsDestination(path)) {
        return refusal;
    }
    std::error_code error;
    const fs::file_status status = fs::status(toPath(path), error);
    if (fs::exists(status) && !fs::is_regular_file(status)) {
        // Renaming over a device or a pipe would destroy it.
        error = writeWhole(toPath(path), bytes, Destination::Stream);
    } else {
        error = replaceFile(toPath(canonicalPath(path)), status, bytes);
    }
    if (!error) {
        return std::nullopt;
    }
    if (error == leftDamaged) {
        return damagedFileError(path);
    }
    return Error{phrase("cannot write the file, so it was left as it was: {}; check the folder, its "
                        "permissions and the free space",
                        error.message()),
                 {},
                 path};
}

} // namespace statewick::inline charts
