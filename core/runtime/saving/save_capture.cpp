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
            const Definition::Field& variable = m_definition.variables[index];
            m_saved.variables.push_back({variable.id, variable.name, m_state.values[index]});
        }
        captureHistoryAndStacks();
        m_saved.queue = waitingIn(m_state.pending.read().queue);
        m_saved.timers = waitingIn(m_state.pending.read().timers);
        captureSpentTimers();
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
                m_saved.history.push_back({idOf(owner), std::move(ids)});
            }
        }
        m_state.pending.read().stacks.forEach([this](const StateStacks::Record& record) {
            SavedMachine::Memory memory{idOf(record.owner), {}};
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

    SavedMachine::Waiting eventOf(Event event, std::span<const Value> params) const {
        SavedMachine::Waiting waiting{.event = std::string(m_program.nameOf(event, params).text())};
        if (event.kind == Event::Kind::Declared) {
            for (const Definition::Field& param : m_definition.events[event.index].params) {
                waiting.params.push_back({{}, param.name, params[waiting.params.size()]});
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
