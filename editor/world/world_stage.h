#pragma once

#include "editor/world/live_world_check.h"
#include "editor/world/world_look.h"
#include "editor/world/world_simulator.h"

namespace statewick {

/// What all the widgets of a world work with: its document, its check and its run, and the agents as they
/// are to be shown, which are those of the run while there is one.
class WorldStage : public QObject {
    Q_OBJECT

public:
    explicit WorldStage(WorldFile file);

    const WorldLook& look() const { return m_look; }
    const Census& census() const { return m_look.census(); }

    /// The index of the selected agent in census(), or -1.
    int selectedMember() const;
    void selectMember(int member);
    /// An agent's variables in a run, and else its setup, as one line of text.
    QString valuesOf(int member) const;
    /// An agent's active leaf states as text. Empty without a run.
    QString statesOf(int member) const;
    /// Where the template's chart is. Empty if there is no such template.
    std::string chartPathOf(const std::string& templateName) const;

    /// Why the world cannot run, going by its last check. Nothing if it can.
    std::optional<QString> obstacleToRunning() const;
    void startRun();
    /// Shows a run that was played elsewhere. Its world, which a sweep may have changed, holds until an edit.
    void adoptRun(std::unique_ptr<WorldSession> session, const QString& remark = {});

    /// Whether a run is being played, so that the world cannot be edited.
    bool isLocked() const { return m_isLocked; }
    void setLocked(bool isLocked) { m_isLocked = isLocked; }

    WorldDocument document;
    LiveWorldCheck check{document};
    WorldSimulator simulator;

signals:
    /// census() has changed.
    void changed();

private:
    void showFile();
    void followRun();
    void followCheck();
    void followSelection();

    WorldLook m_look;
    std::optional<std::uint64_t> m_shownRevision;
    /// The version of the world that the run is up to date with.
    std::shared_ptr<const WorldPlan> m_followedPlan;
    bool m_isLocked = false;
};

} // namespace statewick
