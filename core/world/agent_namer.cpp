#include "core/world/agent_namer.h"

#include <algorithm>
#include <charconv>

namespace statewick::inline worlds {

bool isNumberedName(std::string_view name, std::string_view stem, std::int64_t last) {
    const std::string_view digits = name.starts_with(stem) ? name.substr(stem.size()) : "";
    std::int64_t number = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), number);
    return number >= 1 && number <= last && digits == std::to_string(number);
}

std::string AgentNamer::nameSpawn(const std::string& templateName) {
    std::int64_t& last = m_lastNumbers[templateName];
    while (true) {
        std::string name = templateName + std::to_string(last + 1);
        const bool isNew = !hasBeenUsed(name);
        ++last;
        if (isNew) {
            return name;
        }
    }
}

bool AgentNamer::hasBeenUsed(const std::string& name) const {
    const auto wasSpawned = [&](const auto& entry) {
        return isNumberedName(name, entry.first, entry.second);
    };
    return m_given.contains(name) || std::ranges::any_of(m_lastNumbers, wasSpawned);
}

} // namespace statewick::inline worlds
