#pragma once

#include "editor/painting/floating_bar.h"

class QLabel;
class QPushButton;

namespace statewick {

class RunControl;

/// Says why a run is paused, rewound or on an older version of the chart. Hidden while its canvas is.
class RunBanner : public FloatingBar {
    Q_OBJECT

public:
    RunBanner(QWidget& canvas, RunControl& simulator);

    void setChartHasErrors(bool hasErrors);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QString message() const;
    void refresh();

    const QWidget& m_canvas;
    RunControl& m_simulator;
    QLabel* m_text;
    QPushButton* m_continue;
    bool m_chartHasErrors = false;
};

} // namespace statewick
