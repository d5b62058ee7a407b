#pragma once

#include "core/base/json.h"
#include "core/base/result.h"

#include <unordered_map>
#include <unordered_set>

namespace statewick::importing {

/// What a first pass finds in a file of Lua.
struct LuaOutline {
    struct Table {
        std::size_t offset = 0;
        /// What it, or the call around it, is assigned to.
        std::string_view name = {};
        bool hasEvents = false;
        bool hasStart = false;
        bool hasRows = false;
    };

    std::vector<Table> machines = {};
    /// Where the value of each name is, or nothing if it may have several.
    std::unordered_map<std::string_view, std::optional<std::size_t>> constants = {};
    /// Those that code may add to.
    std::unordered_set<std::string_view> changed = {};
    /// The functions outside any table whose names start with `on`.
    Json::Object callbacks = {};
    /// What ended the pass early.
    std::optional<Error> error = {};
};

LuaOutline outlineLua(std::string_view text);

} // namespace statewick::importing
