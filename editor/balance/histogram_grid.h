#pragma once

#include "editor/balance/live_balance.h"

#include <QAbstractScrollArea>

namespace statewick {

/// A histogram for each case, all on one scale, with the variants side by side.
class HistogramGrid : public QAbstractScrollArea {
    Q_OBJECT

public:
    /// A bar or an outlier, which opens a run.
    struct Target {
        int index;
        int run;
        /// In the viewport.
        QRectF area;
        /// -1 for an outlier.
        int bin;
        double value;
    };

    explicit HistogramGrid(const LiveBalance& balance);

    /// Those of one case: its bars from the left, and then its outliers.
    std::vector<Target> targetsOf(int index) const;

signals:
    void runWanted(int index, int run);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    const BalanceResults& results() const { return m_balance.results(); }
    int caseCount() const { return static_cast<int>(results().cases.size()); }
    void arrange();
    QRectF cellOf(int index) const;
    /// Where a value is in the plot of a cell.
    double placeOf(double value, const QRectF& plot) const;
    std::optional<Target> targetAt(QPointF point) const;
    QString describe(const Target& target) const;
    void paintCase(QPainter& painter, int index) const;
    void paintAxis(QPainter& painter, const QRectF& plot) const;
    void point(const std::optional<Target>& target);

    const LiveBalance& m_balance;
    int m_columns = 1;
    bool m_hasColumnPerVariant = false;
    QSizeF m_cell;
    /// The share of its case's runs that the highest bar has.
    double m_highestShare = 1;
    std::optional<Target> m_pointed;
};

} // namespace statewick
