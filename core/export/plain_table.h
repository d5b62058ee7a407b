#pragma once

#include "core/export/formats.h"

namespace statewick::inline exports {

/// A flat chart for a game that has a machine of its own. Guards and actions are names that the game
/// implements.
struct PlainTable {
    /// An event takes the first row that leaves the current state and whose guard holds.
    struct Row {
        std::string event;
        std::vector<StateIndex> from;
        /// noState to stay.
        StateIndex to = noState;
        /// The names of the guard and the action. Either may be empty.
        std::string guard;
        std::string action;
    };

    const Definition& definition;
    StateIndex initial = noState;
    /// The `entry` of the initial state, which the game runs once at the start.
    std::string initialAction = {};
    std::vector<Row> rows = {};
    /// The text that each name stands for, with the named pieces that those texts use.
    Json::Object guards = {};
    Json::Object actions = {};
};

Result<PlainTable, std::vector<UnsupportedFeature>> tabulate(const Definition& definition);

} // namespace statewick::inline exports
