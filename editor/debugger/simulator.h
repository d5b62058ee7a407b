#pragma once

#include "core/debug/autoplayer.h"
#include "core/debug/debug_session.h"
#include "core/debug/prospects.h"

#include <QElapsedTimer>
#include <QTimer>

namespace statewick {

/// Runs a chart in the editor, on the same step function as a game. It gives a debug session a wall clock and
/// signals, and keeps what the designer has set up from one run to the next.
class Simulator : public QObject {
    Q_OBJECT

public:
    /// What moves the machine while the designer only watches.
    enum class Drive { Still, Playing, Autoplaying };

    Simulator();

    /// The stubs and the seed of earlier runs carry over.
    void start(std::shared_ptr<const Program> program);
    /// Shows a run that was made elsewhere, at its cursor.
    void adopt(std::unique_ptr<DebugSession> session);
    void restart();
    void stop();
    bool isOn() const { return m_session != nullptr; }

    // Only while it is on.
    const DebugSession& session() const { return *m_session; }
    const Simulation& simulation() const { return m_session->simulation(); }
    const Prospects& prospects() const { return m_prospects; }
    /// The clock at the end of the run, wherever the cursor is.
    std::int64_t endTime() const { return m_endTime; }
    /// Why it stopped by itself: a breakpoint, a fault or a failed expectation.
    QString notice() const;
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
    void stub(const std::string& query, const Value& answer);
    void waitForNextTimer();
    /// Does what would make a transition fire: sends its event, or waits for its timer or a tick.
    /// Returns why it cannot fire, where the log will not say.
    QString provoke(const std::string& transition);
    void setProgram(std::shared_ptr<const Program> program);

    void seek(Moment moment);
    void stepBack();
    void stepForward();
    /// To the next breakpoint; or else to the end, and then on as it was going.
    void carryOn();

    const std::vector<Breakpoint>& breakpoints() const { return m_breakpoints; }
    bool hasBreakpoint(const Breakpoint& breakpoint) const;
    void toggleBreakpoint(const Breakpoint& breakpoint);

    int seed() const { return m_seed; }
    /// Takes effect at the next start.
    void setSeed(int seed) { m_seed = seed; }

    Drive drive() const { return m_drive; }
    /// While it is driven, time follows the wall clock, and a stepped chart takes one event a frame.
    void setDrive(Drive drive);
    void toggleDrive(Drive drive) { setDrive(m_drive == drive ? Drive::Still : drive); }
    double speed() const { return m_speed; }
    void setSpeed(double speed) { m_speed = speed; }

signals:
    void started();
    void stopped();
    void changed();
    void breakpointsChanged();

private:
    void beginSession(std::unique_ptr<DebugSession> session);
    /// Returns whether the run may go on by itself.
    bool apply(const Input& input);
    void halt();
    void playFrame();
    void publish();

    std::unique_ptr<DebugSession> m_session;
    Prospects m_prospects;
    std::int64_t m_endTime = 0;
    QString m_notice;

    std::map<std::string, Value> m_answers;
    /// By event and param.
    std::map<std::pair<std::string, std::string>, Value> m_params;
    std::vector<Breakpoint> m_breakpoints;
    int m_seed = 0;

    Drive m_drive = Drive::Still;
    Drive m_driveBeforePause = Drive::Still;
    Autoplayer m_autoplayer{0};
    QTimer m_frames;
    QElapsedTimer m_sinceLastFrame;
    double m_speed = 1;
    /// The milliseconds that the machine's clock is behind.
    double m_owed = 0;
};

} // namespace statewick
