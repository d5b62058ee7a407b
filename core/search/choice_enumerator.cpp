#include "core/search/choice_enumerator.h"

#include "core/base/phrase.h"
#include "core/base/text.h"

#include <algorithm>

namespace statewick::search {

bool isSameFault(const Fault& first, const Fault& second) {
    return first.kind == second.kind && first.state == second.state &&
           first.transition == second.transition && std::string_view(first.key) == second.key;
}

void ChoiceEnumerator::forgetRun() {
    m_hasChosen = false;
    m_random = Random();
    answers.clear();
    reactions.clear();
    m_standings.clear();
    rolls.clear();
    incompleteBecause.clear();
    m_namesPicked.clear();
}

void ChoiceEnumerator::markIncomplete(const std::string& reason) {
    if (!reason.empty() && std::ranges::count(incompleteBecause, reason) == 0) {
        incompleteBecause.push_back(reason);
    }
}

std::size_t ChoiceEnumerator::pickIndex(std::size_t count) {
    m_hasChosen = true;
    if (count == 1) {
        return 0;
    }
    if (m_made == mostChoices) {
        markIncomplete(
            phrase("one event can ask or draw more than 200 times, and not every outcome was tried; bound "
                   "the loop that does so"));
    }
    if (++m_made > mostChoices) {
        return static_cast<std::size_t>(m_random.between(0, static_cast<std::int32_t>(count) - 1));
    }
    if (m_made > m_stack.size()) {
        m_stack.push_back({0, count});
    }
    return m_stack[m_made - 1].index;
}

std::vector<Value> ChoiceEnumerator::namesFor(const Sample& sample) const {
    const Type type = sample.values.front().type();
    std::vector<Value> names = sample.values;
    const auto add = [&](std::span<const Value> held) {
        for (const Value& name : held) {
            if (name.type() == type && std::ranges::count(names, name) == 0) {
                names.push_back(name);
            }
        }
    };
    add(m_from.values);
    add(m_namesPicked);
    for (const EventList* list : {&m_from.pending.read().queue, &m_from.pending.read().timers}) {
        for (std::size_t position = 0; position < list->size(); ++position) {
            add(list->params(position));
            if ((*list)[position].sender != m_self) {
                add({&(*list)[position].sender, 1});
            }
        }
    }
    const std::size_t known = names.size();
    for (int number = 1; names.size() == known; ++number) {
        const std::string text = "other" + std::to_string(number);
        const Value fresh = type == Type::Agent ? Value::agent(text) : Value(text);
        add({&fresh, 1});
    }
    return names;
}

Value ChoiceEnumerator::pick(const Sample& sample) {
    markIncomplete(sample.incompleteBecause);
    if (!sample.addsNames) {
        return sample.values[pickIndex(sample.values.size())];
    }
    const std::vector<Value> names = namesFor(sample);
    return m_namesPicked.emplace_back(names[pickIndex(names.size())]);
}

std::optional<Value> ChoiceEnumerator::query(int function, std::span<const Value> arguments) {
    const Sample& sample = m_alphabet.answersTo(function);
    if (sample.values.empty()) {
        return std::nullopt;
    }
    const auto earlier = findAnswer(answers, function, arguments);
    if (earlier == answers.end()) {
        answers.push_back({function, {arguments.begin(), arguments.end()}, pick(sample)});
        return m_standings.emplace_back(Standing{answers.back().value, calls.size()}).value;
    }
    Standing& standing = m_standings[earlier - answers.begin()];
    const std::span<const int> since = std::span(calls).subspan(std::exchange(standing.calls, calls.size()));
    if (since.empty()) {
        return standing.value;
    }
    constexpr std::size_t mostRenewals = 4;
    Value value = standing.value;
    if (++standing.renewals <= mostRenewals) {
        value = pick(sample);
    } else {
        // A loop keeps its answers, so that it shows as the runaway that it is, unless a command is meant to
        // change them.
        markIncomplete(phrase("a loop asks {} again and again, and not every series of answers was tried",
                              quote(m_definition.host[function].name)));
        const auto changesIt = [&](int call) {
            return std::ranges::count(m_definition.host[call].changes, function) > 0;
        };
        value = std::ranges::any_of(since, changesIt)
                    ? sample.values[static_cast<std::size_t>(
                          m_random.between(0, static_cast<std::int32_t>(sample.values.size()) - 1))]
                    : value;
    }
    if (std::exchange(standing.value, value) != value) {
        reactions.push_back(
            {Reaction::Kind::Answer, calls.size() - 1, {function, earlier->arguments, value}});
    }
    return value;
}

Value ChoiceEnumerator::pickSender() {
    std::vector<Value> names = namesFor({{Value::nobody()}});
    std::erase(names, m_self);
    return m_namesPicked.emplace_back(names[pickIndex(names.size())]);
}

std::optional<std::int32_t> ChoiceEnumerator::random(std::int32_t low, std::int32_t high) {
    return rolls.emplace_back(pick(m_alphabet.drawsBetween(low, high))).asInt();
}

std::optional<bool> ChoiceEnumerator::chance(double probability) {
    const bool isOpen = probability > 0 && probability < 1;
    const bool comesUp = pickIndex(isOpen ? 2 : 1) == 1 || probability >= 1;
    return rolls.emplace_back(comesUp).asBool();
}

void ChoiceEnumerator::fault(const Fault& fault) {
    if (std::ranges::none_of(faults, [&](const Fault& earlier) { return isSameFault(earlier, fault); })) {
        faults.push_back(fault);
    }
}

} // namespace statewick::search
