#pragma once

#include "core/runtime/game/hook_list.h"
#include "core/runtime/game/host_functions.h"
#include "core/runtime/machine/hot_path.h"
#include "core/runtime/machine/machine.h"
#include "core/runtime/recording/machine_recorder.h"

namespace statewick {

/// Loads an export from the bytes of its file, once for any number of machines.
Result<std::shared_ptr<const Program>> loadProgram(std::string_view exportBytes);

/// Moves every GameMachine of this chart or its variants to a newer export, and then points `program` at
/// that. It returns what they had to drop, as sentences. A failure changes nothing. No other thread may be
/// using a machine.
Result<Machine::Losses> reloadProgram(std::shared_ptr<const Program>& program, std::string_view exportBytes);

/// A Machine as a game wants it: host functions by name, hooks, subscribers, and time in seconds.
/// No callback may throw, or destroy the machine that calls it.
class alignas(cacheLine) GameMachine final : private Host {
public:
    /// What a hook is told. States are paths; the start, a jump and a restore have no source or target.
    struct Change {
        std::string state;
        std::string source;
        std::string target;
        /// The event most recently taken. A timer's name is empty.
        std::string event;
        std::vector<NamedValue> params;
    };

    /// Replaces the random generator. A draw that it does not give is left to the machine.
    struct Dice {
        std::function<std::optional<std::int32_t>(std::int32_t low, std::int32_t high)> random = {};
        std::function<std::optional<bool>(double probability)> chance = {};
    };

    using MessageHook = void(std::string_view event, const Value& recipient,
                             std::span<const NamedValue> params);

    /// Fails if host functions are missing. `self` is the agent's name, by default the chart's.
    static Result<std::unique_ptr<GameMachine>> create(std::shared_ptr<const Program> program,
                                                       const HostFunctions& functions = {},
                                                       std::optional<std::string> self = {});
    GameMachine(const GameMachine&) = delete;
    GameMachine& operator=(const GameMachine&) = delete;
    /// Tasks that are still running hear nothing. To cancel them, call reset() first.
    ~GameMachine() override;

    void seed(std::uint64_t seed);
    void setDice(Dice dice) { m_extras.edit().dice = std::move(dice); }
    /// Gives the player's language for the chart's text. Where it gives "", the text stays as it is.
    void setTranslator(std::function<std::string(std::string_view text)> translator) {
        m_extras.edit().translator = std::move(translator);
    }

    bool start(std::span<const NamedValue> setup = {});
    bool start(std::initializer_list<NamedValue> setup) { return start(std::span(setup)); }
    Reply send(std::string_view event, std::span<const NamedValue> params = {},
               const Value& sender = Value::nobody());
    Reply send(std::string_view event, std::initializer_list<NamedValue> params) {
        return send(event, std::span(params));
    }
    Reply step();
    void advance(std::int64_t milliseconds);
    /// Carries the fraction of a millisecond over to the next call.
    void advanceSeconds(double seconds);
    bool set(std::string_view variable, const Value& value);
    bool jump(std::string_view state);
    /// Cancels its tasks, and makes it as new. It keeps its host, hooks, dice and translator.
    bool reset();

    Result<std::string> save() const;
    Result<Machine::Losses> restore(std::string_view save);

    /// Keeps the recent past, in about this many lines at most. With 0 it stops.
    void record(int limit = MachineRecorder::usualLimit);
    /// That past as a scenario, or "" if none is kept.
    std::string recording() { return m_recorder ? m_recorder->text() : std::string(); }

    std::optional<Value> get(std::string_view variable) const;
    bool can(std::string_view event, std::span<const NamedValue> params = {}) const {
        return m_machine.can(event, params);
    }
    bool can(std::string_view event, std::initializer_list<NamedValue> params) const {
        return m_machine.can(event, params);
    }
    bool isActive(std::string_view state) const;
    std::vector<std::string> activeLeaves() const;
    Status status() const { return m_machine.status(); }
    std::int64_t now() const { return m_machine.now(); }
    /// Null if the chart lacks the state, or the state has no data.
    const Json* data(std::string_view state) const;
    const Machine& machine() const { return m_machine; }

    // "*" is any state. One that the chart lacks is a fault, and adds no hook.
    /// The hook vetoes the transition by returning false.
    HookId onLeave(std::string_view state, std::function<bool(const Change&)> hook);
    HookId onChange(std::string_view source, std::string_view target,
                    std::function<void(const Change&)> hook);
    HookId onEnter(std::string_view state, std::function<void(const Change&)> hook);
    /// Called at rest, after a call that did something. It may save the machine, or call it again.
    HookId subscribe(std::function<void(GameMachine&)> listener);
    /// Without a listener, faults are printed on standard error.
    HookId onFault(std::function<void(const Fault&)> listener);
    /// Without a listener, warnings are printed on standard error.
    HookId onWarning(std::function<void(const std::string&)> listener);
    HookId onLog(std::function<void(const Value&)> listener);
    /// Hears each `send … to` another agent, or to nobody.
    HookId onMessage(std::function<MessageHook> listener);
    void removeHook(HookId hook);

private:
    friend class MachineCensus;
    friend class EditorLink;
    friend class ChartReload;

    GameMachine(std::shared_ptr<const Program> program, std::vector<HostFunctions::Bound> functions,
                Value self);

    const Definition& definition() const { return m_machine.program().definition(); }
    void refuse(std::string message);
    void report(const Fault& fault);
    void noteCallback(MachineRecorder::Callback kind, int subject = 0) {
        if (m_recorder) {
            m_recorder->callback(kind, subject);
        }
    }
    /// noState if it has none. A name from before a reload counts too.
    StateIndex stateNamed(std::string_view reference) const;
    std::string_view presentNameOf(std::string_view variable) const;
    /// For a hook. If the state is gone, it is a number below noState, which no state matches.
    StateIndex placeOfState(const Definition& chart, const std::string& id);
    std::optional<StateIndex> findState(std::string_view reference);
    std::optional<StateIndex> findStateOrAny(std::string_view reference);
    template <class Signature>
    HookId addHook(HookList<Signature>& list, std::function<Signature> hook,
                   std::optional<StateIndex> state = noState, std::optional<StateIndex> target = noState);
    void updateHostHooks();
    void advanceAfresh(std::int64_t milliseconds);
    template <bool IsRecorded>
    STATEWICK_HOT_PATH STATEWICK_OUT_OF_LINE void playQuietFrame(std::int32_t length);
    void notifySubscribers() {
        if (m_hasChanged) {
            notifyOfChange();
        }
    }
    void notifyOfChange();
    Change describe(const StateChange& change) const;
    std::vector<NamedValue> withNames(int event, std::span<const Value> params) const;

    std::optional<Value> query(int function, std::span<const Value> arguments) override;
    std::optional<Value> peek(int function, std::span<const Value> arguments) override;
    void command(int function, std::span<const Value> arguments) override;
    void message(int event, const Value& recipient, std::span<const Value> params) override;
    void startTask(TaskId id, int function, std::span<const Value> arguments) override;
    void cancelTask(TaskId id, int function) override;
    std::string translate(std::string_view text) override;
    void warning(const std::string& message) override;
    void log(const Value& value) override;
    void fault(const Fault& fault) override;
    bool leaving(const StateChange& change) override;
    void changed(const StateChange& change) override;
    void entered(const StateChange& change) override;
    void progressed() override { m_hasChanged = true; }
    std::optional<Value> self() override { return m_self; }
    std::optional<std::int32_t> random(std::int32_t low, std::int32_t high) override;
    std::optional<bool> chance(double probability) override;

    /// What most machines do without.
    struct Extras {
        Dice dice;
        std::function<std::string(std::string_view)> translator;
        HookList<void(const std::string&)> warningHooks;
        std::map<TaskId, Task> tasks;
        HostFunctions spareFunctions;
        /// The link's answers by query, which take the place of the game's.
        std::map<std::string, Value> overrides;
        /// The ids of the states that hooks wait for, since a reload may bring them back.
        std::vector<std::string> goneStates;
    };

    /// The game, as a FramePlayer calls it.
    template <bool IsRecorded>
    struct DirectCalls;

    // What a quiet frame needs fills one line of the cache, up to the start of the machine's state.
    /// Whether the machine has done something that the subscribers have not heard of.
    bool m_hasChanged = false;
    bool m_isNotifying = false;
    std::uint32_t m_placeInCensus = 0;
    /// That of `m_functions`.
    const HostFunctions::Bound* m_firstFunction;
    std::unique_ptr<MachineRecorder> m_recorder;
    Machine m_machine;
    Value m_self;
    Lazy<Extras> m_extras;
    double m_carriedMilliseconds = 0;
    std::vector<HostFunctions::Bound> m_functions;
    HookId m_lastHook = 0;
    HookList<bool(const Change&)> m_leaveHooks;
    HookList<void(const Change&)> m_changeHooks;
    HookList<void(const Change&)> m_enterHooks;
    HookList<void(GameMachine&)> m_subscribers;
    HookList<void(const Fault&)> m_faultHooks;
    HookList<void(const Value&)> m_logHooks;
    HookList<MessageHook> m_messageHooks;
};

} // namespace statewick
