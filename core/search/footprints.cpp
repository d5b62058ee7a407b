#include "core/search/footprints.h"

#include <unordered_map>

namespace statewick::search {
namespace {

/// Goes through shared and named code only once.
class VariableFinder {
public:
    explicit VariableFinder(const Definition& definition) : m_definition(definition) {}

    VariableSet operator()(const SharedCode& code) {
        if (code && !m_known.contains(code.get())) {
            m_known.emplace(code.get(), within(code->tree));
        }
        return m_known[code.get()];
    }

private:
    VariableSet within(const Node& node) {
        if (node.op == Op::Guard || node.op == Op::Action) {
            const auto& named = node.op == Op::Guard ? m_definition.guards : m_definition.actions;
            return (*this)(named[node.index].code);
        }
        if (node.op == Op::Translate) {
            // A text may name any variable.
            return ~VariableSet{0};
        }
        VariableSet found = node.op == Op::Variable || node.op == Op::Assign ? setOfVariable(node.index) : 0;
        for (const Node& operand : node.args) {
            found |= within(operand);
        }
        return found;
    }

    const Definition& m_definition;
    std::unordered_map<const Code*, VariableSet> m_known;
};

} // namespace

Footprints::Footprints(const Definition& definition) {
    VariableFinder namedIn(definition);
    for (const Definition::State& state : definition.states) {
        entries.push_back(namedIn(state.entry) | namedIn(state.task));
        exits.push_back(namedIn(state.exit));
        ticks |= namedIn(state.tick);
        unobserved |= namedIn(state.leaveIf);
    }
    for (const Definition::Transition& transition : definition.transitions) {
        guards.push_back(namedIn(transition.guard));
        actions.push_back(namedIn(transition.action) | namedIn(transition.cooldown));
        entries[transition.source] |= namedIn(transition.after);
        unobserved |= namedIn(transition.weight) | (transition.repeats ? namedIn(transition.after) : 0);
    }
    for (const Definition::Rule& rule : definition.rules) {
        rules.push_back(namedIn(rule.condition));
    }
    // The names that an input is tried with include those that any variable holds.
    for (int index = 0; std::cmp_less(index, definition.variables.size()); ++index) {
        const Type type = definition.variables[index].type;
        unobserved |= type == Type::String || type == Type::Agent ? setOfVariable(index) : 0;
    }
}

} // namespace statewick::search
