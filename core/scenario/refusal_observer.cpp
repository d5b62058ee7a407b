#include "core/scenario/refusal_observer.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/expr/enumerations.h"
#include "core/scenario/expression_text.h"
#include "core/scenario/wording.h"

#include <algorithm>

namespace statewick::inline analysis {
namespace {

constexpr std::size_t mostFactsShown = 6;
/// Named guards may use each other so often that one explanation would fill a book.
constexpr std::size_t longestReason = 400;

std::string factAbout(const Program& program, const Node& node, std::span<const Value> arguments,
                      const Value& value) {
    const Definition& definition = program.definition();
    std::string subject = textOfExpression(definition, node);
    if (node.op == Op::Item) {
        subject = definition.constants[node.index].name + '[' + toLiteral(arguments[0]) + ']';
    } else if (!arguments.empty()) {
        subject = node.op == Op::Query ? describeCall(program, definition.host[node.index].name, arguments)
                                       : describeCall(wordFor(node.op), arguments);
    }
    return subject + " = " + spellValue(definition, typeOf(definition, node), value);
}

} // namespace

void RefusalObserver::transitionBlocked(int transition) {
    if (wantsReason(transition, false)) {
        const std::string obstacle = describeObstacle(m_machine, transition);
        refused(transition, {obstacle, obstacle}, false);
    }
}

void RefusalObserver::guardJudged(int transition, bool passed) {
    if (!passed && wantsReason(transition, false)) {
        refused(transition, explainCondition(), false);
    }
}

void RefusalObserver::vetoed(int transition, StateIndex by) {
    const bool isOfGame = std::exchange(m_isVetoOfGame, false);
    if (!wantsReason(transition, true)) {
        return;
    }
    const std::string state = definition().tree.shortestReference(by);
    if (isOfGame) {
        const std::string reason = phrase("vetoed by the game's leave hook for {}", state);
        refused(transition, {reason, reason}, true);
    } else {
        const Reason cause = explainCondition();
        const auto veto = [&](const std::string& why) {
            return phrase("vetoed by the leaveIf of {}: {}", state, why);
        };
        refused(transition, {veto(cause.brief), veto(cause.full)}, true);
    }
}

void RefusalObserver::conditionBegun() {
    m_readings.clear();
    m_verdicts.clear();
    m_fault.clear();
    m_isJudging = true;
}

void RefusalObserver::valueRead(const Node& node, std::span<const Value> arguments, const Value& value) {
    if (m_isJudging) {
        m_readings.push_back({&node, {arguments.begin(), arguments.end()}, value});
    }
}

void RefusalObserver::conditionJudged(const Node& part, bool holds, int depth) {
    m_verdicts.push_back({&part, holds, depth, m_readings.size()});
    m_isJudging = depth > 0;
}

Reason RefusalObserver::explainCondition() const {
    if (!m_fault.empty()) {
        return {phrase("the condition has a fault"), phrase("the condition has a fault ({})", m_fault)};
    }
    return explain(m_verdicts.size() - 1);
}

std::vector<std::size_t> RefusalObserver::causesOf(std::size_t index) const {
    const Verdict& verdict = m_verdicts[index];
    // An `and` stops at the operand that is false, and an `or` at the one that is true.
    const bool lastDecides = verdict.part->op == (verdict.holds ? Op::Or : Op::And);
    std::vector<std::size_t> causes;
    while (index-- > 0 && m_verdicts[index].depth > verdict.depth && (causes.empty() || !lastDecides)) {
        if (m_verdicts[index].depth == verdict.depth + 1) {
            causes.push_back(index);
        }
    }
    std::ranges::reverse(causes);
    return causes;
}

void RefusalObserver::collectFacts(std::size_t index, const Node* stated,
                                   std::vector<std::string>& facts) const {
    for (const std::size_t cause : causesOf(index)) {
        collectFacts(cause, stated, facts);
    }
    const std::size_t begin = index == 0 ? 0 : m_verdicts[index - 1].readingsEnd;
    for (std::size_t at = begin; at < m_verdicts[index].readingsEnd && facts.size() < mostFactsShown; ++at) {
        const Reading& reading = m_readings[at];
        if (reading.node == stated) {
            continue;
        }
        std::string fact = factAbout(m_machine.program(), *reading.node, reading.arguments, reading.value);
        if (std::ranges::find(facts, fact) == facts.end()) {
            facts.push_back(std::move(fact));
        }
    }
}

std::string RefusalObserver::withFacts(std::string statement, std::size_t verdict) const {
    std::vector<std::string> facts;
    collectFacts(verdict, m_verdicts[verdict].part, facts);
    return facts.empty() ? std::move(statement) : statement + " (" + join(facts, ", ") + ')';
}

Reason RefusalObserver::explain(std::size_t index) const {
    const Verdict& verdict = m_verdicts[index];
    const Op op = verdict.part->op;
    if (op == Op::And || op == Op::Or || op == Op::Not) {
        const std::vector<std::size_t> causes = causesOf(index);
        Reason all = explain(causes.front());
        for (std::size_t next = 1; next < causes.size() && all.full.size() < longestReason; ++next) {
            const Reason one = explain(causes[next]);
            all = {phrase("{}, and {}", all.brief, one.brief), phrase("{}, and {}", all.full, one.full)};
        }
        return all;
    }
    const std::string text = quote(textOfExpression(definition(), *verdict.part));
    const std::string statement = verdict.holds ? phrase("{} is true", text) : phrase("{} is false", text);
    std::string brief = withFacts(statement, index);
    return {brief, op == Op::Guard ? phrase("{}, because {}", statement, explain(index - 1).full) : brief};
}

} // namespace statewick::inline analysis
