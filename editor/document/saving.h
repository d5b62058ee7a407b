#pragma once

#include "core/files/replacing.h"

#include <QString>

namespace statewick {

bool isSameFile(const std::string& first, const std::string& second);

/// Writes a document whose file is `ownPath` to `path`, and brings `known` up to date.
/// Returns what to tell the user about a copy that was kept of the old file, or nothing.
Result<QString> saveDocument(const std::string& ownPath, const std::string& path, std::string_view text,
                             KnownVersion& known);

} // namespace statewick
