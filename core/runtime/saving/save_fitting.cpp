#include "core/runtime/saving/save_fitting.h"

#include "core/base/bounds.h"
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/runtime/saving/save_matcher.h"

#include <algorithm>
#include <map>
#include <set>

namespace statewick {
namespace {

using StateSet = std::set<StateIndex>;

class SaveFitter {
public:
    SaveFitter(const SavedMachine& saved, const Program& program)
        : m_saved(saved), m_program(program), m_definition(program.definition()),
          m_tree(m_definition.tree), m_fitted{MachineState(program)}, m_state(m_fitted.state),
          m_matcher(saved, program) {}

    FittedSave fit(bool timesEveryState) {
        m_state.now = m_saved.time;
        m_state.random.setState(m_saved.random);
        std::ranges::for_each(m_saved.variables, [this](const auto& variable) { fitVariable(variable); });
        if (m_saved.status != Status::NotStarted) {
            fitActiveStates();
            std::ranges::for_each(m_saved.history, [this](const auto& memory) { fitHistory(memory); });
            std::ranges::for_each(m_saved.stacks, [this](const auto& record) { fitRecord(record); });
            fitWaiting(m_saved.queue, false);
            fitWaiting(m_saved.timers, true);
            std::ranges::for_each(m_saved.cooldowns, [this](const auto& cooldown) { fitCooldown(cooldown); });
            fitClocks(timesEveryState);
            findRestarts();
        }
        return std::move(m_fitted);
    }

private:
    void lose(std::string sentence) { m_fitted.losses.push_back(std::move(sentence)); }

    StateIndex stateOf(const std::string& id) const { return m_matcher.state(id); }
    bool isActive(StateIndex state) const { return state != noState && m_state.bits.test(state); }

    /// As the save knew it.
    std::string nameOf(const std::string& id) const {
        const auto found = m_saved.paths.find(id);
        return quote(id.empty() ? m_saved.chartName : found == m_saved.paths.end() ? id : found->second);
    }

    void fitVariable(const SavedMachine::Field& saved) {
        const int index = m_matcher.variable(saved);
        if (index < 0) {
            return lose(
                phrase("the variable {} is gone; it was {}", quote(saved.name), toLiteral(saved.value)));
        }
        const Definition::Field& variable = m_definition.variables[index];
        if (!saved.value.as(variable.type)) {
            return lose(phrase("the variable {} is now {}, so it starts afresh; it was {}",
                               quote(variable.name), withArticle(variable.type), toLiteral(saved.value)));
        }
        const std::optional<Value> value = m_matcher.value(saved, variable);
        m_state.values[index] = value ? variable.clamped(*value) : variable.initialValue();
        if (!value || !variable.isInRange(*value)) {
            lose(phrase("the variable {} cannot be {} any more, so it is {}", quote(variable.name),
                        toLiteral(value.value_or(saved.value)), toLiteral(m_state.values[index])));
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
        const StateSet remembered = admitAll(memory.states, owner, refused);
        if (facts.isResumable) {
            fitPaused(memory, {owner, 0}, remembered);
        }
        for (const StateIndex state : remembered) {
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
        const StateSet remembered = admitAll(record.states, hasRoom ? owner : noState, refused);
        for (const StateIndex state : remembered) {
            if (!innermost.empty() && m_tree.isInside(state, innermost.back())) {
                innermost.pop_back();
            }
            innermost.push_back(state);
        }
        if (!innermost.empty()) {
            stacks.push(owner, innermost);
            if (m_program.features().resumingPops) {
                fitPaused(record, {owner, stacks.depth(owner)}, remembered);
            }
        }
    }

    /// Nothing if it is gone, if its source is not active, or if the save has listed it already. An `every`
    /// may also wait in the queue, any number of times.
    std::optional<Event> claimTimer(const SavedMachine::Waiting& waiting, bool isQueued) {
        const StateIndex source = stateOf(waiting.source);
        const int transition = isActive(source) ? m_matcher.timer(source, waiting.transition) : -1;
        if (transition < 0 || !((isQueued && m_definition.transitions[transition].repeats) ||
                                m_knownTimers.insert(transition).second)) {
            return std::nullopt;
        }
        return Event{Event::Kind::Timer, transition};
    }

    std::optional<Event> outcomeOf(const SavedMachine::Waiting& waiting) const {
        const StateIndex state = stateOf(waiting.task);
        if (!isActive(state) || !m_definition.states[state].task) {
            return std::nullopt;
        }
        return Event{waiting.hasFailed ? Event::Kind::TaskFailed : Event::Kind::TaskDone, state};
    }

    std::optional<Event> eventOf(const SavedMachine::Waiting& waiting, std::vector<Value>& params) {
        const int event = m_matcher.event(waiting);
        if (event < 0) {
            params.emplace_back(waiting.event);
            const bool isOpen =
                m_definition.openEvents && !waiting.recipient && !isBuiltInEvent(waiting.event);
            return isOpen ? std::optional(Event{Event::Kind::Undeclared}) : std::nullopt;
        }
        const std::vector<Definition::Field>& declared = m_definition.events[event].params;
        for (const Definition::Field& param : declared) {
            params.push_back(param.value.value_or(
                m_definition.params[m_program.paramAt(event, params.size())].initialValue()));
        }
        std::set<int> filled;
        for (const SavedMachine::Field& saved : waiting.params) {
            const int position = m_matcher.param(event, saved);
            const std::optional<Value> value =
                position < 0 ? std::nullopt : m_matcher.value(saved, declared[position]);
            if (value && filled.insert(position).second) {
                params[position] = *value;
            } else {
                lose(phrase("the waiting event {} has lost its param {}", quote(waiting.event),
                            quote(saved.name)));
            }
        }
        return Event{Event::Kind::Declared, event};
    }

    void fitWaiting(const std::vector<SavedMachine::Waiting>& entries, bool areTimers) {
        for (const SavedMachine::Waiting& waiting : entries) {
            const bool isAfter = !waiting.transition.empty();
            const bool isOutcome = !waiting.task.empty();
            std::vector<Value> params;
            const std::optional<Event> event = isAfter     ? claimTimer(waiting, !areTimers)
                                               : isOutcome ? outcomeOf(waiting)
                                                           : eventOf(waiting, params);
            if (!event || m_state.status != Status::Running ||
                (areTimers ? isOutcome : waiting.recipient.has_value())) {
                lose(isAfter     ? phrase("a timer of {} was dropped", nameOf(waiting.source))
                     : isOutcome ? phrase("the outcome of the task of {} was dropped", nameOf(waiting.task))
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

    void fitCooldown(const SavedMachine::Countdown& saved) {
        const int ration = m_matcher.ration(saved.transition);
        if (ration >= 0 && m_definition.transitions[ration].once) {
            m_state.editOngoing().turnOff(ration, Ongoing::Cooldown::never);
        } else if (ration < 0 || !saved.millisecondsLeft) {
            lose(saved.millisecondsLeft
                     ? phrase("a cooldown was dropped")
                     : phrase("a transition that was taken once is gone, or can now be taken again"));
        } else if (*saved.millisecondsLeft > 0 && m_state.status == Status::Running) {
            m_state.editOngoing().turnOff(ration, m_state.now + *saved.millisecondsLeft);
        }
    }

    /// The clock of a state that the save did not time starts now.
    void fitClocks(bool timesEveryState) {
        m_state.bits.forEach(rootState + 1, m_tree.size(), [&](StateIndex state) {
            if (timesEveryState || m_definition.states[state].isTimed) {
                m_state.editOngoing().startClock(state, m_state.now);
            }
        });
        for (const SavedMachine::StateTime& clock : m_saved.clocks) {
            if (m_state.ongoing().clockOf(stateOf(clock.state))) {
                m_state.editOngoing().startClock(stateOf(clock.state), m_state.now - clock.elapsed);
            }
        }
    }

    /// Keeps the paused time of the states that are still around or inside `remembered`.
    void fitPaused(const SavedMachine::Memory& memory, PausedTime::Keeper keeper,
                   const StateSet& remembered) {
        std::map<StateIndex, const SavedMachine::StateTime*> times;
        for (const SavedMachine::StateTime& time : memory.paused) {
            const StateIndex state = stateOf(time.state);
            if (state > rootState &&
                (remembered.contains(state) || m_tree.isAtOrInside(keeper.owner, state))) {
                times.emplace(state, &time);
            }
        }
        for (const auto& [state, time] : times) {
            m_state.editOngoing().keep({keeper, state, -1, time->elapsed});
            for (const SavedMachine::Countdown& timer : time->timers) {
                if (const int transition = m_matcher.timer(state, timer.transition); transition >= 0) {
                    m_state.editOngoing().keep(
                        {keeper, state, transition, timer.millisecondsLeft.value_or(PausedTime::spent)});
                } else if (timer.millisecondsLeft) {
                    lose(phrase("a timer of {} was dropped", nameOf(time->state)));
                }
            }
        }
    }

    void findRestarts() {
        std::ranges::for_each(m_saved.spentTimers, [this](const auto& spent) { claimTimer(spent, false); });
        StateSet finished;
        for (const std::string& id : m_saved.finishedTasks) {
            finished.insert(stateOf(id));
        }
        m_state.bits.forEach(rootState, m_tree.size(), [&](StateIndex state) {
            std::ranges::copy_if(m_program.facts(state).timers, std::back_inserter(m_fitted.restarts.timers),
                                 [this](int transition) { return !m_knownTimers.contains(transition); });
            if (m_definition.states[state].task && !finished.contains(state)) {
                m_fitted.restarts.tasks.push_back(state);
            }
        });
    }

    const SavedMachine& m_saved;
    const Program& m_program;
    const Definition& m_definition;
    const StateTree& m_tree;
    FittedSave m_fitted;
    MachineState& m_state;
    SaveMatcher m_matcher;
    StateSet m_historyOwners;
    std::set<int> m_knownTimers;
};

} // namespace

FittedSave fitSave(const SavedMachine& saved, const Program& program, bool timesEveryState) {
    return SaveFitter(saved, program).fit(timesEveryState);
}

} // namespace statewick
