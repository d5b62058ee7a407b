#pragma once

#include "core/runtime/machine/program.h"
#include "core/search/search_limits.h"

namespace statewick::inline comparing {

/// What a patch could do to the saved games of the version before it.
struct SaveRisks {
    struct Trap {
        std::string message;
        /// It restores such a save in the new version.
        std::string scenario;
    };

    /// Worked out from the two charts, so it has every loss, and perhaps some that no game comes to.
    std::vector<std::string> losses;
    /// Where a save can get stuck, unless a game of the old version could get stuck there too.
    std::vector<Trap> traps = {};
    /// Saves are found by playing, so this is a sample.
    int savesTried = 0;
    /// How many of those the verifier could not decide.
    int savesUndecided = 0;
};

SaveRisks findSaveRisks(const std::shared_ptr<const Program>& before,
                        const std::shared_ptr<const Program>& after, const SearchLimits& limits = {});

} // namespace statewick::inline comparing
