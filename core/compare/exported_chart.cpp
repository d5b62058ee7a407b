#include "core/compare/exported_chart.h"

#include <algorithm>

namespace statewick::inline comparing {
namespace {

class ExportUnpacker {
public:
    explicit ExportUnpacker(const Definition& definition)
        : m_definition(definition), m_tree(definition.tree) {}

    Chart unpack() {
        m_chart.id = m_definition.id;
        m_chart.name = m_definition.name;
        m_chart.pacing = m_definition.pacing;
        m_chart.tickEvery = m_definition.tickEvery > 0 ? std::optional(m_definition.tickEvery) : std::nullopt;
        m_chart.openEvents = m_definition.openEvents;
        addValues();
        addCallsAndCode();
        m_chart.root = stateAt(rootState);
        addTransitions();
        for (const Definition::Rule& rule : m_definition.rules) {
            const bool isHandled = rule.kind == RuleKind::Handled;
            m_chart.rules.edit().push_back({rule.kind,
                                            isHandled ? rule.event : sourceOf(rule.condition),
                                            isHandled ? sourceOf(rule.condition) : "",
                                            rule.note,
                                            {}});
        }
        return std::move(m_chart);
    }

private:
    static std::string sourceOf(const SharedCode& code) { return code ? code->text : std::string(); }

    static Json valueOf(const std::vector<Value>& values, bool isList) {
        Json::Array items;
        std::ranges::transform(values, std::back_inserter(items),
                               [](const Value& value) { return toJson(value); });
        return isList ? Json(items) : items.front();
    }

    Declaration declarationOf(const Definition::Field& field) const {
        const auto written = [](const std::optional<Value>& value) {
            return value ? std::optional(toJson(*value)) : std::nullopt;
        };
        Declaration declaration{field.name,           field.id,           field.type,
                                written(field.value), written(field.min), written(field.max)};
        declaration.enumName = field.enumeration < 0 ? "" : m_definition.enums[field.enumeration].name;
        declaration.input = field.input;
        declaration.isTranslated = field.isTranslated;
        return declaration;
    }

    Declaration& declare(DeclarationKind kind, Declaration declaration,
                         const std::vector<Definition::Field>& params = {}) {
        for (const Definition::Field& param : params) {
            declaration.params.push_back(declarationOf(param));
        }
        return m_chart.editDeclared(kind).emplace_back(std::move(declaration));
    }

    void addValues() {
        for (const Definition::Enumeration& enumeration : m_definition.enums) {
            Declaration& declared = declare(DeclarationKind::Enum, {enumeration.name});
            for (const Definition::Enumeration::Item& item : enumeration.values) {
                declared.params.push_back({item.name, item.id});
            }
        }
        for (const Definition::Field& variable : m_definition.variables) {
            declare(DeclarationKind::Variable, declarationOf(variable));
        }
        for (const Definition::Constant& constant : m_definition.constants) {
            declare(DeclarationKind::Constant,
                    declarationOf(
                        {.name = constant.name, .type = constant.type, .enumeration = constant.enumeration}))
                .value = valueOf(constant.values, constant.isList);
        }
        for (const Definition::Variant& variant : m_definition.variants) {
            Json::Object& values = m_chart.variants.edit().emplace_back(Variant{variant.name}).values;
            for (const auto& [index, items] : variant.constants) {
                values.push_back({m_definition.constants[index].name,
                                  valueOf(items, m_definition.constants[index].isList)});
            }
            for (const auto& [index, value] : variant.variables) {
                values.push_back({m_definition.variables[index].name, toJson(value)});
            }
        }
    }

    void addCallsAndCode() {
        for (const Definition::Event& event : m_definition.events) {
            declare(DeclarationKind::Event, {event.name, event.id}, event.params).isPrivate = event.isPrivate;
        }
        for (const Definition::HostFunction& function : m_definition.host) {
            Declaration& declared =
                declare(DeclarationKind::Host,
                        function.result ? declarationOf(*function.result) : Declaration(), function.params);
            declared.name = function.name;
            declared.isTask = function.isTask;
            declared.canFail = function.canFail;
            for (const int query : function.changes) {
                declared.changes.push_back(m_definition.host[query].name);
            }
        }
        for (const Definition::NamedCode& guard : m_definition.guards) {
            declare(DeclarationKind::Guard, {.name = guard.name, .code = sourceOf(guard.code)});
        }
        for (const Definition::NamedCode& action : m_definition.actions) {
            declare(DeclarationKind::Action, {.name = action.name, .code = sourceOf(action.code)});
        }
    }

    References pathsOf(const std::vector<StateIndex>& states) const {
        References paths;
        std::ranges::transform(states, std::back_inserter(paths),
                               [this](StateIndex state) { return m_tree.path(state); });
        return paths;
    }

    State stateAt(StateIndex index) const {
        const Definition::State& defined = m_definition.states[index];
        State state;
        if (index != rootState) {
            state.id = defined.id;
            state.name = m_tree.name(index);
        }
        state.kind = defined.kind;
        (isHistory(defined.kind) ? state.historyDefault : state.initial) = pathsOf(defined.initial);
        state.outcome = defined.outcome == Outcome::Success ? std::nullopt : std::optional(defined.outcome);
        state.entry = sourceOf(defined.entry);
        state.exit = sourceOf(defined.exit);
        state.tick = sourceOf(defined.tick);
        state.leaveIf = sourceOf(defined.leaveIf);
        state.task = sourceOf(defined.task);
        state.rests = defined.rests;
        state.data = defined.data;
        for (const StateIndex child : m_tree.children(index)) {
            state.children.emplace_back(stateAt(child));
        }
        return state;
    }

    std::string eventOf(const Definition::Trigger& trigger, StateIndex source) const {
        using Kind = Definition::Trigger::Kind;
        if (trigger.kind == Kind::Done) {
            return trigger.doneState == source
                       ? std::string(ownDoneEventName)
                       : std::string(doneEventPrefix) + m_tree.path(trigger.doneState);
        }
        return trigger.kind == Kind::Named ? trigger.name
               : trigger.kind == Kind::Any
                   ? "*"
                   : std::string(trigger.kind == Kind::Tick ? tickEventName : failedEventName);
    }

    /// The sources of a multi-from have one id, and are put together again.
    void addTransitions() {
        std::vector<Shared<Transition>>& transitions = m_chart.transitions.edit();
        std::unordered_map<Id, std::size_t> positions;
        for (const Definition::Transition& defined : m_definition.transitions) {
            const auto [position, isNew] = positions.try_emplace(defined.id, transitions.size());
            if (isNew) {
                transitions.emplace_back(withoutSources(defined));
            }
            const std::string source = defined.source == rootState ? "" : m_tree.path(defined.source);
            transitions[position->second].edit().from.push_back(defined.wildcard ? wildcardFor(source)
                                                                                 : source);
        }
    }

    Transition withoutSources(const Definition::Transition& defined) const {
        Transition transition;
        transition.id = defined.id;
        transition.except = pathsOf(defined.except);
        transition.to = pathsOf(defined.targets);
        for (const Definition::Trigger& trigger : defined.triggers) {
            transition.on.push_back(eventOf(trigger, defined.source));
        }
        transition.after = sourceOf(defined.after);
        transition.repeats = defined.repeats;
        transition.cooldown = sourceOf(defined.cooldown);
        transition.guard = sourceOf(defined.guard);
        transition.action = sourceOf(defined.action);
        transition.weight = sourceOf(defined.weight);
        transition.first = defined.first;
        transition.internal = defined.internal && !defined.wildcard;
        transition.reenter = defined.reenter;
        transition.force = defined.force;
        transition.push = defined.push;
        transition.pop = defined.pop;
        transition.forget = defined.forget;
        transition.once = defined.once;
        transition.resume = defined.resume;
        transition.cost = defined.cost == 1 ? std::nullopt : std::optional(defined.cost);
        return transition;
    }

    const Definition& m_definition;
    const StateTree& m_tree;
    Chart m_chart;
};

} // namespace

Chart chartOfExport(const Definition& definition) {
    return ExportUnpacker(definition).unpack();
}

} // namespace statewick::inline comparing
