#pragma once

#include "core/files/json_file.h"

namespace statewick::inline balancing {

inline constexpr std::string_view balanceFormatKey = "statewickBalance";
inline constexpr int balanceFormatVersion = 1;

/// What a `*.balance.json` says, right or wrong. The keys have the right shapes, and their values say where
/// they are in `text`.
struct BalanceFile : JsonFile {
    int runs = 1000;
    int seed = 0;

    /// Null if it is absent.
    const Json& operator[](std::string_view key) const;
    /// Where the file that `chart` or `game` names is. Empty if it names none.
    std::string pathOf(std::string_view key) const;
};

/// Tells a balance from a chart by the file's name, or else by how it begins.
bool isBalanceFile(const std::string& path);

/// Fails where the file is not in the shape of a balance. `text` comes from decodeText().
Result<BalanceFile> readBalance(std::string text, const std::string& path);
Result<BalanceFile> readBalanceFile(const std::string& path);

/// An expression as it is written: text, or a bare number or bool.
std::string codeOf(const Json& value);

// Each edit keeps the keys that it does not know. One that would make the file unreadable is refused.

/// The text of a file, with one task, sweep or measure to a line.
std::string writeBalance(const Json& root);
/// One that has no file yet. `subject` is the absolute path of a chart or a world.
BalanceFile newBalance(const std::string& subject);
/// Moves it to `path`, and rewrites its paths to lead to the same files.
Result<BalanceFile> withBalancePath(const BalanceFile& file, const std::string& path);
/// With no value, it removes the key.
Result<BalanceFile> withBalanceKey(const BalanceFile& file, std::string_view key, std::optional<Json> value);
/// Sets or removes one entry of `tasks`, `sweep` or `measures`.
Result<BalanceFile> withBalanceEntry(const BalanceFile& file, std::string_view key, std::string_view name,
                                     std::optional<Json> value);
/// Has `chart` or `game` name the file at this absolute path.
Result<BalanceFile> withBalanceLink(const BalanceFile& file, std::string_view key, const std::string& target);
Result<BalanceFile> withMeasureRenamed(const BalanceFile& file, std::size_t position,
                                       const std::string& name);

} // namespace statewick::inline balancing
