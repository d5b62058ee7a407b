#pragma once

#include "editor/balance/live_balance.h"

#include <QWidget>

class QComboBox;
class QProgressBar;
class QPushButton;
class QTabWidget;
class QToolButton;
class QTreeWidget;

namespace statewick {

class ElidedLabel;
class HistogramGrid;
class ShadedChart;
class SweepPlot;

/// A balance's tab: its results in four views, under the choice of a measure.
class BalancePage : public QWidget {
    Q_OBJECT

public:
    BalancePage(BalanceDocument& document, LiveBalance& balance);

    HistogramGrid& histograms() const { return *m_histograms; }
    SweepPlot& plot() const { return *m_plot; }
    ShadedChart& chart() const { return *m_chart; }
    void copyResults();

signals:
    void runWanted(int index, int run);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    QLayout* makeBar();
    QWidget* makeCorner();
    void follow();
    void listChoices();
    void listTroubles();
    void showChoices();
    QString statusText() const;

    BalanceDocument& m_document;
    LiveBalance& m_balance;
    HistogramGrid* m_histograms;
    SweepPlot* m_plot;
    ShadedChart* m_chart;
    QTabWidget* m_views;
    QTreeWidget* m_troubleList;
    QComboBox* m_measures;
    QComboBox* m_sweeps;
    QComboBox* m_cases;
    QComboBox* m_templates;
    ElidedLabel* m_status;
    QProgressBar* m_progress;
    QPushButton* m_play;
    QToolButton* m_copy;
    std::vector<Trouble> m_troubles;
    /// What the lists of choices were made for.
    std::shared_ptr<const BalancePlan> m_listed;
};

} // namespace statewick
