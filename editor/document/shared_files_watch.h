#pragma once

#include "editor/document/live_check.h"
#include "editor/document/path_watch.h"

namespace statewick {

/// Watches the files that a chart uses or includes, as of its latest check. One that is missing counts too.
class SharedFilesWatch : public PathWatch {
public:
    explicit SharedFilesWatch(const LiveCheck& check);

private:
    std::vector<std::string> m_paths;
};

} // namespace statewick
