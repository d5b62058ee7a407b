#include "core/scenario/stubs.h"

#include "core/base/phrase.h"
#include "core/base/text.h"

#include <algorithm>

namespace statewick::inline analysis {

void Stubs::answer(int function, std::vector<Value> arguments, Value value) {
    if (arguments.empty()) {
        m_answers[function] = {std::move(value), {}};
        return;
    }
    auto& particular = m_answers[function].particular;
    std::erase_if(particular, [&](const auto& entry) { return entry.first == arguments; });
    particular.emplace_back(std::move(arguments), std::move(value));
}

bool Stubs::take(const Input& input, const Program& program) {
    const int index = program.findHostFunction(input.name);
    const Definition::HostFunction* query = index < 0 ? nullptr : &program.definition().host[index];
    std::optional<Value> value = query && query->result ? input.value.as(query->result->type) : std::nullopt;
    if (!value || !program.definition().admits(*query->result, *value)) {
        return false;
    }
    answer(index, input.argumentValues(), std::move(*value));
    return true;
}

std::vector<std::string> Stubs::carryOver(const Program& from, const Program& to) {
    const std::vector<Input> inputs = asInputs(from.definition());
    m_answers.clear();
    std::vector<std::string> losses;
    for (const Input& input : inputs) {
        if (!take(input, to)) {
            losses.push_back(phrase("the answer to {} was dropped", quote(input.name)));
        }
    }
    return losses;
}

std::optional<Value> Stubs::generalAnswer(int function) const {
    const auto found = m_answers.find(function);
    return found == m_answers.end() ? std::nullopt : found->second.general;
}

std::vector<Input> Stubs::asInputs(const Definition& definition) const {
    std::vector<Input> inputs;
    for (const auto& [function, answers] : m_answers) {
        const std::string& name = definition.host[function].name;
        if (answers.general) {
            inputs.push_back(Input::stub(name, *answers.general));
        }
        for (const auto& [arguments, value] : answers.particular) {
            inputs.push_back(Input::stubFor(name, arguments, value));
        }
    }
    return inputs;
}

std::string Stubs::translate(std::string_view text) {
    const auto found = translations.find(text);
    return found == translations.end() ? std::string() : found->second;
}

std::optional<Value> Stubs::answerTo(int function, std::span<const Value> arguments) const {
    if (const auto found = m_answers.find(function); found != m_answers.end()) {
        for (const auto& [given, value] : found->second.particular) {
            if (std::ranges::equal(given, arguments)) {
                return value;
            }
        }
    }
    return generalAnswer(function);
}

} // namespace statewick::inline analysis
