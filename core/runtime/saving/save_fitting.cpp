#include "core/runtime/saving/save_fitting.h"

#include "core/base/bounds.h"
#include "core/base/phrase.h"
#include "core/base/text.h"

#include <algorithm>
#include <set>

namespace statewick {
namespace {

using StateSet = std::set<StateIndex>;

class SaveFitter {
public:
    SaveFitter(const SavedMachine& saved, const Program& program)
        : m_saved(saved), m_program(program), m_definition(program.definition()),
          m_tree(m_definition.tree), m_fitted{MachineState(program)}, m_state(m_fitted.state) {
        for (StateIndex state = rootState + 1; state < m_tree.size(); ++state) {
            m_states.emplace(m_definition.states[state].id, state);
        }
    }

    FittedSave fit() {
        m_state.now = m_saved.time;
        m_state.random.setState(m_saved.random);
        std::ranges::for_each(m_saved.variables, [this](const auto& variable) { fitVariable(variable); });
        if (m_saved.status != Status::NotStarted) {
            fitActiveStates();
            std::ranges::for_each(m_saved.history, [this](const auto& memory) { fitHistory(memory); });
            std::ranges::for_each(m_saved.stacks, [this](const auto& record) { fitRecord(record); });
            fitWaiting(m_saved.queue, false);
            fitWaiting(m_saved.timers, true);
            findNewTimers();
        }
        return std::move(m_fitted);
    }

private:
    void lose(std::string sentence) { m_fitted.losses.push_back(std::move(sentence)); }

    StateIndex stateOf(const std::string& id) const {
        const auto found = m_states.find(id);
        return id.empty() ? rootState : found == m_states.end() ? noState : found->second;
    }

    /// As the save knew it.
    std::string nameOf(const std::string& id) const {
        const auto found = m_saved.paths.find(id);
        return quote(id.empty() ? m_saved.chartName : found == m_saved.paths.end() ? id : found->second);
    }

    int variableOf(const SavedMachine::Field& saved) const {
        const std::vector<Definition::Field>& variables = m_definition.variables;
        const int namesake = m_program.findVariable(saved.name);
        if (saved.id.empty() || (namesake >= 0 && variables[namesake].id == saved.id)) {
            return namesake;
        }
        const auto found = std::ranges::find(variables, saved.id, &Definition::Field::id);
        return found == variables.end() ? -1 : static_cast<int>(found - variables.begin());
    }

    void fitVariable(const SavedMachine::Field& saved) {
        const int index = variableOf(saved);
        if (index < 0) {
            return lose(
                phrase("the variable {} is gone; it was {}", quote(saved.name), toLiteral(saved.value)));
        }
        const Definition::Field& variable = m_definition.variables[index];
        const std::optional<Value> value = saved.value.as(variable.type);
        if (!value) {
            return lose(phrase("the variable {} is now {}, so it starts afresh; it was {}",
                               quote(variable.name), withArticle(variable.type), toLiteral(saved.value)));
        }
        m_state.values[index] = variable.clamped(*value);
        if ((variable.min || variable.max) && m_state.values[index] != *value) {
            lose(phrase("the variable {} cannot be {} any more, so it is {}", quote(variable.name),
                        toLiteral(*value), toLiteral(m_state.values[index])));
        }
    }

    /// Adds a state and its ancestors below `owner`, unless it cannot be active together with the others.
    bool admit(StateIndex state, StateIndex owner, StateSet& together) const {
        if (state == noState || !m_tree.isInside(state, owner) || isHistory(m_definition.kindOf(state))) {
            return false;
        }
        std::vector<StateIndex> chain;
        for (; state != owner && !together.contains(state); state = m_tree.parent(state)) {
            chain.push_back(state);
        }
        const auto inside = together.upper_bound(state);
        const bool hasOtherChild = inside != together.end() && m_tree.isInside(*inside, state);
        if (!chain.empty() && hasOtherChild && !m_definition.isParallel(state)) {
            return false;
        }
        together.insert(chain.begin(), chain.end());
        return true;
    }

    /// The last comes first, so that a state that was moved wins over its old parent.
    template <class Refused>
    StateSet admitAll(const std::vector<std::string>& ids, StateIndex owner, Refused refused) const {
        StateSet together;
        for (std::size_t position = ids.size(); position-- > 0;) {
            if (owner == noState || !admit(stateOf(ids[position]), owner, together)) {
                refused(ids[position]);
            }
        }
        return together;
    }

    void fitActiveStates() {
        m_state.status = Status::Running;
        m_state.bits.set(rootState);
        const auto refused = [this](const std::string& id) {
            lose(stateOf(id) == noState
                     ? phrase("the active state {} is gone", nameOf(id))
                     : phrase("the state {} cannot be active with the others any more", nameOf(id)));
        };
        for (const StateIndex state : admitAll(m_saved.active, rootState, refused)) {
            m_state.bits.set(state);
            if (m_definition.kindOf(state) == StateKind::Final && m_tree.parent(state) == rootState) {
                const bool succeeded = m_definition.states[state].outcome == Outcome::Success;
                m_state.status = succeeded ? Status::Success : Status::Failure;
            }
        }
    }

    void fitHistory(const SavedMachine::Memory& memory) {
        const StateIndex owner = stateOf(memory.owner);
        if (owner == noState || m_program.facts(owner).historyBit == 0 ||
            !m_historyOwners.insert(owner).second) {
            return lose(
                phrase("what the history of {} remembered has no place any more", nameOf(memory.owner)));
        }
        const Program::StateFacts& facts = m_program.facts(owner);
        const auto refused = [&](const std::string& id) {
            lose(phrase("the history of {} cannot go back to {} any more", nameOf(memory.owner), nameOf(id)));
        };
        for (const StateIndex state : admitAll(memory.states, owner, refused)) {
            if (facts.hasDeepHistory || m_tree.parent(state) == owner) {
                m_state.bits.set(state + facts.historyBit - owner);
            }
        }
    }

    void fitRecord(const SavedMachine::Memory& record) {
        StateStacks& stacks = m_state.pending.edit().stacks;
        const StateIndex owner = stateOf(record.owner);
        const bool hasRoom = owner != noState && (owner == rootState || m_definition.isRegion(owner)) &&
                             m_state.bits.test(owner) && stacks.depth(owner) < bounds::stackRecords;
        const auto refused = [&](const std::string& id) {
            lose(phrase("the push-down stack cannot go back to {} any more", nameOf(id)));
        };
        std::vector<StateIndex> innermost;
        for (const StateIndex state : admitAll(record.states, hasRoom ? owner : noState, refused)) {
            if (!innermost.empty() && m_tree.isInside(state, innermost.back())) {
                innermost.pop_back();
            }
            innermost.push_back(state);
        }
        if (!innermost.empty()) {
            stacks.push(owner, innermost);
        }
    }

    /// Nothing if it is gone, if its source is not active, or if the save has listed it already.
    std::optional<Event> claimTimer(const SavedMachine::Waiting& waiting) {
        const StateIndex source = stateOf(waiting.source);
        if (source == noState || !m_state.bits.test(source)) {
            return std::nullopt;
        }
        for (const int transition : m_program.facts(source).timers) {
            if (m_definition.transitions[transition].id == waiting.transition &&
                m_knownTimers.insert(transition).second) {
                return Event{Event::Kind::Timer, transition};
            }
        }
        return std::nullopt;
    }

    std::optional<Event> eventOf(const SavedMachine::Waiting& waiting, std::vector<Value>& params) {
        const int event = m_program.findEvent(waiting.event);
        if (event < 0) {
            params.emplace_back(waiting.event);
            const bool isOpen =
                m_definition.openEvents && !waiting.recipient && !isBuiltInEvent(waiting.event);
            return isOpen ? std::optional(Event{Event::Kind::Undeclared}) : std::nullopt;
        }
        std::vector<SavedMachine::Field> unused = waiting.params;
        for (const Definition::Field& param : m_definition.events[event].params) {
            const auto saved = std::ranges::find(unused, param.name, &SavedMachine::Field::name);
            const std::optional<Value> value =
                saved == unused.end() ? std::nullopt : saved->value.as(param.type);
            params.push_back(value.value_or(param.value.value_or(Value::zero(param.type))));
            if (value) {
                unused.erase(saved);
            }
        }
        for (const SavedMachine::Field& param : unused) {
            lose(phrase("the waiting event {} has lost its param {}", quote(waiting.event),
                        quote(param.name)));
        }
        return Event{Event::Kind::Declared, event};
    }

    void fitWaiting(const std::vector<SavedMachine::Waiting>& entries, bool areTimers) {
        for (const SavedMachine::Waiting& waiting : entries) {
            const bool isAfter = !waiting.transition.empty();
            std::vector<Value> params;
            const std::optional<Event> event = isAfter ? claimTimer(waiting) : eventOf(waiting, params);
            if (!event || m_state.status != Status::Running || (waiting.recipient && !areTimers)) {
                lose(isAfter ? phrase("a timer of {} was dropped", nameOf(waiting.source))
                             : phrase("the waiting event {} was dropped", quote(waiting.event)));
                continue;
            }
            Envelope envelope{*event, waiting.sender, waiting.label.empty() ? Value() : Value(waiting.label),
                              waiting.recipient.value_or(Value())};
            if (areTimers) {
                envelope.due = m_state.now + waiting.millisecondsLeft;
                m_state.pending.edit().timers.insertByDue(std::move(envelope), params);
            } else {
                m_state.pending.edit().queue.append(std::move(envelope), params);
            }
        }
    }

    void findNewTimers() {
        std::ranges::for_each(m_saved.spentTimers, [this](const auto& spent) { claimTimer(spent); });
        m_state.bits.forEach(rootState, m_tree.size(), [this](StateIndex state) {
            std::ranges::copy_if(m_program.facts(state).timers, std::back_inserter(m_fitted.newTimers),
                                 [this](int transition) { return !m_knownTimers.contains(transition); });
        });
    }

    const SavedMachine& m_saved;
    const Program& m_program;
    const Definition& m_definition;
    const StateTree& m_tree;
    FittedSave m_fitted;
    MachineState& m_state;
    std::unordered_map<std::string_view, StateIndex> m_states;
    StateSet m_historyOwners;
    std::set<int> m_knownTimers;
};

} // namespace

FittedSave fitSave(const SavedMachine& saved, const Program& program) {
    return SaveFitter(saved, program).fit();
}

} // namespace statewick
