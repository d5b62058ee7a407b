#pragma once

#include "core/compare/chart_merge.h"

#include <QDialog>

class QLabel;
class QListWidget;

namespace statewick {

class MarkedChart;

/// Shows each conflict of a merge with both sides drawn, for the user to pick one.
class MergeDialog : public QDialog {
    Q_OBJECT

public:
    /// `merge` has conflicts, and must outlive it.
    MergeDialog(QWidget& window, const ChartMerge& merge, std::string path);

    /// Once it is accepted.
    const Chart& merged() const { return m_merged; }

private:
    struct Pane {
        QLabel* words = nullptr;
        MarkedChart* chart = nullptr;
        QPushButton* take = nullptr;
    };

    /// What is not picked yet counts as ours.
    std::vector<Side> picks() const;
    void showConflict();
    void showPicks();
    void pick(Side side);
    void finish();

    const ChartMerge& m_merge;
    std::string m_path;
    std::vector<std::optional<Side>> m_picks;
    Chart m_merged;
    QListWidget* m_list;
    QLabel* m_title;
    QLabel* m_progress;
    std::array<Pane, 2> m_panes;
    QPushButton* m_both;
    QPushButton* m_finish;
};

} // namespace statewick
