#pragma once

#include "core/runtime/definition/definition.h"

#include <map>

namespace statewick::inline comparing {

/// Numbers the things of two versions so that partners get the same number, and no others do.
struct Partners {
    /// By version, and then by index.
    std::array<std::vector<int>, 2> numbers;

    /// The index that the other version has for it, or -1.
    int partnerOf(std::size_t version, int index) const;
};

/// What stands for what in two versions of a machine: by id, or else by name, or else by order.
struct Pairing {
    Pairing(const Definition& before, const Definition& after);

    Partners states;
    Partners variables;
    Partners events;
    Partners host;
    Partners enums;
    Partners variants;
    /// By the index of their owner in the older version. They are empty for one that has no partner.
    std::vector<Partners> params;
    std::vector<Partners> values;
    /// For each version, its names for the values of enums that were renamed, and the older name of each.
    std::array<std::map<std::string, std::string, std::less<>>, 2> renamedValues;
    /// "the event hit is now struck", for each name that a game has to follow.
    std::vector<std::string> renames;
};

} // namespace statewick::inline comparing
