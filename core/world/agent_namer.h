#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <unordered_set>

namespace statewick::inline worlds {

/// Whether `name` is `stem` followed by a number from 1 to `last`, as in `guard12`.
bool isNumberedName(std::string_view name, std::string_view stem, std::int64_t last);

/// Names what charts spawn, so that no name comes twice, and knows which names there have been.
class AgentNamer {
public:
    /// Reserves a name that the world's file or a scenario gives.
    void noteGiven(const std::string& name) { m_given.insert(name); }
    /// The template's name, and the next number that gives a new one.
    std::string nameSpawn(const std::string& templateName);
    bool hasBeenUsed(const std::string& name) const;

private:
    std::unordered_set<std::string> m_given;
    /// The last number used for each template. Spawns can be endless, so their names are not kept.
    std::map<std::string, std::int64_t> m_lastNumbers;
};

} // namespace statewick::inline worlds
