#pragma once

#include "core/world/debug/world_autoplayer.h"
#include "editor/debugger/run_control.h"

namespace statewick {

/// Runs a world. One agent is in focus, and breakpoints are kept for each template.
class WorldSimulator : public RunControl {
    Q_OBJECT

public:
    WorldSimulator();

    /// `standIn` may be null.
    void start(std::shared_ptr<const WorldPlan> plan, const std::shared_ptr<const StandInPlan>& standIn = {});
    /// Takes over a run that was played elsewhere, such as a scenario. `remark` goes in the banner.
    void adopt(std::unique_ptr<WorldSession> adopted, const QString& remark = {});
    /// Carries the run over to an edited world. Does nothing if the run would be the same.
    void setPlan(std::shared_ptr<const WorldPlan> plan, const QString& notice);
    /// Only while it is on.
    const WorldSession& session() const { return static_cast<const WorldSession&>(RunControl::session()); }

    /// The name of the agent in focus, which may have left the world.
    const std::string& agent() const { return m_agent; }
    void setAgent(const std::string& name);
    const std::string& templateName() const override { return m_template; }

    /// Adds an agent on a random cell, as a scenario would. Returns its name.
    std::string spawn(const std::string& templateName, const std::string& variant = {});
    void setPausesOnlyForFocus(bool onlyForFocus);

    bool isOfAWorld() const override { return true; }
    void restart() override;
    const MachineView* focus() const override { return m_view ? &*m_view : nullptr; }
    const Journal::Entry* focusEntry() const override { return session().lastMoveOf(m_agent); }
    const StandIn* standInOfRun() const override { return session().standIn(); }
    QString ending() const override;
    std::optional<std::int64_t> timeToNextTimer() const override;
    std::int64_t stepLength() const override;

signals:
    /// The focus has gone to the agent that hit a breakpoint.
    void agentPaused(const std::string& agent);
    /// The agent in focus is of another template, or a run has started.
    void templateChanged();

private:
    WorldSession& worldSession() { return static_cast<WorldSession&>(sessionToChange()); }
    void announceFocus();

    Input addressed(Input input) const override;
    std::int64_t timeToFocusTick() const override;
    void applyBreakpoints() override;
    double catchUp(double owed) override;
    void followSession() override;

    WorldAutoplayer m_autoplayer{0};
    std::string m_agent;
    std::string m_template;
    std::string m_announcedTemplate;
    std::optional<AgentView> m_view;
    bool m_pausesOnlyForFocus = false;
    /// The pause for which the focus has been moved already.
    std::optional<Moment> m_followedPause;
    bool m_hasJustPaused = false;
};

} // namespace statewick
