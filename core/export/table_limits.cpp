#include "core/export/table_limits.h"

#include "core/base/phrase.h"
#include "core/base/text.h"

#include <algorithm>
#include <map>

namespace statewick::inline exports {
namespace {

class TableInspector {
public:
    explicit TableInspector(const Definition& definition) : m_definition(definition) {}

    std::vector<UnsupportedFeature> inspect() {
        if (m_definition.isParallel(rootState)) {
            refuse(m_definition.name, phrase("parallel regions"));
        }
        for (const Definition::Variant& variant : m_definition.variants) {
            refuse(m_definition.name, phrase("the variant {}", quote(variant.name)));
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

    bool uses(const SharedCode& code, Op op) {
        if (!code) {
            return false;
        }
        if (const auto known = m_uses.find({code.get(), op}); known != m_uses.end()) {
            return known->second;
        }
        const bool isUsed = uses(code->tree, op);
        return m_uses[{code.get(), op}] = isUsed;
    }

    bool uses(const Node& node, Op op) {
        if (node.op == Op::Guard || node.op == Op::Action) {
            return uses((node.op == Op::Guard ? m_definition.guards : m_definition.actions)[node.index].code,
                        op);
        }
        return node.op == op ||
               std::ranges::any_of(node.args, [&](const Node& operand) { return uses(operand, op); });
    }

    /// A table's action joins exit, `do` and entry, between which the answer would change.
    bool asksWhatIsActive(const SharedCode& code) { return uses(code, Op::InState); }

    template <class RefuseIf>
    void inspectCode(const SharedCode& first, const SharedCode& second, const RefuseIf& refuseIf) {
        refuseIf(uses(first, Op::Elapsed) || uses(second, Op::Elapsed), phraseForLater("'elapsed'"));
        refuseIf(uses(first, Op::Resumed) || uses(second, Op::Resumed), phraseForLater("'resumed'"));
        refuseIf(uses(first, Op::Translate) || uses(second, Op::Translate),
                 phraseForLater("text for translators"));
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
        refuseIf(state.task != nullptr, phraseForLater("a task"));
        inspectCode(state.entry, state.exit, refuseIf);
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
        refuseIf(transition.repeats, phraseForLater("'every'"));
        refuseIf(transition.cooldown != nullptr, phraseForLater("a cooldown"));
        refuseIf(transition.once, phraseForLater("'once'"));
        refuseIf(transition.resume, phraseForLater("'resume'"));
        refuseIf(awaits(Kind::Failed), phraseForLater("'@failed'"));
        inspectCode(transition.guard, transition.action, refuseIf);
        refuseIf(transition.after && !transition.repeats, phraseForLater("'after'"));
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
    std::map<std::pair<const Code*, Op>, bool> m_uses;
    std::vector<UnsupportedFeature> m_found;
};

} // namespace

std::vector<UnsupportedFeature> unsupportedByTables(const Definition& definition) {
    return TableInspector(definition).inspect();
}

} // namespace statewick::inline exports
