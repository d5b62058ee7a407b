#pragma once

#include "core/debug/autoplayer.h"
#include "core/debug/debug_session.h"
#include "core/link/followed_run.h"
#include "editor/debugger/run_control.h"

namespace statewick {

/// Runs one chart. While it plays, a stepped chart takes one event a frame.
class Simulator : public RunControl {
    Q_OBJECT

public:
    /// Starts a new run. The seed, the variant and the answers to queries carry over from earlier runs.
    void start(std::shared_ptr<const Program> program);
    /// Takes over a run that was played elsewhere, such as a scenario. `remark` goes in the banner.
    void adopt(std::unique_ptr<DebugSession> adopted, const QString& remark = {});
    void setProgram(std::shared_ptr<const Program> program);
    /// Starts the run again in this variant. "" is the chart itself.
    void chooseVariant(const std::string& name);

    /// Starts the run again with this in the game's place. Null is none.
    void chooseStandIn(std::shared_ptr<const StandInPlan> plan);
    /// For the next start. It must be the chosen one, with another version of its chart.
    void updateStandIn(std::shared_ptr<const StandInPlan> plan) { m_standIn = std::move(plan); }
    const std::shared_ptr<const StandInPlan>& standIn() const { return m_standIn; }

    /// Shows more of what a game's machine has done, or with an update that is afresh, begins to. Returns
    /// whether that hit a breakpoint.
    bool follow(WatchedMachine& machine, const FollowedRun& run, const FollowedRun::Update& update,
                Session::StopAt stop);
    /// The run stays where it is, and is the editor's own from now on. `remark` goes in the banner.
    void stopFollowing(const QString& remark = {});
    /// For when the game has paused or gone on, which the run itself does not show.
    void refresh() { publish(); }

    // Only while it is on.
    const DebugSession& session() const { return static_cast<const DebugSession&>(RunControl::session()); }
    const Simulation& simulation() const { return session().simulation(); }

    bool isOfAWorld() const override { return false; }
    void restart() override;
    const MachineView* focus() const override { return isOn() ? &simulation() : nullptr; }
    const StandIn* standInOfRun() const override { return simulation().standIn(); }
    QString ending() const override;
    std::optional<std::int64_t> timeToNextTimer() const override;
    std::int64_t stepLength() const override;
    void stub(const std::string& query, const Value& answer) override;

signals:
    /// A run of its own is about to begin.
    void starting();
    /// The run has stopped following a game, and goes on.
    void released();

private:
    DebugSession& chartSession() { return static_cast<DebugSession&>(sessionToChange()); }
    void begin(std::unique_ptr<DebugSession> begun);
    /// Says so in the banner, if the run was meant to be in a variant and is in none.
    void noticeLostVariant(const std::string& variant);

    std::int64_t timeToFocusTick() const override;
    void applyBreakpoints() override;
    double catchUp(double owed) override;

    std::map<std::string, Value> m_answers;
    std::string m_variant;
    std::shared_ptr<const StandInPlan> m_standIn;
    Autoplayer m_autoplayer{0};
};

} // namespace statewick
