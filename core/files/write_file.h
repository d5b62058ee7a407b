#pragma once

#include "core/base/result.h"

#include <optional>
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

} // namespace statewick::inline charts
