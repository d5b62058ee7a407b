#pragma once

#include "core/scenario/log_row.h"
#include "core/scenario/refusal_observer.h"

#include <functional>
#include <map>

namespace statewick::inline analysis {

/// Turns what a machine does into rows of the event log.
class LogRecorder : public RefusalObserver {
public:
    using Sink = std::function<void(LogRow)>;

    LogRecorder(const Machine& machine, Sink sink) : RefusalObserver(machine), m_sink(std::move(sink)) {}

    /// A row for something that is not an event, such as a variable set by hand.
    void beginTitledRow(std::string title);
    /// As beginTitledRow(), for a jump, a restore or an edit, whose row says which states are active
    /// afterwards.
    void beginRowWithStates(std::string title);
    /// Adds a detail to the row in progress, if there is one.
    void note(LogRow::Detail detail);
    // What the machine tells its host.
    void noteCommand(int function, std::span<const Value> arguments);
    void noteMessage(int event, const Value& recipient, std::span<const Value> params);
    void noteLog(const Value& value);
    void noteFault(const Fault& fault);
    /// Hands over the row in progress, unless it is a tick in which nothing happened.
    void finish();

    void eventTaken(Event event, std::span<const Value> params, bool wasRaised) override;
    void transitionTaken(int transition) override;
    void stateExited(StateIndex state) override;
    void actionBegun(int transition) override;
    void stateEntered(StateIndex state) override;
    void variableChanged(int variable, const Value& before, const Value& after) override;
    void dropped(const std::string& sentence) override;
    bool wantsPause() override;
    bool wantsPauseAfterEvent() override;

private:
    bool wantsReason(int transition, bool isVeto) const override;
    void refused(int transition, const Reason& reason, bool isVeto) override;
    void findCandidates(Event event, std::span<const Value> params);
    std::string listenersOf(Event event, std::span<const Value> params);
    std::string outcome() const;

    Sink m_sink;
    std::optional<LogRow> m_row;
    /// Absent for a row that is not about the machine's states.
    std::optional<Event> m_event;
    /// Whether a transition was taken for the event itself.
    bool m_wasAccepted = false;
    /// The transitions that listen to the event, and have been neither refused nor taken.
    std::vector<int> m_candidates;
    std::vector<std::string> m_reasons;
    std::size_t m_omitted = 0;

    /// The text of describeListeners() by declared event, since each takes a pass over the whole chart.
    std::map<int, std::string> m_listeners;
    std::shared_ptr<const Program> m_listenersProgram;
};

} // namespace statewick::inline analysis
