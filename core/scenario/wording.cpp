#include "core/scenario/wording.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/expr/enumerations.h"
#include "core/expr/lexer.h"
#include "core/scenario/log_row.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace statewick::inline analysis {
namespace {

template <class Describe>
std::string firstFewOf(std::span<const int> items, Describe describe) {
    constexpr std::size_t mostShown = 6;
    std::vector<std::string> texts;
    for (const int item : items.first(std::min(items.size(), mostShown))) {
        texts.push_back(describe(item));
    }
    if (items.size() > mostShown) {
        texts.emplace_back("…");
    }
    return join(texts, ", ");
}

} // namespace

bool canBeWritten(const Value& value) {
    return (value.type() != Type::Float || std::isfinite(value.asFloat())) &&
           value.text().find('\r') == std::string_view::npos;
}

std::string describeValue(const Definition& definition, const Definition::Field& field, const Value& value) {
    const bool isOfEnum = field.enumeration >= 0 && field.enumeration < std::ssize(definition.enums) &&
                          value.type() == Type::String && definition.admits(field, value);
    return isOfEnum ? spellValue(definition, field, value) : toLiteral(value);
}

std::string describeCall(const Program& program, std::string_view name, std::span<const Value> arguments) {
    const Definition& definition = program.definition();
    const int function = program.findHostFunction(name);
    if (function < 0 || definition.host[function].params.size() != arguments.size()) {
        return describeCall(name, arguments);
    }
    std::vector<std::string> texts;
    for (const Definition::Field& param : definition.host[function].params) {
        texts.push_back(describeValue(definition, param, arguments[texts.size()]));
    }
    return std::string(name) + '(' + join(texts, ", ") + ')';
}

std::string describeCall(std::string_view name, std::span<const Value> arguments) {
    std::vector<std::string> texts;
    std::ranges::transform(arguments, std::back_inserter(texts), toLiteral);
    return std::string(name) + '(' + join(texts, ", ") + ')';
}

std::string describeEvent(const Definition::Event& event, std::span<const Value> params) {
    return describeEvent(Definition(), event, params);
}

std::string describeEvent(const Definition& definition, const Definition::Event& event,
                          std::span<const Value> params) {
    std::vector<std::string> texts;
    for (const Definition::Field& param : event.params) {
        texts.push_back(param.name + ": " + describeValue(definition, param, params[texts.size()]));
    }
    return spellEventName(event.name) + (texts.empty() ? "" : '(' + join(texts, ", ") + ')');
}

std::string describeEvent(const Program& program, Event event, std::span<const Value> params) {
    switch (event.kind) {
    case Event::Kind::None:
        return phrase("start");
    case Event::Kind::Tick:
        return phrase("tick");
    case Event::Kind::Declared:
        return describeEvent(program.definition(), program.definition().events[event.index], params);
    case Event::Kind::Timer:
        return fmt::format("{} {}", program.definition().transitions[event.index].delayKey(),
                           program.definition().transitions[event.index].after->text);
    case Event::Kind::TaskDone:
        return phrase("{} succeeded",
                      program.definition().host[program.definition().taskOf(event.index)].name);
    case Event::Kind::TaskFailed:
        return phrase("{} failed", program.definition().host[program.definition().taskOf(event.index)].name);
    case Event::Kind::Alarm:
        return phrase("time is up");
    default:
        return std::string(program.nameOf(event, params).text());
    }
}

std::string describeMove(const Definition& definition, int index) {
    const Definition::Transition& transition = definition.transitions[index];
    std::string source = definition.tree.shortestReference(transition.source);
    if (transition.wildcard) {
        source = transition.source == rootState ? phrase("any state") : phrase("any state of {}", source);
    }
    if (transition.targets.empty()) {
        return transition.pop ? phrase("{} → back", source) : phrase("{} (stays)", source);
    }
    std::vector<std::string> targets;
    for (const StateIndex target : transition.targets) {
        targets.push_back(definition.tree.shortestReference(target));
    }
    return source + " → " + join(targets, " + ");
}

std::string describeMoves(const Definition& definition, std::span<const int> transitions) {
    return firstFewOf(transitions, [&](int transition) { return describeMove(definition, transition); });
}

std::string describeStates(const Definition& definition, std::span<const StateIndex> states) {
    return firstFewOf(states, [&](StateIndex state) {
        return state == rootState ? phrase("any state") : definition.tree.shortestReference(state);
    });
}

std::string describeRation(const Machine& machine, int transition, std::int64_t now) {
    const Program& program = machine.program();
    const Ongoing::Cooldown* off = program.definition().transitions[transition].isRationed()
                                       ? machine.ongoing().cooldownOf(program.rationOf(transition))
                                       : nullptr;
    if (!off) {
        return {};
    }
    return off->until == Ongoing::Cooldown::never
               ? phrase("its 'once' is used up")
               : phrase("its cooldown has {} left", formatTime(off->until - now));
}

std::string describeObstacle(const Machine& machine, int index) {
    if (std::string ration = describeRation(machine, index, machine.now()); !ration.empty()) {
        return ration;
    }
    const Definition& definition = machine.program().definition();
    const Definition::Transition& transition = definition.transitions[index];
    const auto isActive = [&](StateIndex state) { return machine.isActive(state); };
    if (const auto excepted = std::ranges::find_if(transition.except, isActive);
        excepted != transition.except.end()) {
        return phrase("the wildcard makes an exception of {}", definition.tree.shortestReference(*excepted));
    }
    return transition.pop
               ? phrase("the push-down stack is empty")
               : phrase("the machine is in {} already", describeStates(definition, transition.targets));
}

std::string describeListeners(const Program& program, Event event, std::span<const Value> params) {
    if (event.isTaskOutcome()) {
        return phrase("{} has no transition on {}", program.definition().tree.shortestReference(event.index),
                      quote(program.nameOf(event, params).text()));
    }
    std::vector<StateIndex> sources;
    for (const Definition::Transition& transition : program.definition().transitions) {
        if (program.listensTo(transition, event, params)) {
            sources.push_back(transition.source);
        }
    }
    std::ranges::sort(sources);
    sources.erase(std::unique(sources.begin(), sources.end()), sources.end());
    const std::string name = quote(program.nameOf(event, params).text());
    if (sources.empty()) {
        return phrase("no state listens to {}", name);
    }
    const std::string states = describeStates(program.definition(), sources);
    return sources.size() == 1 ? phrase("nothing here listens to {}; {} does", name, states)
                               : phrase("nothing here listens to {}; {} do", name, states);
}

} // namespace statewick::inline analysis
