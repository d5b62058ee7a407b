#include "core/runtime/saving/save_capture.h"

#include <algorithm>
#include <set>

namespace statewick {
namespace {

class SaveCapturer {
public:
    SaveCapturer(const Program& program, const MachineState& state)
        : m_program(program), m_definition(program.definition()), m_state(state) {}

    SavedMachine capture() {
        m_saved.chartId = m_definition.id;
        m_saved.chartName = m_definition.name;
        m_saved.status = m_state.status;
        m_saved.time = m_state.now;
        m_saved.random = m_state.random.state();
        m_saved.active = idsInside(rootState, 0);
        for (std::size_t index = 0; index < m_definition.variables.size(); ++index) {
            m_saved.variables.push_back(fieldOf(m_definition.variables[index], m_state.values[index]));
        }
        captureHistoryAndStacks();
        m_saved.queue = waitingIn(m_state.pending.read().queue);
        m_saved.timers = waitingIn(m_state.pending.read().timers);
        captureSpentTimers();
        captureOngoing();
        return std::move(m_saved);
    }

private:
    std::string idOf(StateIndex state) {
        if (state == rootState) {
            return {};
        }
        m_saved.paths[m_definition.states[state].id] = m_definition.tree.path(state);
        return m_definition.states[state].id;
    }

    SavedMachine::Field fieldOf(const Definition::Field& field, const Value& value) const {
        SavedMachine::Field saved{field.id, field.name, value};
        if (field.enumeration >= 0) {
            const auto& values = m_definition.enums[field.enumeration].values;
            const auto found = std::ranges::find(values, value.text(), &Definition::Enumeration::Item::name);
            saved.valueId = found == values.end() ? std::string() : found->id;
        }
        return saved;
    }

    std::vector<SavedMachine::StateTime> pausedBy(PausedTime::Keeper keeper) {
        std::vector<SavedMachine::StateTime> times;
        for (const PausedTime& entry : m_state.ongoing().paused) {
            if (entry.keeper == keeper && entry.transition < 0) {
                times.push_back(
                    {idOf(entry.state), m_definition.states[entry.state].isTimed ? entry.milliseconds : 0});
            } else if (entry.keeper == keeper) {
                const bool isSpent = entry.milliseconds == PausedTime::spent;
                times.back().timers.push_back({m_definition.transitions[entry.transition].id,
                                               isSpent ? std::nullopt : std::optional(entry.milliseconds)});
            }
        }
        return times;
    }

    void captureOngoing() {
        const Ongoing& ongoing = m_state.ongoing();
        for (const Ongoing::Cooldown& cooldown : ongoing.cooldowns) {
            const bool isForGood = cooldown.until == Ongoing::Cooldown::never;
            m_saved.cooldowns.push_back(
                {m_definition.transitions[cooldown.transition].id,
                 isForGood ? std::nullopt : std::optional(cooldown.until - m_state.now)});
        }
        m_state.bits.forEach(rootState + 1, m_definition.tree.size(), [&](StateIndex state) {
            if (m_definition.states[state].isTimed) {
                m_saved.clocks.push_back({idOf(state), m_state.elapsed(state)});
            }
            if (m_definition.states[state].task &&
                std::ranges::count(ongoing.tasks, state, &Ongoing::Task::state) == 0) {
                m_saved.finishedTasks.push_back(idOf(state));
            }
        });
    }

    /// Of the states whose bit, `shift` places on, is set.
    std::vector<std::string> idsInside(StateIndex owner, int shift) {
        std::vector<std::string> ids;
        m_state.bits.forEach(owner + 1 + shift, m_definition.tree.end(owner) + shift,
                             [&](int bit) { ids.push_back(idOf(bit - shift)); });
        return ids;
    }

    void captureHistoryAndStacks() {
        for (StateIndex owner = rootState; owner < m_definition.tree.size(); ++owner) {
            const int historyBit = m_program.facts(owner).historyBit;
            std::vector<std::string> ids =
                historyBit == 0 ? std::vector<std::string>() : idsInside(owner, historyBit - owner);
            if (!ids.empty()) {
                m_saved.history.push_back({idOf(owner), std::move(ids), pausedBy({owner, 0})});
            }
        }
        PausedTime::Keeper keeper{noState};
        m_state.pending.read().stacks.forEach([&](const StateStacks::Record& record) {
            keeper = {record.owner, keeper.owner == record.owner ? keeper.record + 1 : 1};
            SavedMachine::Memory memory{idOf(record.owner), {}, pausedBy(keeper)};
            for (const StateIndex leaf : record.leaves) {
                memory.states.push_back(idOf(leaf));
            }
            m_saved.stacks.push_back(std::move(memory));
        });
    }

    SavedMachine::Waiting timerOf(int index) {
        const Definition::Transition& transition = m_definition.transitions[index];
        return {.transition = transition.id, .source = idOf(transition.source)};
    }

    SavedMachine::Waiting eventOf(Event event, std::span<const Value> params) {
        if (event.isTaskOutcome()) {
            return {.task = idOf(event.index), .hasFailed = event.kind == Event::Kind::TaskFailed};
        }
        SavedMachine::Waiting waiting{.event = std::string(m_program.nameOf(event, params).text())};
        if (event.kind == Event::Kind::Declared) {
            waiting.eventId = m_definition.events[event.index].id;
            for (const Definition::Field& param : m_definition.events[event.index].params) {
                waiting.params.push_back(fieldOf(param, params[waiting.params.size()]));
            }
        }
        return waiting;
    }

    std::vector<SavedMachine::Waiting> waitingIn(const EventList& list) {
        std::vector<SavedMachine::Waiting> all;
        for (std::size_t position = 0; position < list.size(); ++position) {
            const Envelope& envelope = list[position];
            if (envelope.event.kind == Event::Kind::Timer) {
                m_waitingTimers.insert(envelope.event.index);
                all.push_back(timerOf(envelope.event.index));
            } else {
                all.push_back(eventOf(envelope.event, list.params(position)));
            }
            all.back().sender = envelope.sender;
            all.back().label = envelope.label.text();
            all.back().recipient = envelope.isForAnother() ? std::optional(envelope.recipient) : std::nullopt;
            all.back().millisecondsLeft = std::max<std::int64_t>(envelope.due - m_state.now, 0);
        }
        return all;
    }

    void captureSpentTimers() {
        m_state.bits.forEach(rootState, m_definition.tree.size(), [this](StateIndex state) {
            for (const int transition : m_program.facts(state).timers) {
                if (!m_waitingTimers.contains(transition)) {
                    m_saved.spentTimers.push_back(timerOf(transition));
                }
            }
        });
    }

    const Program& m_program;
    const Definition& m_definition;
    const MachineState& m_state;
    SavedMachine m_saved;
    std::set<int> m_waitingTimers;
};

} // namespace

SavedMachine captureSave(const Program& program, const MachineState& state) {
    return SaveCapturer(program, state).capture();
}

} // namespace statewick
