#include "core/export/table_limits.h"

#include "core/base/phrase.h"

#include <algorithm>
#include <unordered_map>

namespace statewick::inline exports {
namespace {

class TableInspector {
public:
    explicit TableInspector(const Definition& definition) : m_definition(definition) {}

    std::vector<UnsupportedFeature> inspect() {
        if (m_definition.isParallel(rootState)) {
            refuse(m_definition.name, phrase("parallel regions"));
        }
        for (StateIndex state = rootState + 1; state < m_definition.tree.size(); ++state) {
            inspectState(state);
        }
        for (const Definition::Transition& transition : m_definition.transitions) {
            inspectTransition(transition);
        }
        return std::move(m_found);
    }

private:
    void refuse(const std::string& where, const std::string& what) {
        m_found.push_back({where, phrase("a plain table cannot say {}", what)});
    }

    /// A table's action joins exit, `do` and entry, between which the answer would change.
    bool asksWhatIsActive(const SharedCode& code) {
        if (!code) {
            return false;
        }
        if (const auto known = m_asks.find(code.get()); known != m_asks.end()) {
            return known->second;
        }
        const bool asks = asksWhatIsActive(code->tree);
        return m_asks[code.get()] = asks;
    }

    bool asksWhatIsActive(const Node& node) {
        if (node.op == Op::Guard || node.op == Op::Action) {
            return asksWhatIsActive(
                (node.op == Op::Guard ? m_definition.guards : m_definition.actions)[node.index].code);
        }
        return node.op == Op::InState || std::ranges::any_of(node.args, [this](const Node& operand) {
                   return asksWhatIsActive(operand);
               });
    }

    void inspectState(StateIndex index) {
        const Definition::State& state = m_definition.states[index];
        const auto refuseIf = [&](bool applies, const char* what) {
            if (applies) {
                refuse(m_definition.tree.path(index), phraseOf(what));
            }
        };
        refuseIf(!m_definition.tree.isLeaf(index), phraseForLater("nested states"));
        refuseIf(isHistory(state.kind), phraseForLater("a history"));
        refuseIf(state.tick != nullptr, phraseForLater("a 'tick' block"));
        refuseIf(state.leaveIf != nullptr, phraseForLater("'May be left only if' ('leaveIf')"));
        refuseIf(asksWhatIsActive(state.entry) || asksWhatIsActive(state.exit),
                 phraseForLater("in() inside a block"));
    }

    void inspectTransition(const Definition::Transition& transition) {
        using Kind = Definition::Trigger::Kind;
        const auto refuseIf = [&](bool applies, const char* what) {
            if (applies) {
                refuse(m_definition.describe(transition), phraseOf(what));
            }
        };
        const auto awaits = [&](Kind kind) {
            return std::ranges::count(transition.triggers, kind, &Definition::Trigger::kind) > 0;
        };
        refuseIf(transition.after != nullptr, phraseForLater("'after'"));
        refuseIf(transition.isEventless(), phraseForLater("an eventless transition"));
        refuseIf(transition.push || transition.pop || transition.forget,
                 phraseForLater("the push-down stack"));
        refuseIf(awaits(Kind::Tick), phraseForLater("'@tick'"));
        refuseIf(awaits(Kind::Done), phraseForLater("a done event"));
        refuseIf(awaits(Kind::Any) && m_definition.openEvents,
                 phraseForLater("'*' where events may be undeclared"));
        refuseIf(asksWhatIsActive(transition.action), phraseForLater("in() inside a block"));
    }

    const Definition& m_definition;
    std::unordered_map<const Code*, bool> m_asks;
    std::vector<UnsupportedFeature> m_found;
};

} // namespace

std::vector<UnsupportedFeature> unsupportedByTables(const Definition& definition) {
    return TableInspector(definition).inspect();
}

} // namespace statewick::inline exports
