#include "core/scenario/amending.h"

#include "core/base/text.h"
#include "core/expr/expression_typer.h"
#include "core/expr/lexer.h"
#include "core/scenario/wording.h"

#include <algorithm>
#include <set>

namespace statewick::inline analysis {
namespace {

class ConditionAmender {
public:
    ConditionAmender(std::string_view line, const ScenarioSubject& subject, const Scope& scope)
        : m_line(line), m_subject(subject), m_scope(scope),
          m_tree(subject.machine().program().definition().tree) {}

    std::string amended(const Syntax& condition) {
        std::vector<const Syntax*> wrong;
        if (collectWrongParts(condition, wrong)) {
            std::ranges::for_each(wrong, [this](const Syntax* part) { amend(*part); });
        } else {
            negate(condition);
        }
        std::ranges::sort(m_edits, std::greater(), [](const auto& edit) { return edit.first.begin; });
        std::string line(m_line);
        for (const auto& [span, replacement] : m_edits) {
            line = span.replacedIn(std::move(line), replacement);
        }
        return line;
    }

private:
    using Kind = Syntax::Kind;

    Node compiled(const Syntax& syntax) const {
        return ExpressionTyper(m_scope, {.isScenario = true}).infer(syntax);
    }

    /// False if a part faults, as one may that the parts before it were guarding.
    bool collectWrongParts(const Syntax& part, std::vector<const Syntax*>& wrong) {
        if (part.kind == Kind::Binary && part.name == "&&") {
            return std::ranges::all_of(part.children,
                                       [&](const Syntax& each) { return collectWrongParts(each, wrong); });
        }
        const Node node = compiled(part);
        const Result<Value> holds = m_subject.evaluate(node);
        if (holds && !holds->asBool()) {
            wrong.push_back(&part);
        } else if (part.kind == Kind::InState) {
            m_namedStates.insert(node.index);
        }
        return static_cast<bool>(holds);
    }

    void amend(const Syntax& part) {
        const bool isAmended = (part.kind == Kind::InState && amendState(part)) ||
                               (part.kind == Kind::Binary && part.name != "||" && amendComparison(part));
        if (!isAmended) {
            negate(part);
        }
    }

    /// Names what is active in the place of the state: leaves for a leaf, and else its sibling.
    bool amendState(const Syntax& part) {
        const Machine& machine = m_subject.machine();
        const StateIndex expected = compiled(part).index;
        StateIndex around = expected;
        while (around != rootState && !machine.isActive(around)) {
            around = m_tree.parent(around);
        }
        std::vector<std::string> facts;
        for (StateIndex state = around + 1; state < m_tree.end(around); ++state) {
            const bool suits =
                m_tree.isLeaf(expected) ? m_tree.isLeaf(state) : m_tree.parent(state) == around;
            if (suits && machine.isActive(state) && m_namedStates.insert(state).second) {
                facts.push_back("in(" + spellStateReference(m_tree.shortestReference(state)) + ')');
            }
        }
        if (!facts.empty()) {
            m_edits.emplace_back(part.span, join(facts, " && "));
        }
        return !facts.empty();
    }

    bool amendComparison(const Syntax& part) {
        const bool isValueFirst =
            compiled(part.children[0]).op == Op::Literal && compiled(part.children[1]).op != Op::Literal;
        const Node asked = compiled(part.children[isValueFirst ? 1 : 0]);
        const Result<Value> actual = m_subject.evaluate(asked);
        if (!actual || !canBeWritten(*actual)) {
            return false;
        }
        m_edits.emplace_back(part.nameSpan, "==");
        m_edits.emplace_back(part.children[isValueFirst ? 0 : 1].span,
                             spellValue(m_scope.definition(), typeOf(m_scope.definition(), asked), *actual));
        return true;
    }

    void negate(const Syntax& part) {
        const std::string text(part.span.of(m_line));
        if (part.kind == Kind::Unary) {
            m_edits.emplace_back(part.span, part.children[0].span.of(m_line));
            return;
        }
        const bool needsBrackets = (part.kind == Kind::Binary || part.kind == Kind::Conditional) &&
                                   part.span.begin == part.children[0].span.begin;
        m_edits.emplace_back(part.span, needsBrackets ? "!(" + text + ')' : '!' + text);
    }

    std::string_view m_line;
    const ScenarioSubject& m_subject;
    const Scope& m_scope;
    const StateTree& m_tree;
    /// The active states that the condition has, so that it names none twice.
    std::set<StateIndex> m_namedStates;
    std::vector<std::pair<Span, std::string>> m_edits;
};

} // namespace

std::string withConditionAmended(std::string_view line, const Syntax& condition,
                                 const ScenarioSubject& subject, const Scope& scope) {
    return ConditionAmender(line, subject, scope).amended(condition);
}

std::string expectationOfCall(const Program& program, const ScenarioSubject::Call& call) {
    if (call.name.starts_with('@')) {
        return "expect called";
    }
    const bool canBeSpelled = std::ranges::all_of(call.arguments, canBeWritten);
    return "expect called " + (canBeSpelled ? describeCall(program, call.name, call.arguments) : call.name);
}

} // namespace statewick::inline analysis
