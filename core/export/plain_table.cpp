#include "core/export/plain_table.h"

#include "core/base/bounds.h"
#include "core/base/phrase.h"
#include "core/compile/graph.h"
#include "core/export/table_limits.h"
#include "core/export/table_names.h"
#include "core/expr/mentions.h"

#include <algorithm>
#include <map>
#include <set>

namespace statewick::inline exports {
namespace {

/// A wildcard's interrupts come first, then a state's own, then its other transitions, then the fallbacks.
int rankOf(const Definition::Transition* transition) {
    if (transition->source == rootState) {
        return transition->first ? 0 : 3;
    }
    return transition->first ? 1 : 2;
}

/// A table has no enums, so `Mood.calm` is the string that it is to every runtime.
Json::Object withEnumsAsStrings(Json::Object legend, CodeKind kind) {
    for (Json::Member& member : legend) {
        std::string code = member.value.text();
        const std::vector<Mention> mentions = findMentions(code, kind);
        // Each value is mentioned right after its enum.
        for (std::size_t place = mentions.size(); place-- > 1;) {
            if (mentions[place].kind == Mention::Kind::EnumValue) {
                code = Span{mentions[place - 1].span.begin, mentions[place].span.end}.replacedIn(
                    code, toLiteral(mentions[place].name));
            }
        }
        member.value = code;
    }
    return legend;
}

class Tabulator {
public:
    explicit Tabulator(const Definition& definition)
        : m_definition(definition), m_names(definition), m_table{definition} {
        for (const Definition::Event& event : definition.events) {
            m_events.insert(event.name);
        }
        for (const Definition::Transition& transition : definition.transitions) {
            for (const Definition::Trigger& trigger : transition.triggers) {
                if (definition.openEvents && !trigger.name.empty()) {
                    m_events.insert(trigger.name);
                }
            }
        }
    }

    Result<PlainTable, std::vector<UnsupportedFeature>> tabulate() {
        m_table.initial = m_definition.states[rootState].initial.front();
        m_table.initialAction = m_names.ofAction({m_definition.states[m_table.initial].entry});
        std::vector<const Definition::Transition*> ranked;
        for (const Definition::Transition& transition : m_definition.transitions) {
            ranked.push_back(&transition);
        }
        std::ranges::stable_sort(ranked, {}, rankOf);
        for (const Definition::Transition* transition : ranked) {
            add(*transition);
            if (m_cells > bounds::transitions) {
                return std::vector<UnsupportedFeature>{
                    {m_definition.name, phrase("a plain table cannot say more than 1,000,000 transitions")}};
            }
        }
        m_table.guards = withEnumsAsStrings(std::move(m_names.guards), CodeKind::Expression);
        m_table.actions = withEnumsAsStrings(std::move(m_names.actions), CodeKind::Block);
        return std::move(m_table);
    }

private:
    /// `attack` also takes `attack.heavy`, which a table must spell out.
    std::set<std::string> eventsOf(const Definition::Transition& transition) const {
        std::set<std::string> taken;
        for (const Definition::Trigger& trigger : transition.triggers) {
            const bool takesAny = trigger.kind == Definition::Trigger::Kind::Any;
            for (auto event = m_events.lower_bound(trigger.name);
                 event != m_events.end() && event->starts_with(trigger.name); ++event) {
                if (takesAny || coversEvent(trigger.name, *event)) {
                    taken.insert(*event);
                }
            }
        }
        return taken;
    }

    bool canLeave(const Definition::Transition& transition, StateIndex state) const {
        return m_definition.kindOf(state) != StateKind::Final && !isOffIn(m_definition, transition, state);
    }

    void add(const Definition::Transition& transition) {
        if (transition.id != m_lastId) {
            m_lastId = transition.id;
            m_openRows.clear();
        }
        const std::set<std::string> events = eventsOf(transition);
        const StateIndex target = transition.targets.empty() ? noState : transition.targets.front();
        const StateIndex end = m_definition.tree.end(transition.source);
        for (StateIndex source = std::max(transition.source, rootState + 1);
             source < end && m_cells <= bounds::transitions; ++source) {
            if (!canLeave(transition, source)) {
                continue;
            }
            const std::string guard = m_names.ofGuard(transition.guard);
            const std::string action =
                target == noState ? m_names.ofAction({transition.action})
                                  : m_names.ofAction({m_definition.states[source].exit, transition.action,
                                                      m_definition.states[target].entry});
            for (const std::string& event : events) {
                const auto [row, isNew] =
                    m_openRows.try_emplace({event, target, guard, action}, m_table.rows.size());
                if (isNew) {
                    m_table.rows.push_back({event, {}, target, guard, action});
                }
                m_table.rows[row->second].from.push_back(source);
            }
            m_cells += std::ssize(events);
        }
    }

    const Definition& m_definition;
    TableNames m_names;
    PlainTable m_table;
    std::set<std::string> m_events;
    /// The sources of one multi-from or wildcard share a row wherever they do the same.
    std::string m_lastId;
    std::map<std::tuple<std::string, StateIndex, std::string, std::string>, std::size_t> m_openRows;
    std::int64_t m_cells = 0;
};

} // namespace

Result<PlainTable, std::vector<UnsupportedFeature>> tabulate(const Definition& definition) {
    if (std::vector<UnsupportedFeature> refusals = unsupportedByTables(definition); !refusals.empty()) {
        return refusals;
    }
    return Tabulator(definition).tabulate();
}

} // namespace statewick::inline exports
