#pragma once

#include "core/base/bounds.h"
#include "core/base/result.h"

#include <filesystem>
#include <vector>

namespace statewick::inline charts {

/// Paths are UTF-8 strings everywhere outside this folder.
std::filesystem::path toPath(std::string_view utf8);
std::string fromPath(const std::filesystem::path& path);

/// `relative` as seen from the folder that holds `file`.
std::string pathBeside(std::string_view file, std::string_view relative);

/// One spelling for every path that leads to the same file.
std::string canonicalPath(std::string_view path);

bool isFolder(const std::string& path);

/// A file as it is; for a folder, the files below it whose names end in one of `suffixes`, sorted. Hidden
/// ones and `node_modules` are passed over. It fails once it has seen `mostEntries` of any kind.
Result<std::vector<std::string>> filesAt(const std::string& path,
                                         std::initializer_list<std::string_view> suffixes,
                                         std::size_t mostEntries = bounds::folderEntries);

/// The bytes of a file or a pipe. Refuses folders, devices and anything over `limit`.
Result<std::string> readFile(const std::string& path, std::size_t limit = bounds::fileBytes);

/// Up to `count` bytes from the start of a regular file; nothing for anything else.
std::string peekFile(const std::string& path, std::size_t count);

/// Turns a file's bytes into UTF-8 with "\n" line ends. Takes UTF-8, and UTF-16 that has a byte order mark.
Result<std::string> decodeText(std::string_view bytes);

/// readFile(), then decodeText().
Result<std::string> readTextFile(const std::string& path, std::size_t limit = bounds::fileBytes);

} // namespace statewick::inline charts
