#pragma once

#include "app/desktop/open_file.h"

// Decides which kind of tab a file gets. A new kind is added here.
namespace statewick {

/// Null if the user cancelled. Any progress shows over `window`.
Result<std::unique_ptr<OpenFile>> readIntoATab(QWidget& window, const std::string& path);

/// A tab of the kind that the work needs, with what its file holds, or empty if that cannot be read.
std::unique_ptr<OpenFile> tabToRestoreInto(QWidget& window, const AbandonedWork& work);

} // namespace statewick
