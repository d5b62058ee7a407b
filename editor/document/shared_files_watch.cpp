#include "editor/document/shared_files_watch.h"

#include "core/compile/sharing.h"

namespace statewick {

SharedFilesWatch::SharedFilesWatch(const LiveCheck& check) {
    connect(&check, &LiveCheck::finished, this, [this, &check] {
        // Watching the same files anew would forget a change that has not been reported yet.
        if (std::vector<std::string> paths = otherFilesOf(check.latest()); paths != m_paths) {
            m_paths = std::move(paths);
            watch(m_paths);
        }
    });
}

} // namespace statewick
