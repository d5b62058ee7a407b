#pragma once

#include "core/link/linked_game.h"
#include "editor/game/crowd_marks.h"

#include <QObject>

#include <set>

namespace statewick {

class Debugger;

/// One open chart, as the link sees it: which of a game's machines are its own, and whether they run it as it
/// is now.
class LinkedTab : public QObject {
    Q_OBJECT

public:
    explicit LinkedTab(Debugger& debugger);

    Debugger& debugger() const { return m_debugger; }
    bool hasIdOf(const Definition& chart) const;
    /// A copy of a chart's file has the same id, so the name must be one that this chart has had too.
    bool isChartOf(const Definition& chart) const;
    /// For when the user says that the machines which it counts are its own, whatever their chart is called.
    void claimWhatItCounts() { m_names.merge(m_countedNames); }

    /// Takes up an edit once the user has finished it. Call it often.
    void followEdits();
    /// Begins or stops noticing edits.
    void setLinked(bool isLinked);
    /// Has the game reload its last correct version.
    void sendTo(LinkedGame& game) const;
    bool isRunIn(const LinkedGame& game) const;
    /// Counts its machines, and compares their charts with it.
    void follow(const std::vector<LinkedGame*>& games);
    /// Whether some machine with its id runs another version.
    bool differs() const { return m_differs; }
    const CrowdMarks::Counts& counts() const { return m_marks.counts(); }

signals:
    /// The chart is correct, and its export is another than it was.
    void edited();

private:
    void followCheck();
    bool runsAlike(const std::shared_ptr<const LinkedChart>& chart);

    Debugger& m_debugger;
    CrowdMarks m_marks;
    std::set<std::string> m_names;
    std::set<std::string> m_countedNames;
    bool m_isLinked = false;
    bool m_hasNewCheck = false;
    /// Since it was linked. The first check finds the chart as it was, which is no edit.
    bool m_hasBeenChecked = false;
    /// Of its last correct version. Empty until there is one.
    std::string m_export;
    std::map<std::shared_ptr<const LinkedChart>, bool> m_comparisons;
    bool m_differs = false;
};

} // namespace statewick
