#include "core/scenario/stubs.h"

#include <algorithm>

namespace statewick {

void Stubs::answer(int function, std::vector<Value> arguments, Value value) {
    auto& particular = m_answers[function].particular;
    std::erase_if(particular, [&](const auto& entry) { return entry.first == arguments; });
    particular.emplace_back(std::move(arguments), std::move(value));
}

std::optional<Value> Stubs::generalAnswer(int function) const {
    const auto found = m_answers.find(function);
    return found == m_answers.end() ? std::nullopt : found->second.general;
}

std::optional<Value> Stubs::query(int function, std::span<const Value> arguments) {
    if (const auto found = m_answers.find(function); found != m_answers.end()) {
        for (const auto& [given, value] : found->second.particular) {
            if (std::ranges::equal(given, arguments)) {
                return value;
            }
        }
    }
    return generalAnswer(function);
}

} // namespace statewick
