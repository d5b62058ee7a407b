#include "core/export/foreign/xstate_config.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/compile/graph.h"
#include "core/export/foreign/chart_facts.h"
#include "core/export/foreign/noted_declarations.h"
#include "core/export/foreign/portable_text.h"
#include "core/export/foreign/running_elsewhere.h"

#include <algorithm>

namespace statewick::foreign {
namespace {

/// XState keeps ids as the keys of plain objects.
constexpr std::string_view inheritedScriptKeys =
    "__proto__ constructor hasOwnProperty isPrototypeOf propertyIsEnumerable toLocaleString toString valueOf";

class XstateConfigBuilder {
public:
    XstateConfigBuilder(const Definition& chart, Conversion& conversion, XstateFile file)
        : m_chart(chart), m_tree(chart.tree), m_conversion(conversion), m_file(file),
          m_transitions(transitionsBySource(chart)),
          m_spellsOutWildcards(!chart.openEvents && (hasTimers(chart) || hasTasks(chart))),
          m_hasDoneEvents(everyKnownEvent(chart).size() > chart.events.size()) {
        DistinctNames taken;
        for (const std::string& word : split(inheritedScriptKeys, ' ')) {
            taken.reserve(word);
        }
        m_config.stateIds = distinctStateIds(
            chart, taken, [](const std::string& name) { return portableIdentifier(name, "-"); });
        for (const Definition::Event& event : chart.events) {
            m_eventNames.insert(event.name);
        }
    }

    XstateConfig build() {
        m_config.machine = stateNode(rootState, {});
        return std::move(m_config);
    }

private:
    using Edge = Definition::Transition;
    using Trigger = Definition::Trigger;

    /// A key of `on`, and the events that it stands for.
    struct Descriptor {
        std::string key;
        Trigger events;
    };

    static Json oneOrList(Json::Array items) {
        return items.size() == 1 ? std::move(items.front()) : Json(std::move(items));
    }

    static void addUnlessEmpty(Json& object, const char* key, Json value) {
        if (!value.isNull()) {
            object.add(key, std::move(value));
        }
    }

    static Json descriptionOf(const Conversion::Notes& notes) {
        std::vector<std::string> lines;
        for (const std::string& note : notes) {
            lines.push_back(phrase("Lost: {}", note));
        }
        return lines.empty() ? Json() : Json(join(lines, "\n"));
    }

    Json targetsOf(const std::vector<StateIndex>& states) const {
        Json::Array targets;
        for (const StateIndex state : states) {
            targets.emplace_back('#' + m_config.stateIds[state]);
        }
        return oneOrList(std::move(targets));
    }

    template <class Owner>
    Json named(std::map<std::string, XstateConfig::Named>& names, const SharedCode& code, const Owner& owner,
               const Edge* transition) {
        const std::string name =
            m_file == XstateFile::JsonAlone ? code->text : code->text + copiesFilledInto(*code);
        const auto [entry, isNew] = names.try_emplace(name, XstateConfig::Named{code, transition});
        const Edge* earlier = entry->second.transition;
        if (!isNew && (!earlier || !transition ||
                       triggerTextOf(m_chart, *earlier) != triggerTextOf(m_chart, *transition))) {
            entry->second.transition = nullptr;
        }
        if (m_file == XstateFile::JsonAlone) {
            m_conversion.lose(owner,
                              phrase("JSON holds no code, so {} is only a name to implement; the format "
                                     "xstate-js has the code",
                                     quote(code->text)));
        }
        return name;
    }

    /// Two copies of a chart may have the same code, and fill its texts in from their own values.
    std::string copiesFilledInto(const Code& code) const {
        std::string names;
        forEachNode(code.tree, [&](const Node& node) {
            for (const Placeholder& each : node.op == Op::Translate
                                               ? placeholdersIn(m_conversion.original(), node)
                                               : std::vector<Placeholder>()) {
                if (const std::string* name = declaredNameOf(m_conversion.original(), each.value);
                    name && isNameOfCopy(*name)) {
                    names.append(" with ").append(*name);
                }
            }
        });
        return names;
    }

    bool isDirectCall(const Node& node, Op op) const {
        return node.op == op && m_chart.host[node.index].name != "__proto__" &&
               std::ranges::all_of(node.args,
                                   [](const Node& argument) { return argument.op == Op::Literal; });
    }

    Json paramsOf(const Node& call) const {
        Json params;
        for (std::size_t index = 0; index < call.args.size(); ++index) {
            params.add(m_chart.host[call.index].params[index].name, toJson(call.args[index].literal));
        }
        return params;
    }

    Json directCall(const Node& call) {
        m_config.hostFunctions.insert(call.index);
        Json json = Json::Object{{"type", m_chart.host[call.index].name}};
        addUnlessEmpty(json, "params", paramsOf(call));
        return json;
    }

    template <class Owner>
    Json actionsOf(const SharedCode& block, const Owner& owner, const Edge* transition = nullptr) {
        if (!block) {
            return {};
        }
        const std::span<const Node> statements =
            block->tree.op == Op::Block ? std::span(block->tree.args) : std::span(&block->tree, 1);
        if (!std::ranges::all_of(statements,
                                 [&](const Node& each) { return isDirectCall(each, Op::Command); })) {
            return named(m_config.actions, block, owner, transition);
        }
        Json calls;
        for (const Node& statement : statements) {
            calls.append(directCall(statement));
        }
        return calls;
    }

    /// XState does not leave a parallel state for a transition between its regions, unless that is a target
    /// too.
    std::optional<StateIndex> parallelToLeave(const Edge& edge) const {
        const StateIndex domain = m_chart.domainOf(edge, edge.targets);
        if (domain == edge.source) {
            return std::nullopt;
        }
        StateIndex kept = m_tree.parent(edge.source);
        for (const StateIndex target : edge.targets) {
            kept = m_tree.commonAncestor(kept, m_tree.parent(target));
        }
        if (kept == domain) {
            return std::nullopt;
        }
        const StateIndex left = m_tree.childToward(domain, kept);
        const Definition::State& state = m_chart.states[left];
        const bool shows = left != kept || state.entry || state.exit || state.task ||
                           std::ranges::any_of(m_transitions[left],
                                               [](const Edge* each) { return each->after != nullptr; }) ||
                           std::ranges::any_of(m_tree.children(left),
                                               [&](StateIndex child) { return !m_chart.isRegion(child); });
        return shows ? std::optional(left) : std::nullopt;
    }

    Json transitionNode(const Edge& edge) {
        constexpr std::size_t bytesPerTransition = 60;
        Json json = Json::Object();
        if (!m_conversion.spend(bytesPerTransition + (edge.guard ? edge.guard->text.size() : 0))) {
            return json;
        }
        if (edge.guard) {
            json.add("guard", isDirectCall(edge.guard->tree, Op::Query)
                                  ? directCall(edge.guard->tree)
                                  : named(m_config.guards, edge.guard, edge, &edge));
        }
        if (!edge.targets.empty()) {
            std::vector<StateIndex> targets = edge.targets;
            if (const std::optional<StateIndex> parallel = parallelToLeave(edge)) {
                targets.push_back(*parallel);
            }
            json.add("target", targetsOf(targets));
            const auto mayLieWithin = [&](StateIndex target) {
                return m_tree.isAtOrInside(target, edge.source) ||
                       (isHistory(m_chart.kindOf(target)) &&
                        m_tree.isInside(edge.source, m_tree.parent(target)));
            };
            if (m_chart.domainOf(edge, edge.targets) != edge.source &&
                std::ranges::all_of(targets, mayLieWithin)) {
                json.add("reenter", true);
            }
        }
        addUnlessEmpty(json, "actions", actionsOf(edge.action, edge, &edge));
        addUnlessEmpty(json, "description", descriptionOf(m_conversion.notesOn(edge)));
        return json;
    }

    std::vector<Descriptor> descriptorsFor(const Trigger& trigger) const {
        if (isTaskOutcome(trigger)) {
            return {};
        }
        if (trigger.kind == Trigger::Kind::Done) {
            return {{std::string(xstateDonePrefix) + m_config.stateIds[trigger.doneState], trigger}};
        }
        const bool isAny = trigger.kind == Trigger::Kind::Any;
        if (isAny && !m_spellsOutWildcards) {
            return {{"*", trigger}};
        }
        std::vector<Descriptor> descriptors;
        if (m_chart.openEvents) {
            descriptors.push_back({trigger.name + ".*", trigger});
        }
        for (auto name = m_eventNames.lower_bound(trigger.name);
             !m_chart.openEvents && name != m_eventNames.end() && name->starts_with(trigger.name); ++name) {
            if (isAny || coversEvent(trigger.name, *name)) {
                descriptors.push_back({*name, {Trigger::Kind::Named, *name}});
            }
        }
        if (m_hasDoneEvents && coversTrigger(trigger, {Trigger::Kind::Done})) {
            descriptors.push_back({std::string(xstateDonePrefix) + '*', {Trigger::Kind::Done}});
        }
        return descriptors;
    }

    /// XState tries the narrowest key first, so each key lists all the transitions that take its events.
    void addEventTransitions(Json& node, StateIndex state) {
        std::vector<Descriptor> descriptors;
        std::unordered_set<std::string> keys;
        for (const Edge* edge : m_transitions[state]) {
            for (const Trigger& trigger : edge->triggers) {
                std::ranges::copy_if(descriptorsFor(trigger), std::back_inserter(descriptors),
                                     [&](const Descriptor& each) { return keys.insert(each.key).second; });
            }
        }
        std::ranges::stable_sort(descriptors, {}, [](const Descriptor& each) {
            return std::pair(each.key.ends_with('*'), -std::ranges::count(each.key, '.'));
        });
        Json on;
        for (const Descriptor& descriptor : descriptors) {
            Json::Array list;
            for (const Edge* edge : m_transitions[state]) {
                if (listensTo(*edge, descriptor.events)) {
                    list.push_back(transitionNode(*edge));
                }
            }
            const bool isOwnDone = descriptor.events.doneState == state;
            (isOwnDone ? node : on).add(isOwnDone ? "onDone" : descriptor.key, oneOrList(std::move(list)));
        }
        addUnlessEmpty(node, "on", std::move(on));
    }

    Json outcomeTransitions(StateIndex state, const Trigger& outcome) {
        Json::Array list;
        bool isAlwaysTaken = false;
        for (const Edge* edge : m_transitions[state]) {
            if (listensTo(*edge, outcome)) {
                list.push_back(transitionNode(*edge));
                isAlwaysTaken = isAlwaysTaken || !edge->guard;
            }
        }
        if (outcome.kind == Trigger::Kind::Failed && !isAlwaysTaken) {
            // XState stops the machine for an error that nothing takes.
            list.emplace_back(Json::Object{{"meta", Json::Object{{"statewickSupport", true}}}});
        }
        return list.empty() ? Json() : oneOrList(std::move(list));
    }

    Json invocationOf(StateIndex state) {
        const SharedCode& task = m_chart.states[state].task;
        if (!task) {
            return {};
        }
        Json invocation =
            Json::Object{{"id", m_config.stateIds[state]}, {"src", m_chart.host[task->tree.index].name}};
        m_config.hostFunctions.insert(task->tree.index);
        if (isDirectCall(task->tree, Op::Command)) {
            addUnlessEmpty(invocation, "input", paramsOf(task->tree));
        } else if (m_file == XstateFile::WithCode) {
            m_config.statesWithInput.push_back(state);
        } else {
            m_conversion.lose(
                state,
                phrase("JSON holds no code, so the task {} has no input; the format xstate-js has the code",
                       quote(task->text)));
        }
        addUnlessEmpty(
            invocation, "onDone",
            outcomeTransitions(state, {Trigger::Kind::Done, std::string(ownDoneEventName), state}));
        addUnlessEmpty(invocation, "onError", outcomeTransitions(state, {Trigger::Kind::Failed, {}, state}));
        return invocation;
    }

    void addOtherTransitions(Json& node, StateIndex state) {
        Json::Array always;
        std::vector<std::pair<std::string, Json::Array>> timers;
        for (const Edge* edge : m_transitions[state]) {
            if (edge->isEventless()) {
                always.push_back(transitionNode(*edge));
            } else if (edge->after && !m_conversion.uses(edge->after, Op::InState)) {
                const std::optional<Value> fixed = constantValue(m_chart, edge->after->tree);
                const std::string delay = fixed ? std::to_string(std::max(0, fixed->asInt()))
                                                : named(m_config.delays, edge->after, *edge, nullptr).text();
                const auto same = std::ranges::find(timers, delay, &decltype(timers)::value_type::first);
                (same == timers.end() ? timers.emplace_back(delay, Json::Array()) : *same)
                    .second.push_back(transitionNode(*edge));
            }
        }
        Json after;
        for (auto& [delay, list] : timers) {
            after.add(delay, oneOrList(std::move(list)));
        }
        addUnlessEmpty(node, "after", std::move(after));
        addUnlessEmpty(node, "always", always.empty() ? Json() : oneOrList(std::move(always)));
    }

    /// The name, unless XState would read more into it, or JavaScript would put it out of order.
    std::string keyOf(StateIndex state, DistinctNames& siblings) const {
        const std::string& name = m_tree.name(state);
        const bool isNumber = name.find_first_not_of("0123456789") == std::string::npos;
        const bool isUnfit =
            name.starts_with('#') || name == "__proto__" || (isNumber && m_chart.isRegion(state));
        return isUnfit ? siblings.take(m_config.stateIds[state]) : name;
    }

    void addChildren(Json& node, StateIndex state) {
        const std::vector<StateIndex> children = writtenChildren(m_chart, state);
        DistinctNames siblings;
        for (const StateIndex child : children) {
            siblings.reserve(m_tree.name(child));
        }
        const StateIndex initial =
            children.empty() || m_chart.isParallel(state) ? noState : initialChild(m_chart, state);
        Json states;
        for (const StateIndex child : children) {
            const std::string key = keyOf(child, siblings);
            if (child == initial) {
                node.add("initial", key);
            }
            states.add(key, stateNode(child, key));
        }
        addUnlessEmpty(node, "states", std::move(states));
    }

    Json metaOf(StateIndex index, const std::string& key) const {
        const Definition::State& state = m_chart.states[index];
        Json meta;
        if (state.data) {
            meta.add("data", *state.data);
        }
        if (m_file == XstateFile::WithCode) {
            return meta;
        }
        Json own;
        if (index != rootState && key != m_tree.name(index)) {
            own.add("name", m_tree.name(index));
        }
        if (state.kind == StateKind::Choice) {
            own.add("kind", "choice");
        }
        if (state.task && !isDirectCall(state.task->tree, Op::Command)) {
            own.add("task", state.task->text);
        }
        addUnlessEmpty(meta, "statewickState", std::move(own));
        addUnlessEmpty(meta, "statewickChart", index == rootState ? Json(declarationsOf(m_chart)) : Json());
        return meta;
    }

    Json stateNode(StateIndex index, const std::string& key) {
        const Definition::State& state = m_chart.states[index];
        Json node = Json::Object{{"id", m_config.stateIds[index]}};
        if (isHistory(state.kind)) {
            node.add("type", "history");
            node.add("history", state.kind == StateKind::History ? "shallow" : "deep");
            node.add("target", targetsOf(state.initial));
        } else if (state.kind == StateKind::Parallel || state.kind == StateKind::Final) {
            node.add("type", wordFor(state.kind));
        }
        if (state.outcome == Outcome::Failure) {
            node.add("tags", Json::Array{"failure"});
        }
        Json context;
        for (const Definition::Field& variable :
             index == rootState ? std::span(m_chart.variables) : std::span<const Definition::Field>()) {
            context.add(variable.name, toJson(variable.initialValue()));
        }
        addUnlessEmpty(node, "context", std::move(context));
        addUnlessEmpty(node, "entry", actionsOf(state.entry, index));
        addUnlessEmpty(node, "exit", actionsOf(state.exit, index));
        addUnlessEmpty(node, "description", descriptionOf(m_conversion.notesOn(index)));
        addUnlessEmpty(node, "invoke", invocationOf(index));
        addEventTransitions(node, index);
        addOtherTransitions(node, index);
        addChildren(node, index);
        addUnlessEmpty(node, "meta", metaOf(index, key));
        return node;
    }

    const Definition& m_chart;
    const StateTree& m_tree;
    Conversion& m_conversion;
    XstateFile m_file;
    TransitionsBySource m_transitions;
    /// XState's `*` would take the events of its timers and actors too.
    bool m_spellsOutWildcards;
    bool m_hasDoneEvents;
    std::set<std::string> m_eventNames;
    XstateConfig m_config;
};

} // namespace

XstateConfig xstateConfigFor(const Definition& chart, Conversion& conversion, XstateFile file) {
    return XstateConfigBuilder(chart, conversion, file).build();
}

} // namespace statewick::foreign
