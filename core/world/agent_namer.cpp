#include "core/world/agent_namer.h"

#include <algorithm>
#include <charconv>

namespace statewick {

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
    const auto wasSpawned = [&name](const auto& entry) {
        if (!name.starts_with(entry.first)) {
            return false;
        }
        const std::string digits = name.substr(entry.first.size());
        std::int64_t number = 0;
        std::from_chars(digits.data(), digits.data() + digits.size(), number);
        return number >= 1 && number <= entry.second && std::to_string(number) == digits;
    };
    return m_given.contains(name) || std::ranges::any_of(m_lastNumbers, wasSpawned);
}

} // namespace statewick
