// What git knows of a file. Each function waits for git, and gives nothing if that fails or is not installed.
#pragma once

#include "core/base/result.h"

#include <QString>

#include <optional>
#include <vector>

namespace statewick {

struct GitRevision {
    /// What git takes.
    QString name;
    QString title;
    QString detail;
};

/// The last commit, the branches and tags, and then the commits that have changed the file.
std::vector<GitRevision> gitRevisionsOf(const std::string& path);

/// `revision` may also be a stage of a merge, such as `:1` for the base.
std::optional<std::string> textInGit(const std::string& path, const QString& revision);

} // namespace statewick
