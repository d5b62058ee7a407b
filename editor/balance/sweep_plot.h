#pragma once

#include "editor/balance/live_balance.h"

#include <QWidget>

namespace statewick {

/// The mean of a measure against one swept constant, with its confidence band: a line for each variant.
class SweepPlot : public QWidget {
    Q_OBJECT

public:
    /// One case, and where it is drawn.
    struct Dot {
        int index;
        QPointF mean;
        double lowY;
        double highY;
    };

    explicit SweepPlot(const LiveBalance& balance);

    /// Plots against this entry of the sweep. The others have the values that they have in that case.
    void showSweep(int sweep, int index);
    /// For each variant, from the left.
    std::vector<std::vector<Dot>> lines() const;

protected:
    void paintEvent(QPaintEvent* event) override;
    bool event(QEvent* event) override;

private:
    struct Scale {
        /// By variant, and by the position of the value in the sweep.
        std::vector<std::vector<int>> cases;
        /// Where each value is along the axis: at its number, or at its position if it is none.
        std::vector<double> across;
        double low = 0;
        double high = 1;
        QRectF plot;

        double xOf(double value) const;
        double yOf(double value) const {
            return plot.bottom() - plot.height() * (value - low) / (high - low);
        }
    };

    bool hasSweep() const;
    Scale scale() const;
    void paintAxes(QPainter& painter, const Scale& shown) const;

    const LiveBalance& m_balance;
    int m_sweep = 0;
    int m_case = 0;
};

} // namespace statewick
