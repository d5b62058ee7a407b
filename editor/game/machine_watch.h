#pragma once

#include "core/link/followed_run.h"
#include "editor/debugger/watched_machine.h"

namespace statewick {

class Simulator;

/// Ties one machine of a game to the simulator of its chart. Both must outlive it.
class MachineWatch : public WatchedMachine {
public:
    /// With `seeksHit`, the run is shown at the breakpoint that the machine has just hit.
    MachineWatch(LinkedGame& game, int machine, Simulator& simulator, bool seeksHit);
    MachineWatch(const MachineWatch&) = delete;
    MachineWatch& operator=(const MachineWatch&) = delete;
    ~MachineWatch() override;

    LinkedGame& game() const { return m_game; }
    int number() const { return m_number; }
    Simulator& simulator() const { return m_simulator; }

    bool isAtABreakpoint() const;

    void take(std::string_view lines, bool isWhole);
    /// Shows what was taken since the last time. Returns false once the simulator has turned to another run.
    bool show();
    /// The run stays in the simulator.
    void end(const QString& remark);

    QString title() const override { return m_title; }
    bool perform(const Input& input) override { return m_game.perform(input); }
    bool canPause() const override { return m_game.canPause(); }
    bool isPaused() const override { return m_game.isPaused(); }
    void setPaused(bool isPaused) override { m_game.setPaused(isPaused); }
    const std::map<std::string, Value>& overrides() const override { return m_overrides; }
    void setOverride(const std::string& query, const std::optional<Value>& answer) override;

private:
    bool isFollowed() const;

    LinkedGame& m_game;
    int m_number;
    Simulator& m_simulator;
    bool m_seeksHit;
    QString m_title;
    FollowedRun m_run;
    std::optional<FollowedRun::Update> m_unshown;
    bool m_hasBegun = false;
    bool m_wasPaused = false;
    std::map<std::string, Value> m_overrides;
};

/// "wolf #3"
QString titleOfMachine(const LinkedMachine& machine, int number);

} // namespace statewick
