#include "core/scenario/rule_judge.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/scenario/expression_text.h"
#include "core/scenario/wording.h"

namespace statewick::inline analysis {

void RuleJudge::eventTaken(Event event, std::span<const Value> /*params*/, bool wasRaised) {
    closeEvent();
    m_awaitsStep = m_awaitsStep && wasRaised;
    const Definition& definition = m_view.definition();
    for (std::size_t index = 0; event.kind == Event::Kind::Declared && index < definition.rules.size();
         ++index) {
        const Definition::Rule& rule = definition.rules[index];
        if (rule.kind != RuleKind::Handled || rule.event != definition.events[event.index].name ||
            m_broken.contains(index)) {
            continue;
        }
        // A condition that faults excuses nothing.
        const Result<Value> applies = rule.condition ? m_view.evaluate(rule.condition->tree) : Value(true);
        if (!applies || applies->asBool()) {
            m_unmet.push_back(index);
            m_leaves = m_view.machine().activeLeaves();
        }
    }
}

void RuleJudge::transitionTaken(int transition) {
    if (!m_view.definition().transitions[transition].isEventless()) {
        m_unmet.clear();
    }
}

void RuleJudge::closeEvent() {
    const Definition& definition = m_view.definition();
    for (const std::size_t rule : std::exchange(m_unmet, {})) {
        noteBroken(rule, phrase("{} must be handled, but is ignored in {}",
                                quote(definition.rules[rule].event), describeStates(definition, m_leaves)));
    }
}

std::vector<std::string> RuleJudge::judgeCall() {
    if (m_view.machine().isPaused() || m_view.machine().status() == Status::NotStarted) {
        return {};
    }
    closeEvent();
    for (std::size_t rule = 0; !m_awaitsStep && rule < m_view.definition().rules.size(); ++rule) {
        judgeCondition(rule);
    }
    return std::exchange(m_messages, {});
}

void RuleJudge::judgeCondition(std::size_t rule) {
    const Definition& definition = m_view.definition();
    const bool isAlways = definition.rules[rule].kind == RuleKind::Always;
    if ((!isAlways && definition.rules[rule].kind != RuleKind::Never) || m_broken.contains(rule)) {
        return;
    }
    const Node& condition = definition.rules[rule].condition->tree;
    const Result<Value> holds = m_view.evaluate(condition);
    if (holds && holds->asBool() == isAlways) {
        return;
    }
    const std::string text = textOfExpression(definition, condition);
    const std::string states = describeStates(definition, m_view.machine().activeLeaves());
    noteBroken(rule, !holds ? phrase("'{}' cannot be judged in {}: {}", text, states, holds.error().message)
                     : isAlways ? phrase("'{}' must always hold, but is false in {}", text, states)
                                : phrase("'{}' must never hold, but is true in {}", text, states));
}

void RuleJudge::noteBroken(std::size_t rule, std::string message) {
    m_broken.insert(rule);
    m_messages.push_back(std::move(message));
}

} // namespace statewick::inline analysis
