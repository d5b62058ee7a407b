#pragma once

#include "app/desktop/open_file.h"

#include <QVariantMap>

#include <array>

namespace statewick {

/// Decides which panels show. The user's word counts first, and is kept apart for designing and for runs.
/// Where they have said nothing, a panel shows unless it is idle.
class PanelChoices {
public:
    struct Situation {
        bool isRunning = false;
        /// Each panel of the current tab, and whether it is idle.
        std::map<DockPanel, bool> isIdle = {};
    };

    void setSituation(Situation situation);
    const Situation& situation() const { return m_situation; }
    bool isIdle(DockPanel panel) const;
    /// Without it, the outline shows only when the user asks for it.
    void setRoomForOutline(bool hasRoom) { m_hasRoomForOutline = hasRoom; }

    bool showsOutline() const;
    bool showsOutlineInDesign() const;
    bool showsSidePanel() const { return !current().isSideClosed; }
    std::optional<DockPanel> report() const;
    /// The report that opens by itself: the problems, or in a run the event log.
    DockPanel usualReport() const;

    void open(DockPanel panel);
    /// Any report stands for them all.
    void close(DockPanel panel);
    /// Makes a run show its log, whichever report the last one showed.
    void forgetReportOfRun() { m_modes[1].report.reset(); }

    QVariantList stored() const;
    /// An empty list forgets every choice.
    void restore(const QVariantList& stored);

private:
    struct Mode {
        std::optional<bool> showsOutline;
        bool isSideClosed = false;
        /// Set if the user folded the reports while the usual one had something to show.
        bool isUsualReportClosed = false;
        /// One that the user opened, which stays however empty it is.
        std::optional<DockPanel> report;
    };

    Mode& current() { return m_modes[m_situation.isRunning ? 1 : 0]; }
    const Mode& current() const { return m_modes[m_situation.isRunning ? 1 : 0]; }

    /// For designing, and for a run.
    std::array<Mode, 2> m_modes;
    Situation m_situation;
    bool m_hasRoomForOutline = true;
};

} // namespace statewick
