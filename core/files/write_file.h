#pragma once

#include "core/base/result.h"

#include <optional>
#include <span>
#include <string_view>

namespace statewick::inline charts {

/// Why writeFile() would not even try: the path is a folder, or a read-only file.
std::optional<Error> refuseAsDestination(const std::string& path);

/// Makes the folders that lead to a file. Returns the failure, if any.
[[nodiscard]] std::optional<Error> makeFolderFor(const std::string& path);

/// Only for Statewick's own files, such as a recovery copy; `replacing.h` is for those among a user's.
/// Replaces a file atomically: whatever fails, it holds either all the old bytes or all the new ones.
/// Follows links, keeps permissions, and refuses a read-only file. Returns the failure, if any.
[[nodiscard]] std::optional<Error> writeFile(const std::string& path, std::string_view bytes);

/// The bytes of a file before and after a change. Nothing stands for no file.
struct FileChange {
    std::string path;
    std::optional<std::string> before;
    std::optional<std::string> after;
};

/// Makes all the changes, or none. It refuses if a file does not hold what it should before. Returns the
/// failure, if any.
[[nodiscard]] std::optional<Error> changeTogether(std::span<const FileChange> changes);

} // namespace statewick::inline charts
