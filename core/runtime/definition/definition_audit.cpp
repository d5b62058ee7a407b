#include "core/runtime/definition/definition_audit.h"

#include "core/base/text.h"
#include "core/runtime/definition/node_types.h"

#include <algorithm>
#include <unordered_set>

namespace statewick {
namespace {

DefinitionAudit::Finding firstFinding(std::initializer_list<DefinitionAudit::Finding> findings) {
    const auto* found =
        std::ranges::find_if(findings, [](const auto& finding) { return finding.has_value(); });
    return found == findings.end() ? std::nullopt : *found;
}

template <class Named>
bool hasDistinctNames(const std::vector<Named>& items) {
    std::unordered_set<std::string_view> names;
    return std::ranges::all_of(items, [&](const Named& item) { return names.insert(item.name).second; });
}

} // namespace

std::unordered_set<std::string_view> eventPatterns(const Definition& definition) {
    std::unordered_set<std::string_view> patterns;
    for (const Definition::Event& event : definition.events) {
        const std::string_view name = event.name;
        for (std::size_t dot = name.find('.'); dot != std::string_view::npos; dot = name.find('.', dot + 1)) {
            patterns.insert(name.substr(0, dot));
        }
        patterns.insert(name);
    }
    return patterns;
}

DefinitionAudit::Finding DefinitionAudit::namedCode() {
    for (const Definition::NamedCode& guard : m_definition.guards) {
        if (!guard.code || !isWellTypedExpression(m_definition, guard.code->tree, Type::Bool)) {
            return "the tree of the guard " + quote(guard.name) + " is wrong";
        }
    }
    for (const Definition::NamedCode& action : m_definition.actions) {
        if (!action.code || !isWellTypedStatement(m_definition, action.code->tree)) {
            return "the tree of the action " + quote(action.name) + " is wrong";
        }
    }
    // One that no state or transition uses can still be named by a scenario.
    for (const auto* list : {&m_definition.guards, &m_definition.actions}) {
        for (const Definition::NamedCode& named : *list) {
            if (Finding finding = m_measure.audit(*named.code)) {
                return finding;
            }
        }
    }
    return std::nullopt;
}

DefinitionAudit::Finding DefinitionAudit::declarations() const {
    const Definition& definition = m_definition;
    if (!hasDistinctNames(definition.variables) || !hasDistinctNames(definition.events) ||
        !hasDistinctNames(definition.host) || !hasDistinctNames(definition.params) ||
        !hasDistinctNames(definition.variants)) {
        return "it declares a name twice";
    }
    std::unordered_map<std::string_view, Type> paramTypes;
    for (const Definition::Field& param : definition.params) {
        paramTypes.emplace(param.name, param.type);
    }
    const auto isListed = [&](const Definition::Field& param) {
        const auto found = paramTypes.find(param.name);
        return found != paramTypes.end() && found->second == param.type;
    };
    for (const Definition::Event& event : definition.events) {
        if (isBuiltInEvent(event.name) || !std::ranges::all_of(event.params, isListed)) {
            return "the event " + quote(event.name) + " does not agree with 'params'";
        }
    }
    return std::nullopt;
}

DefinitionAudit::Finding DefinitionAudit::code(const SharedCode& code, std::optional<Type> type) {
    if (!code) {
        return std::nullopt;
    }
    if (type ? !isWellTypedExpression(m_definition, code->tree, *type)
             : !isWellTypedStatement(m_definition, code->tree)) {
        return "the tree of " + quote(code->text) + " is wrong";
    }
    return m_measure.audit(*code);
}

DefinitionAudit::Finding DefinitionAudit::shape(StateIndex index) const {
    const StateTree& tree = m_definition.tree;
    const Definition::State& state = m_definition.states[index];
    const bool canHold = state.kind == StateKind::Ordinary || state.kind == StateKind::Parallel;
    if (canHold ? index == rootState && tree.isLeaf(index) : !tree.isLeaf(index) || index == rootState) {
        return "a state's children do not suit its kind";
    }
    if (!canHold && m_definition.isRegion(index)) {
        return "a final or a choice is a region";
    }
    const StateIndex scope = isHistory(state.kind) ? tree.parent(index) : index;
    const bool needsInitial =
        isHistory(state.kind) || (!tree.isLeaf(index) && state.kind == StateKind::Ordinary);
    const auto isValidInitial = [&](StateIndex target) {
        const bool isSiblingHistory =
            scope != index && isHistory(m_definition.kindOf(target)) && tree.parent(target) == scope;
        return tree.isInside(target, scope) && !isSiblingHistory;
    };
    if ((needsInitial && state.initial.empty()) || !std::ranges::all_of(state.initial, isValidInitial) ||
        m_definition.findClash(state.initial)) {
        return "a state's 'initial' cannot be entered";
    }
    return std::nullopt;
}

DefinitionAudit::Finding DefinitionAudit::task(StateIndex index) {
    const SharedCode& task = m_definition.states[index].task;
    if (!task) {
        return std::nullopt;
    }
    if (index == rootState || m_definition.kindOf(index) > StateKind::Parallel ||
        !isWellTypedTask(m_definition, task->tree)) {
        return "the tree of " + quote(task->text) + " is wrong";
    }
    return m_measure.audit(*task);
}

DefinitionAudit::Finding DefinitionAudit::state(StateIndex index) {
    const Definition::State& state = m_definition.states[index];
    return firstFinding({shape(index), code(state.entry, {}), code(state.exit, {}), code(state.tick, {}),
                         code(state.leaveIf, Type::Bool), task(index)});
}

DefinitionAudit::Finding DefinitionAudit::transition(const Definition::Transition& transition) {
    const StateKind sourceKind = m_definition.kindOf(transition.source);
    const bool mayHaveWeight =
        sourceKind == StateKind::Choice && transition.isEventless() && !transition.first;
    if (isHistory(sourceKind) || sourceKind == StateKind::Final ||
        m_definition.findClash(transition.targets) || (transition.pop && !transition.targets.empty()) ||
        (transition.after && !transition.triggers.empty()) || (transition.weight && !mayHaveWeight)) {
        return "the keys of a transition contradict each other";
    }
    for (const Definition::Trigger& trigger : transition.triggers) {
        if (trigger.kind == Definition::Trigger::Kind::Named && !m_patterns.contains(trigger.name)) {
            return "the event " + quote(trigger.name) + " is not declared";
        }
    }
    return firstFinding({code(transition.after, Type::Int), code(transition.guard, Type::Bool),
                         code(transition.weight, Type::Int), code(transition.cooldown, Type::Int),
                         code(transition.action, {})});
}

DefinitionAudit::Finding DefinitionAudit::rule(const Definition::Rule& rule) {
    if (!rule.condition && rule.kind != RuleKind::Handled) {
        return "a rule has no condition";
    }
    return code(rule.condition, Type::Bool);
}

} // namespace statewick
