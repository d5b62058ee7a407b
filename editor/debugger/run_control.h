#pragma once

#include "core/debug/breakpoints.h"
#include "core/debug/enabled_set.h"
#include "core/debug/session.h"
#include "core/scenario/stand_in/stand_in.h"
#include "editor/debugger/watched_machine.h"

#include <QElapsedTimer>
#include <QTimer>

namespace statewick {

/// Runs a chart or a world in the editor, on the same step function as a game. It gives a session a wall
/// clock and signals, and keeps what the designer has set up from one run to the next.
class RunControl : public QObject {
    Q_OBJECT

public:
    /// What moves the run while the designer only watches.
    enum class Drive { Still, Playing, Autoplaying };

    RunControl();

    virtual bool isOfAWorld() const = 0;
    virtual void restart() = 0;
    void stop();
    bool isOn() const { return m_session != nullptr; }
    /// The machine that events go to: the chart's, or the selected agent's. Null if there is none.
    virtual const MachineView* focus() const = 0;

    /// Null unless the run follows a game. The game then gets the inputs, and moves the clock.
    WatchedMachine* watched() const { return m_watched; }
    /// Whether the run is on, and is the editor's to move.
    bool isOwn() const { return isOn() && !m_watched; }
    /// Whether nothing happens unless the designer does it.
    bool isStill() const;

    // Only while it is on.
    const Session& session() const { return *m_session; }
    /// The latest row in which the focus may have moved. Null if there is none.
    virtual const Journal::Entry* focusEntry() const { return m_session->currentEntry(); }
    /// Null if the run has none.
    virtual const StandIn* standInOfRun() const = 0;
    /// Empty while the run can go on.
    virtual QString ending() const = 0;
    /// The end of a cooldown and an `elapsed` that comes due count as timers.
    virtual std::optional<std::int64_t> timeToNextTimer() const = 0;
    /// What Step moves the clock by.
    virtual std::int64_t stepLength() const = 0;
    /// The clock at the end of the run, wherever the cursor is.
    std::int64_t endTime() const { return m_endTime; }
    /// Why it stopped by itself: a breakpoint, a fault or a failed expectation.
    QString notice() const;

    // Only while there is a focus.
    const EnabledSet& enabledSet() const { return m_enabledSet; }
    /// Empty if the transition would be taken.
    QString whyNot(const std::string& transition) const;
    /// What an event is sent with.
    std::vector<Value> paramsOf(int event) const;

    // These do nothing while it is off.
    /// Stops early at a breakpoint.
    void perform(std::span<const Input> inputs);
    void perform(const Input& input) { perform({&input, 1}); }
    void send(std::string_view event);
    void setParam(const std::string& event, const std::string& param, const Value& value);
    virtual void stub(const std::string& query, const Value& answer) { perform(Input::stub(query, answer)); }
    /// Gives the outcome of the state's task, if that is running.
    void finishTask(StateIndex state, bool succeeded);
    void waitForNextTimer();
    /// Does what would make a transition fire: sends its event, ends its task, or waits for its timer or a
    /// tick. Returns why it cannot fire, where the log will not say.
    QString triggerTransition(const std::string& transition);

    void seek(Moment moment);
    void stepBack();
    void stepForward();
    /// To the next breakpoint; or else to the end, and then on as it was going.
    void carryOn();

    /// The template of the agent in focus, as it was last seen. Empty for a chart that runs alone.
    virtual const std::string& templateName() const;
    /// Those of the focus's chart.
    const std::vector<Breakpoint>& breakpoints() const;
    bool hasBreakpoint(const Breakpoint& breakpoint) const;
    void toggleBreakpoint(const Breakpoint& breakpoint);
    const BreakpointsByTemplate& allBreakpoints() const { return m_breakpoints; }
    void setAllBreakpoints(BreakpointsByTemplate breakpoints);

    /// The expressions that the designer watches.
    const std::vector<std::string>& watches() const { return m_watches; }
    void setWatches(std::vector<std::string> watches);

    int seed() const { return m_seed; }
    /// Takes effect at the next start.
    void setSeed(int seed) { m_seed = seed; }

    Drive drive() const { return m_drive; }
    /// While it is driven, time follows the wall clock.
    void setDrive(Drive drive);
    void toggleDrive(Drive drive) { setDrive(m_drive == drive ? Drive::Still : drive); }
    void playOrPause();
    double speed() const { return m_speed; }
    void setSpeed(double speed) { m_speed = speed; }

signals:
    void started();
    void stopped();
    void changed();
    void breakpointsChanged();
    void watchesChanged();

protected:
    Session& sessionToChange() { return *m_session; }
    /// The run goes on being driven, if it was.
    void beginSession(std::unique_ptr<Session> session);
    /// Takes over a run that was played elsewhere, and shows it at its cursor. `atItsEnd` is called first.
    void adoptSession(std::unique_ptr<Session> adopted, const QString& remark,
                      const std::function<void()>& atItsEnd);
    void setWatched(WatchedMachine* watched) { m_watched = watched; }
    void setEndTime(std::int64_t time) { m_endTime = time; }
    void setNotice(const QString& notice) { m_notice = notice; }
    /// Returns whether the run may go on by itself.
    bool apply(const Input& input);
    void halt();
    void publish();

    /// With the agent that it is for, if it needs one.
    virtual Input addressed(Input input) const { return input; }
    virtual std::int64_t timeToFocusTick() const = 0;
    /// Hands the breakpoints to the session, if there is one.
    virtual void applyBreakpoints() = 0;
    /// Moves the run on by about the milliseconds that it is behind, and returns what is left of them.
    virtual double catchUp(double owed) = 0;
    /// Before any widget hears that the session has changed, or gone.
    virtual void followSession() {}

private:
    /// Says so in the banner, if the cursor is where a scenario has failed.
    void noticeFailure();
    void playFrame();
    void passToGame(const Input& input);

    std::unique_ptr<Session> m_session;
    WatchedMachine* m_watched = nullptr;
    EnabledSet m_enabledSet;
    std::int64_t m_endTime = 0;
    QString m_notice;

    /// By event and param.
    std::map<std::pair<std::string, std::string>, Value> m_params;
    int m_seed = 0;
    BreakpointsByTemplate m_breakpoints;
    std::vector<std::string> m_watches;

    Drive m_drive = Drive::Still;
    Drive m_driveBeforePause = Drive::Still;
    QTimer m_frames;
    QElapsedTimer m_sinceLastFrame;
    double m_speed = 1;
    /// The milliseconds that the run's clock is behind.
    double m_owed = 0;
};

} // namespace statewick
