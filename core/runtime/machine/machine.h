#pragma once

#include "core/base/result.h"
#include "core/runtime/machine/host.h"
#include "core/runtime/machine/machine_state.h"
#include "core/runtime/machine/observer.h"

#include <functional>

namespace statewick {

struct SavedMachine;

/// A setup value, or a param of an event.
struct NamedValue {
    std::string_view name;
    Value value;
};

/// What became of an event.
enum class Reply : std::uint8_t {
    Accepted, ///< a transition was taken for it
    Refused,  ///< none was, or the input was wrong, or the machine has finished
    Queued,   ///< it waits: the pacing is stepped, the machine is paused, or the call came from a callback
};

/// One running instance of a program: a small value that can be copied to save or to branch a run.
/// Wrong input is reported to the host as a fault, and changes nothing.
class Machine {
public:
    explicit Machine(std::shared_ptr<const Program> program, Host* host = nullptr);

    // Neither is owned, and a copy of the machine keeps them.
    void setHost(Host* host) { m_host = host; }
    void setObserver(Observer* observer) {
        m_observer = observer;
        endQuiet();
    }

    void seed(std::uint64_t seed) { m_state.random = Random(seed); }

    /// Returns whether it started.
    bool start(std::span<const NamedValue> setup = {});
    bool start(std::initializer_list<NamedValue> setup) { return start(std::span(setup)); }

    /// Refuses as start() would, and does nothing else.
    bool mayStartWith(std::span<const NamedValue> setup);

    Reply send(std::string_view event, std::span<const NamedValue> params = {},
               const Value& sender = Value::nobody());
    Reply send(std::string_view event, std::initializer_list<NamedValue> params) {
        return send(event, std::span(params));
    }
    /// The fast form: an index from Program::findEvent(), and every param in its declared order and type.
    Reply send(int event, std::span<const Value> params = {}, const Value& sender = Value::nobody());

    /// Whether the event would be accepted if it were handled now. It asks the host's queries and nothing
    /// else of it, changes nothing, and uses up no random number. Wrong input is a no, and no fault.
    bool can(std::string_view event, std::span<const NamedValue> params = {}) const;
    bool can(std::string_view event, std::initializer_list<NamedValue> params) const {
        return can(event, std::span(params));
    }
    /// The transitions that an event would take now, without taking them.
    std::vector<int> preview(Event event, std::span<const Value> params, Host* host,
                             Observer* observer = nullptr) const;

    /// Under stepped pacing, handles one entry of the queue.
    Reply step();
    void advance(std::int64_t milliseconds);
    /// The same without looking for a quiet frame, for a caller that has.
    void advanceBySteps(std::int64_t milliseconds);
    /// Has the next advance find out afresh whether it is quiet. Every call that matters to that does this.
    void endQuiet() { m_state.progress.quietFor = 0; }
    /// Advances for a caller that decides when many machines tick. It ticks once at the end if `tickLength`
    /// is given, and otherwise never. It is refused inside a callback.
    void advanceOnSharedClock(std::int64_t milliseconds, std::optional<std::int32_t> tickLength);
    /// Advances no further than the next instant at which something is due, and pauses before that is
    /// handled. So what is sent before resume() comes first. With a `frame`, it ticks only at its multiples.
    void arriveAfter(std::int64_t milliseconds, std::int32_t frame);
    /// Writes a variable, and takes no transition. Returns whether it exists and the value suits it.
    bool set(std::string_view variable, const Value& value);

    /// Gives the outcome of a task that Host::startTask() began. One that is no longer running is ignored.
    Reply finishTask(TaskId task, bool succeeded);
    /// Cancels its tasks and makes it as new, with the same host and observer. It is refused inside a
    /// callback.
    bool reset();

    /// Makes one of timers() due now, leaving the clock where it is.
    Reply fireTimer(std::size_t position);

    /// Goes to a state as a forced transition would, even after finishing. Returns whether it did.
    bool jumpTo(StateIndex state);

    /// What a restore could not keep, as sentences.
    using Losses = std::vector<std::string>;
    /// JSON that every runtime reads. It fails inside a callback, and while the machine is paused.
    Result<std::string> save() const;
    /// Takes a save of any version of this chart, matching by id. A failure changes nothing.
    /// No block runs, except the `entry` of a state that has to stand in for one that is gone.
    Result<Losses> restore(std::string_view save);
    /// The two halves of save() and restore(), for a caller that keeps something of its own in the save.
    Result<SavedMachine> capture() const;
    Result<Losses> restore(const SavedMachine& saved);
    /// Why restore() would fail, if it would.
    std::optional<Error> objectionTo(const SavedMachine& saved) const;
    /// As if `older`, which runs another version of the chart, were saved and restored here.
    Result<Losses> takeOverFrom(const Machine& older);
    /// As restore(), but the save's tasks are taken to be running already, so none is started or cancelled.
    Result<Losses> standAt(const SavedMachine& saved);
    /// Moves a machine at rest to another version of its chart, and adds to `losses`. A task goes on if its
    /// state still names it in the same words. The host hears nothing, and calls are queued, until the
    /// returned function is called.
    [[nodiscard]] std::function<void()> beginReload(std::shared_ptr<const Program> newer, Losses& losses);

    /// Whether the observer, or arriveAfter(), has stopped it within a call. Until resume(), calls are
    /// queued.
    bool isPaused() const { return m_state.progress.isPaused; }
    void resume();
    /// Whether this is asked from inside a callback.
    bool isInCall() const { return m_state.progress.isInCall; }

    const Program& program() const { return *m_program; }
    const std::shared_ptr<const Program>& sharedProgram() const { return m_program; }
    const MachineState& state() const { return m_state; }
    Host* host() const { return m_host; }
    Status status() const { return m_state.status; }
    std::int64_t now() const { return m_state.now; }
    bool isActive(StateIndex state) const { return m_state.bits.test(state); }
    /// Names the state by its full path, or by an ending that fits only one.
    bool isActive(std::string_view reference) const;
    /// The active states that have no children, in document order.
    std::vector<StateIndex> activeLeaves() const;
    std::span<const Value> variables() const;
    /// The event most recently taken. currentParams() may have stale values after that event's own.
    Event currentEvent() const { return m_state.event; }
    std::span<const Value> currentParams() const {
        return std::span(m_state.values).subspan(variables().size());
    }
    std::optional<Value> get(std::string_view variable) const;
    /// SCXML's internal queue, which is empty unless paused or in a call. queue() is the external one.
    const EventList& raised() const { return m_state.pending.read().raised; }
    const EventList& queue() const { return m_state.pending.read().queue; }
    const EventList& timers() const { return m_state.pending.read().timers; }
    const StateStacks& stacks() const { return m_state.pending.read().stacks; }
    const Ongoing& ongoing() const { return m_state.ongoing(); }
    /// When a cooldown next ends or an `elapsed` comes due, or Ongoing::Cooldown::never.
    std::int64_t nextAlarm() const;

    /// Computes an expression without changing the machine or its random numbers. `host` answers its queries.
    Result<Value> evaluate(const Node& expression, Host* host) const;
    /// The same without a copy of the machine. A draw that `host` does not supply uses up a random number.
    Result<Value> evaluateInPlace(const Node& expression, Host* host);

private:
    friend class FramePlayer;

    /// Has a step() or an advance() wait until the call in progress is done.
    void defer(Pending::Call call);
    bool mustQueueCalls() const { return m_state.progress.isInCall || m_state.progress.isPaused; }
    /// A copy of all that evaluating or selecting reads, so that the original stays untouched.
    MachineState copyForDryRun() const;
    Result<Losses> takeOver(const SavedMachine& saved);
    /// Cancels the running tasks, and puts `state` in place of its own.
    void replaceState(MachineState state);
    /// Calls the host so that what it does in answer is queued, as from any other callback.
    template <class Tell>
    void tellHost(Tell tell);
    void warn(const std::optional<std::string>& message);
    bool hasListenerForWarnings() const { return m_host && m_host->hearsWarnings(); }
    /// Reports wrong input to the host. Always returns false.
    bool refuse(std::string message);
    bool mayAdvance(std::int64_t milliseconds);
    bool mayTakeEvent(std::string_view name, int event);
    void explainRefusal(int event);
    void explainRefusedAdvance(std::int64_t milliseconds);
    std::optional<std::pair<int, Value>> checkWrite(std::string_view variable, const Value& value);
    Reply post(Event event, std::span<const Value> params, const Value& sender);
    Reply deliver(Event event, std::span<const Value> params, const Value& sender);
    Reply postRestricted(int event, std::span<const Value> params, const Value& sender);
    Reply enqueue(Event event, std::span<const Value> params, const Value& sender);
    /// Has `begin` give a Scheduler its first task, and then runs it until the machine is at rest or paused.
    template <class Begin>
    void call(Begin begin);
    template <class Begin>
    Reply callForReply(Begin begin);

    MachineState m_state;
    std::shared_ptr<const Program> m_program;
    Host* m_host;
    Observer* m_observer = nullptr;
};

} // namespace statewick
