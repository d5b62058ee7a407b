#pragma once

#include "editor/debugger/simulator.h"

#include <QWidget>

class QLabel;
class QToolButton;

namespace statewick {

/// The simulator's status and clock, and the controls that move time.
class ClockBar : public QWidget {
    Q_OBJECT

public:
    explicit ClockBar(Simulator& simulator);

private:
    void refresh();
    std::int64_t stepLength() const;

    Simulator& m_simulator;
    QLabel* m_status;
    QLabel* m_clock;
    QToolButton* m_play;
    QToolButton* m_stepTime;
    QToolButton* m_nextTimer;
};

} // namespace statewick
