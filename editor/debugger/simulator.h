#pragma once

#include "core/scenario/simulation.h"
#include "editor/debugger/log_model.h"

#include <QElapsedTimer>
#include <QTimer>

namespace statewick {

/// Runs a chart in the editor, on the same step function as a game.
class Simulator : public QObject {
    Q_OBJECT

public:
    Simulator();

    /// The stubs and the seed of earlier runs carry over.
    void start(std::shared_ptr<const Program> program);
    void restart() { start(m_program); }
    void stop();

    bool isOn() const { return m_simulation != nullptr; }
    /// Only while it is on.
    Simulation& simulation() const { return *m_simulation; }
    LogModel& log() { return m_log; }
    /// Those of the latest call that took any.
    const std::vector<int>& takenTransitions() const { return m_taken; }
    /// Those that could fire, as of the latest changed().
    const std::vector<const Definition::Transition*>& liveTransitions() const { return m_live; }
    /// Grows whenever takenTransitions() is replaced.
    std::uint64_t takenSerial() const { return m_takenSerial; }

    void send(std::string_view event, std::span<const NamedValue> params);
    void step();
    void wait(std::int64_t milliseconds);
    void waitForNextTimer();
    void setVariable(std::string_view name, const Value& value);
    void stub(int function, const Value& answer);

    int seed() const { return m_seed; }
    /// Takes effect at the next start.
    void setSeed(int seed) { m_seed = seed; }

    bool isPlaying() const { return m_frames.isActive(); }
    /// While playing, time follows the wall clock, and a stepped chart takes one event a frame.
    void setPlaying(bool playing);
    double speed() const { return m_speed; }
    void setSpeed(double speed) { m_speed = speed; }

signals:
    void started();
    void stopped();
    void changed();

private:
    void playFrame();
    void publish();

    std::shared_ptr<const Program> m_program;
    std::unique_ptr<Simulation> m_simulation;
    std::map<std::string, Value> m_answers;
    int m_seed = 0;

    LogModel m_log;
    std::vector<LogRow> m_newRows;
    std::vector<int> m_taken;
    std::vector<const Definition::Transition*> m_live;
    std::uint64_t m_takenSerial = 0;

    QTimer m_frames;
    QElapsedTimer m_sinceLastFrame;
    double m_speed = 1;
    /// The fraction of a millisecond that the last frame left over.
    double m_carry = 0;
};

} // namespace statewick
