#include "editor/debugger/clock_bar.h"

#include "editor/document/qt_strings.h"
#include "editor/theme/icons.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/quiet_wheel.h"

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace statewick {

ClockBar::ClockBar(Simulator& simulator)
    : m_simulator(simulator), m_status(plainLabel({}, "heading")), m_clock(plainLabel({}, "muted")),
      m_play(iconButton("play", tr("Play"))), m_stepTime(iconButton("step", tr("Step time"))),
      m_nextTimer(iconButton("next-timer", tr("Skip to the next timer"))) {
    QToolButton* restart = iconButton("restart", tr("Restart"));
    auto* speed = new QuietComboBox;
    speed->setAccessibleName(tr("Speed"));
    speed->setToolTip(tr("Speed while playing"));
    for (const double factor : {0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 20.0}) {
        speed->addItem(QString("%1×").arg(factor), factor);
    }
    speed->setCurrentIndex(speed->findData(simulator.speed()));
    m_clock->setAccessibleName(tr("Clock"));
    m_clock->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_clock->setWordWrap(false);
    m_status->setAccessibleName(tr("Status"));

    auto* heading = new QHBoxLayout;
    heading->addWidget(m_status, 1);
    heading->addWidget(m_clock);
    auto* controls = new QHBoxLayout;
    controls->setSpacing(2);
    for (QToolButton* button : {restart, m_play, m_stepTime, m_nextTimer}) {
        button->setIconSize({20, 20});
        controls->addWidget(button);
    }
    controls->addSpacing(12);
    controls->addWidget(speed, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 10, 12, 4);
    column->addLayout(heading);
    column->addLayout(controls);

    connect(restart, &QToolButton::clicked, &simulator, &Simulator::restart);
    connect(m_play, &QToolButton::clicked, this,
            [this] { m_simulator.setPlaying(!m_simulator.isPlaying()); });
    connect(m_stepTime, &QToolButton::clicked, this, [this] { m_simulator.wait(stepLength()); });
    connect(m_nextTimer, &QToolButton::clicked, &simulator, &Simulator::waitForNextTimer);
    connect(speed, &QComboBox::activated, this,
            [this, speed] { m_simulator.setSpeed(speed->currentData().toDouble()); });
    connect(&simulator, &Simulator::changed, this, &ClockBar::refresh);
}

std::int64_t ClockBar::stepLength() const {
    const std::int32_t period = m_simulator.simulation().definition().tickEvery;
    return period > 0 ? period : 100;
}

void ClockBar::refresh() {
    const Machine& machine = m_simulator.simulation().machine();
    const bool isRunning = machine.status() == Status::Running;
    const QString ending =
        machine.status() == Status::Success ? tr("Ended in success") : tr("Ended in failure");
    m_status->setText(isRunning ? tr("Running") : ending);
    m_clock->setText(toQString(formatTime(machine.now())));
    const QString playText = m_simulator.isPlaying() ? tr("Pause") : tr("Play");
    if (m_play->accessibleName() != playText) {
        m_play->setIcon(icon(m_simulator.isPlaying() ? "pause" : "play"));
        m_play->setAccessibleName(playText);
        m_play->setToolTip(playText);
    }
    m_play->setEnabled(isRunning);
    m_stepTime->setEnabled(isRunning);
    m_stepTime->setToolTip(tr("Step time by %1 ms").arg(stepLength()));
    m_nextTimer->setEnabled(!machine.timers().empty());
}

} // namespace statewick
