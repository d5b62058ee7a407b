#pragma once

#include "core/world/world.h"
#include "core/world/world_check.h"

namespace statewick::inline worlds {

/// Where each agent is and in what state, for display: either as a world's file says, or during a run.
struct Census {
    struct Kind {
        std::string name;
        /// Null if its chart cannot run.
        std::shared_ptr<const Program> program;

        bool operator==(const Kind&) const = default;
    };

    struct Member {
        Value name;
        /// An index into `kinds`; -1 if its template is unknown.
        int kind = -1;
        /// May be off the grid. An entry whose `count` is 0 has none.
        std::optional<GridCell> cell;
        /// Its first active leaf, once it runs.
        StateIndex state = noState;
        /// Its entry of the file, or in a run its number in the roster.
        int source = -1;
    };

    Grid grid;
    std::vector<Kind> kinds;
    std::vector<Member> members;
    bool isOfARun = false;
};

/// Random cells are those that a run with this seed starts with.
Census censusOf(const WorldFile& file, const CheckedWorld& checked, std::uint64_t seed);
Census censusOf(const World& world);

} // namespace statewick::inline worlds
