#pragma once

#include "editor/debugger/run_control.h"

#include <QAbstractTableModel>
#include <QIcon>

namespace statewick {

/// The event log as a flat table, in which a row that is open is followed by its details. It holds only the
/// numbers of the journal's rows; and a table, unlike a tree, costs a view nothing for the rows out of sight.
/// The rows of a fold share one line, except in a search.
class LogModel : public QAbstractTableModel {
    Q_OBJECT

public:
    /// Only a world's log has AgentColumn.
    enum Column { TimeColumn, EventColumn, OutcomeColumn, AgentColumn };
    enum class Filter { All, Accepted, Ignored, Calls, Faults, Messages };

    explicit LogModel(const RunControl& simulator, QObject* parent = nullptr);

    /// Only rows of this kind that have all these words, in themselves or their details.
    void setFilter(Filter filter, const QStringList& words);
    /// Only the rows of this agent, and of the messages that it sent. Empty for all.
    void setAgent(const std::string& agent);
    /// Gives each row of a fold a line of its own.
    void unfold();
    bool isOpen(int line) const;
    /// Shows or hides a row's details. `line` may be the row or one of those details.
    void setOpen(int line, bool opens);

    /// The journal's entry for a line. Null if the journal has just dropped it. For a fold, it is the row
    /// that the run has been rewound to, or else the last.
    const Journal::Entry* entryAt(int line) const;
    /// Null on a row's own line.
    const LogRow::Detail* detailAt(int line) const;
    /// The line of the row that the run is at, or of the nearest shown before it; or -1.
    int currentLine() const;
    /// The line of the row that hit a breakpoint, or of the nearest shown before it; or -1.
    int pausedLine() const;
    /// The rows that these lines belong to, as statewick-cli prints them.
    std::string textOf(const std::vector<int>& lines) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

signals:
    /// It has caught up with the simulator, whose cursor may have moved.
    void synced();

private:
    struct Line {
        std::uint64_t serial;
        /// -1 for the row itself.
        int detail = -1;
        /// Then `serial` names the fold.
        bool isFold = false;

        // Clang 14 takes the 0 in a defaulted comparison for a pointer.
        auto operator<=>(const Line&) const = default; // NOLINT(modernize-use-nullptr)
    };

    void reload();
    void sync();
    void removeLines(int first, int end);
    std::vector<Line> takeNewLines();
    bool passes(const Journal::Entry& entry) const;
    bool isFolding() const { return !m_isUnfolded && m_words.isEmpty(); }
    int lineOf(const Journal::Entry* entry) const;
    /// Null unless the line is a fold.
    const Journal::Fold* foldAt(int line) const;
    std::int64_t countOf(const Journal::Fold& fold) const;
    FoldedRow summaryOf(const Journal::Fold& fold) const;
    QString cellText(const QModelIndex& index, const Journal::Entry& entry) const;
    QString cellText(const QModelIndex& index, const Journal::Entry& entry, const LogRow& row) const;
    QString toolTipOf(const QModelIndex& index, const Journal::Entry& entry) const;
    QColor inkOf(const QModelIndex& index, const Journal::Entry& entry) const;

    const RunControl& m_simulator;
    std::deque<Line> m_lines;
    std::uint64_t m_lastSeen = 0;
    int m_timesThinned = 0;
    bool m_isUnfolded = false;
    Filter m_filter = Filter::All;
    QStringList m_words;
    std::string m_agent;
    QIcon m_closedIcon;
    QIcon m_openIcon;
    QIcon m_blankIcon;
    QIcon m_faultIcon;
};

} // namespace statewick
