#include "core/export/foreign/stand_ins.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/compile/graph.h"
#include "core/export/foreign/chart_facts.h"
#include "core/export/foreign/conditions.h"
#include "core/export/foreign/portable_text.h"
#include "core/export/foreign/running_elsewhere.h"
#include "core/export/foreign/self_contained.h"
#include "core/expr/lexer.h"

#include <algorithm>
#include <set>
#include <unordered_map>
#include <utility>

namespace statewick::foreign {
namespace {

class StandIns {
public:
    StandIns(Definition& chart, Conversion& conversion)
        : m_chart(chart), m_conversion(conversion), m_names(declaredNamesOf(chart)),
          m_hasTimers(hasTimers(chart)) {
        for (const Definition::Event& event : chart.events) {
            m_eventNames.reserve(event.name.substr(0, event.name.find('.')));
        }
        for (const Edge& edge : chart.transitions) {
            for (const Definition::Trigger& trigger : edge.triggers) {
                m_eventNames.reserve(trigger.name.substr(0, trigger.name.find('.')));
            }
        }
    }

    void replaceRations() {
        // The sources of a multi-from have one id, and share their ration.
        std::unordered_map<std::string, Ration> rations;
        std::vector<Edge> endings;
        for (Edge& edge : m_chart.transitions) {
            if (edge.isRationed() && !edge.pop) {
                const auto [entry, isNew] = rations.try_emplace(edge.id);
                if (isNew) {
                    entry->second = rationOf(edge, endings);
                }
                edge.guard = conditions::allOf({entry->second.isOn, edge.guard});
                edge.action = inTurn(entry->second.turnOff, edge.action);
                edge.once = false;
                edge.cooldown = nullptr;
            }
        }
        m_chart.transitions.insert(m_chart.transitions.end(), endings.begin(), endings.end());
        hideEventsFromWildcards();
    }

    void replaceRepeats() {
        std::set<std::pair<StateIndex, std::int32_t>> earlierTimers;
        for (Edge& edge : std::exchange(m_chart.transitions, {})) {
            const std::optional<Value> delay =
                edge.after ? constantValue(m_chart, edge.after->tree) : std::nullopt;
            if (delay && !edge.repeats) {
                earlierTimers.emplace(edge.source, delay->asInt());
            } else if (delay && earlierTimers.contains({edge.source, delay->asInt()})) {
                m_conversion.lose(edge, phrase("it comes before the state's 'after' of the same length"));
            }
            if (edge.repeats) {
                addRepeating(std::move(edge));
            } else {
                m_chart.transitions.push_back(std::move(edge));
            }
        }
        hideEventsFromWildcards();
    }

private:
    using Edge = Definition::Transition;

    struct Ration {
        SharedCode isOn;
        SharedCode turnOff;
    };

    static SharedCode codeOf(std::string text, Node tree) {
        return std::make_shared<const Code>(Code{std::move(text), std::move(tree)});
    }

    static SharedCode inTurn(const SharedCode& first, const SharedCode& second) {
        if (!first || !second) {
            return first ? first : second;
        }
        return codeOf(fmt::format("{}; {}", first->text, second->text),
                      {Op::Block, Type::Bool, 0, {first->tree, second->tree}});
    }

    std::string nameFor(const Edge& edge, std::string_view ending) const {
        return portableIdentifier(
            fmt::format("{}_{}", edge.source == rootState ? "Any" : m_chart.tree.name(edge.source), ending));
    }

    std::int32_t addEvent(const Edge& edge, std::string_view ending) {
        m_chart.events.push_back({.name = m_eventNames.take(nameFor(edge, ending)), .isPrivate = true});
        m_addedEvents.push_back(conditions::isEvent(m_chart.events.back().name));
        return static_cast<std::int32_t>(m_chart.events.size()) - 1;
    }

    SharedCode setting(std::int32_t flag, bool value) const {
        return codeOf(fmt::format("{} = {}", m_chart.variables[flag].name, value),
                      {Op::Assign, Type::Bool, flag, {Node::of(value)}});
    }

    SharedCode sending(std::int32_t event, const Code& delay, bool isLabelled) const {
        const std::string& name = m_chart.events[event].name;
        return codeOf(fmt::format("send {} after {}{}", spellEventName(name),
                                  delay.tree.args.empty() ? delay.text : '(' + delay.text + ')',
                                  isLabelled ? " as " + spellEventName(name) : ""),
                      {Op::Send, Type::Bool, event, {delay.tree, Node()}, isLabelled ? name : std::string()});
    }

    bool isAlwaysPositive(const Code& delay) const {
        const std::vector<Value> values = constantValues(m_chart, delay.tree);
        return !values.empty() &&
               std::ranges::all_of(values, [](const Value& value) { return value.asInt() > 0; });
    }

    Ration rationOf(const Edge& edge, std::vector<Edge>& endings) {
        const auto flag = static_cast<std::int32_t>(m_chart.variables.size());
        m_chart.variables.push_back(
            {m_names.take(nameFor(edge, edge.once ? "once" : "cooling")), Type::Bool});
        Ration ration{
            conditions::negation(codeOf(m_chart.variables.back().name, {Op::Variable, Type::Bool, flag})),
            setting(flag, true)};
        if (edge.once) {
            return ration;
        }
        listCooldownDifferences(edge);
        const std::int32_t event = addEvent(edge, "cooled");
        ration.turnOff = inTurn(ration.turnOff, sending(event, *edge.cooldown, false));
        Edge& ending = endings.emplace_back();
        ending.id = edge.id;
        ending.wildcard = true;
        ending.triggers = {{Definition::Trigger::Kind::Named, m_chart.events[event].name}};
        ending.action = setting(flag, false);
        return ration;
    }

    void listCooldownDifferences(const Edge& edge) {
        if (!isAlwaysPositive(*edge.cooldown)) {
            m_conversion.lose(
                edge,
                phrase("its cooldown is worked out after the exits, and turns it off even if that gives 0"));
        }
        if (m_chart.pacing == Pacing::Stepped) {
            m_conversion.lose(edge, phrase("the end of its cooldown is an event, which waits in the queue"));
        }
        if (m_hasTimers) {
            m_conversion.addCaveat(edge, phrase("the end of its cooldown is an event, which takes its turn "
                                                "among timers that are due at the same instant"));
        }
    }

    void addRepeating(Edge edge) {
        const std::int32_t event = addEvent(edge, "every");
        const std::string& name = m_chart.events[event].name;
        const bool stays = edge.targets.empty() || m_chart.domainOf(edge, edge.targets) == edge.source;
        if (stays && !edge.targets.empty() && !isAlwaysPositive(*edge.after)) {
            m_conversion.lose(edge, phrase("its next delay is worked out after the exits"));
        }
        const SharedCode start = sending(event, *std::exchange(edge.after, nullptr), true);
        Definition::State& source = m_chart.states[edge.source];
        source.entry = inTurn(source.entry, start);
        if (edge.source != rootState) {
            source.exit = inTurn(
                source.exit, codeOf("cancel " + spellEventName(name), {.op = Op::Cancel, .literal = name}));
        }
        edge.repeats = false;
        edge.triggers = {{Definition::Trigger::Kind::Named, name}};
        edge.action = stays ? inTurn(start, edge.action) : edge.action;
        m_chart.transitions.push_back(edge);
        if (edge.guard) {
            // It starts again even when the guard fails.
            edge.guard = nullptr;
            edge.targets.clear();
            edge.internal = false;
            edge.action = start;
            m_chart.transitions.push_back(std::move(edge));
        }
    }

    void hideEventsFromWildcards() {
        const SharedCode isOfChart = conditions::negation(conditions::anyOf(m_addedEvents));
        for (Edge& edge : m_chart.transitions) {
            if (isOfChart && listensTo(edge, {Definition::Trigger::Kind::Any}) &&
                m_conversion.spend(isOfChart->text.size())) {
                edge.guard = conditions::allOf({isOfChart, edge.guard});
            }
        }
    }

    Definition& m_chart;
    Conversion& m_conversion;
    DistinctNames m_names;
    DistinctNames m_eventNames;
    bool m_hasTimers;
    /// For each, the condition that it is the current one.
    std::vector<SharedCode> m_addedEvents;
};

} // namespace

void replaceRations(Definition& chart, Conversion& conversion) {
    StandIns(chart, conversion).replaceRations();
}

void replaceRepeats(Definition& chart, Conversion& conversion) {
    StandIns(chart, conversion).replaceRepeats();
}

} // namespace statewick::foreign
