#pragma once

#include "editor/debugger/run_control.h"

#include <QWidget>

class QBoxLayout;
class QLabel;
class QSlider;
class QToolButton;

namespace statewick {

class ElidedLabel;

/// The simulator's status and clock, and the controls that move time, forward and back.
class ClockBar : public QWidget {
    Q_OBJECT

public:
    explicit ClockBar(RunControl& simulator);

private:
    QBoxLayout* makeTimeControls();
    QBoxLayout* makeHistoryControls();
    void refresh();
    QString statusText() const;

    RunControl& m_simulator;
    QLabel* m_status;
    QLabel* m_clock;
    QToolButton* m_play;
    /// Those that a game has no use for.
    QList<QWidget*> m_ownControls;
    ElidedLabel* m_watchedTitle = nullptr;
    QToolButton* m_stepTime;
    QToolButton* m_nextTimer;
    QToolButton* m_autoplay;
    QToolButton* m_back;
    QSlider* m_history;
    QToolButton* m_forward;
};

} // namespace statewick
