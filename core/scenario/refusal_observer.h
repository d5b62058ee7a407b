#pragma once

#include "core/runtime/machine/machine.h"

namespace statewick::inline analysis {

/// Why a transition was not taken.
struct Reason {
    /// `'brave' is false (hp = 2)`
    std::string brief;
    /// `'brave' is false, because 'hp > 3' is false (hp = 2)`
    std::string full;
};

/// Explains why transitions are not taken, from what the machine reports of its own evaluation. It evaluates
/// nothing itself, so no host query is asked and no random number drawn for the sake of an explanation.
class RefusalObserver : public Observer {
public:
    explicit RefusalObserver(const Machine& machine) : m_machine(machine) {}

    void transitionBlocked(int transition) override;
    void guardJudged(int transition, bool passed) override;
    void vetoed(int transition, StateIndex by) override;
    void conditionBegun() override;
    void valueRead(const Node& node, std::span<const Value> arguments, const Value& value) override;
    void conditionJudged(const Node& part, bool holds, int depth) override;
    /// The veto that comes next is a leave hook's.
    void expectVetoOfGame() { m_isVetoOfGame = true; }

protected:
    /// Whether to call refused() for this transition. Wording a reason takes time.
    virtual bool wantsReason(int transition, bool isVeto) const = 0;
    virtual void refused(int transition, const Reason& reason, bool isVeto) = 0;
    /// The condition that is being judged has faulted, so its values mean nothing.
    void noteFault(const std::string& message) { m_fault = message; }

    const Machine& machine() const { return m_machine; }
    const Definition& definition() const { return m_machine.program().definition(); }

private:
    struct Reading {
        const Node* node;
        std::vector<Value> arguments;
        Value value;
    };

    /// The value of one part of a condition. Operands come before their operator.
    struct Verdict {
        const Node* part;
        bool holds;
        int depth;
        /// Its own readings end here, and begin where those of the verdict before it end.
        std::size_t readingsEnd;
    };

    Reason explainCondition() const;
    Reason explain(std::size_t verdict) const;
    /// The verdicts on the operands that decided this one, in order.
    std::vector<std::size_t> causesOf(std::size_t verdict) const;
    void collectFacts(std::size_t verdict, const Node* stated, std::vector<std::string>& facts) const;
    std::string withFacts(std::string statement, std::size_t verdict) const;

    const Machine& m_machine;
    std::vector<Reading> m_readings;
    std::vector<Verdict> m_verdicts;
    bool m_isJudging = false;
    bool m_isVetoOfGame = false;
    std::string m_fault;
};

} // namespace statewick::inline analysis
