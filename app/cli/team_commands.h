#pragma once

#include "app/cli/verify_commands.h"

namespace statewick::cli {

struct RenameOptions {
    std::string chart;
    std::string from;
    std::string to;
    std::string kind;
    bool isDryRun = false;
    bool json = false;
};

struct DiffOptions : SearchLimitOptions {
    std::string before;
    std::string after;
    /// Where the chart belongs, if the two files are copies of it.
    std::string path;
    bool behaviour = false;
    bool saves = false;
    bool json = false;
};

struct MergeOptions {
    std::string base;
    std::string ours;
    std::string theirs;
    std::string output;
    std::string path;
    Consent consent = Consent::None;
    bool json = false;
};

struct GitSetupOptions {
    bool json = false;
};

ExitStatus renameCommand(const RenameOptions& options);
ExitStatus diffCommand(const DiffOptions& options);
ExitStatus mergeCommand(const MergeOptions& options);
ExitStatus gitSetupCommand(const GitSetupOptions& options);

} // namespace statewick::cli
