#include "core/import/diagram/own_diagram.h"

#include "core/base/json_parser.h"
#include "core/base/text.h"
#include "core/chart/label.h"
#include "core/import/model/own_export.h"
#include "core/import/model/words.h"

#include <algorithm>

namespace statewick::importing {

void OwnComments::read(std::string_view comment, std::size_t offset, ForeignMachine& machine) {
    const std::size_t brace = comment.find('{');
    std::string_view subject = trimmed(comment.substr(0, brace));
    if (brace == std::string_view::npos || !takeWord(subject, "statewick")) {
        return;
    }
    const bool isOfState = takeWord(subject, "state");
    if (!isOfState && subject != "chart" && subject != "transition") {
        return;
    }
    Result<ParsedJson> json = parseJson(comment.substr(brace));
    if (!json) {
        loseOwnDeclarations(machine, json.error(), offset);
    } else if (isOfState) {
        m_stateFacts.emplace_back(subject, std::move(json->root));
    } else if (subject == "chart") {
        m_offset = m_chartKeys.empty() ? offset : m_offset;
        addChartKeys(json->root);
    } else {
        const Json* internal = json->root.find("internal");
        m_isNextInternal = internal && internal->isTrue();
        const Json* resume = json->root.find("resume");
        m_doesNextResume = resume && resume->isTrue();
    }
}

/// Each declaration has a line of its own, so lists add up.
void OwnComments::addChartKeys(const Json& keys) {
    constexpr std::size_t mostKeys = 64;
    for (const Json::Member& member : keys.members()) {
        const auto earlier = std::ranges::find(m_chartKeys, member.key, &Json::Member::key);
        if (earlier != m_chartKeys.end()) {
            for (const Json& item : member.value.items()) {
                earlier->value.append(item);
            }
        } else if (m_chartKeys.size() < mostKeys) {
            m_chartKeys.push_back(member);
        }
    }
}

void OwnComments::applyTo(ForeignMachine& machine) const {
    if (m_chartKeys.empty()) {
        return;
    }
    readOwnDeclarations(machine, m_chartKeys, m_offset);
    applyStateFacts(machine, topState, m_chartKeys);
    for (const auto& [key, facts] : m_stateFacts) {
        if (const StateNumber state = machine.stateWithKey(key); state != noSuchState) {
            applyStateFacts(machine, state, facts);
        }
    }
}

bool readOwnLabel(std::string_view label, const OwnDeclarations& own, ForeignTransition& transition) {
    const Transition typed = withLabel({}, label);
    bool isWhole = !trimmed(label).empty() && trimmed(label) != "else";
    const auto codeOf = [&](const std::string& text, CodeKind kind) {
        ForeignCode code = own.code(text, kind, transition.offset);
        isWhole = isWhole && (code || text.empty());
        return code;
    };
    ForeignCode after = codeOf(typed.after, CodeKind::Expression);
    ForeignCode guard = codeOf(typed.guard, CodeKind::Expression);
    ForeignCode action = codeOf(typed.action, CodeKind::Block);
    if (!isWhole ||
        !std::ranges::all_of(typed.on, [&](const std::string& event) { return own.hasEventFor(event); })) {
        return false;
    }
    transition.on = typed.on;
    transition.after = std::move(after);
    transition.repeats = typed.repeats;
    transition.guard = std::move(guard);
    transition.action = std::move(action);
    return true;
}

bool readOwnDescription(std::string_view line, std::size_t offset, StateNumber state,
                        ForeignMachine& machine) {
    if (!machine.own) {
        return false;
    }
    for (const auto& [start, block] : {std::pair("entry /", &ForeignState::entry),
                                       {"exit /", &ForeignState::exit},
                                       {"tick /", &ForeignState::tick}}) {
        if (std::string_view text = line; takeSign(text, start)) {
            const ForeignCode code = machine.own->code(text, CodeKind::Block, offset);
            (machine.states[state].*block).append(code);
            return static_cast<bool>(code);
        }
    }
    if (std::string_view text = line; takeSign(text, "task /")) {
        if (ForeignCode task = machine.own->task(text, offset)) {
            machine.states[state].task = std::move(task);
            return true;
        }
    }
    ForeignTransition transition{{state}, offset};
    if (!readOwnLabel(line, *machine.own, transition)) {
        return false;
    }
    machine.transitions.push_back(std::move(transition));
    return true;
}

} // namespace statewick::importing
