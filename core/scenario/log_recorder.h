#pragma once

#include "core/scenario/input.h"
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

    /// Whether the row of an event says which other agent sent it. A world's log has that apart.
    bool notesSenders = false;
    /// The machine's own name, unless that is its chart's.
    std::optional<Value> ownName;

    /// A row for something that is not an event, such as a variable set by hand.
    void beginTitledRow(std::string title);
    /// As beginTitledRow(), for a jump, a restore or an edit, whose row says which states are active
    /// afterwards.
    void beginRowWithStates(std::string title);
    /// A row for a Finish or a Fail input that means no running task.
    void noteIdleTask(const Input& input, const std::string& why);
    /// Adds a detail to the row in progress, if there is one.
    void note(LogRow::Detail detail);
    // What the machine tells its host.
    void noteCommand(int function, std::span<const Value> arguments);
    void noteTaskStart(int function, std::span<const Value> arguments);
    void noteTaskCancelled(std::string_view task);
    void noteMessage(int event, const Value& recipient, std::span<const Value> params);
    void noteLog(const Value& value);
    void noteFault(const Fault& fault);
    /// The tasks of these states only go on from before an edit, so their next start is not noted.
    void passOverStartsOf(std::vector<StateIndex> states) { m_carriedTasks = std::move(states); }

    /// Hands over the row in progress, unless it is a tick or an alarm in which nothing happened.
    void finish();

    void eventTaken(Event event, std::span<const Value> params, bool wasRaised) override;
    void foundWeightless(int transition, std::int32_t weight) override;
    void weightsDrawn(std::span<const std::pair<int, std::int32_t>> weights, std::int32_t drawn) override;
    void transitionTaken(int transition) override;
    void cooldownBegun(int transition, std::int64_t until) override;
    void cooldownEnded(int transition) override { m_endedCooldowns.push_back(transition); }
    void stateResumed(std::span<const PausedTime> paused) override;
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
    std::string titleOfAlarm() const;
    void noteEndedCooldowns();
    /// Whether the row is of something that a transition may accept or ignore.
    bool isAboutAnEvent() const;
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
    /// They end between two rows, and the next one says so.
    std::vector<int> m_endedCooldowns;
    /// What the state that is entered next has kept of its time, if it resumes.
    std::optional<std::string> m_resumedTime;
    std::vector<StateIndex> m_carriedTasks;

    /// The text of describeListeners() by declared event, since each takes a pass over the whole chart.
    std::map<int, std::string> m_listeners;
    std::shared_ptr<const Program> m_listenersProgram;
};

} // namespace statewick::inline analysis
