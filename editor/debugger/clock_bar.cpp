#include "editor/debugger/clock_bar.h"

#include "editor/theme/icons.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/elided_label.h"
#include "editor/widgets/qt_strings.h"
#include "editor/widgets/quiet_wheel.h"

#include <QBoxLayout>
#include <QLabel>
#include <QSlider>
#include <QToolButton>

namespace statewick {

ClockBar::ClockBar(RunControl& simulator)
    : m_simulator(simulator), m_status(plainLabel({}, "heading")), m_clock(plainLabel({}, "muted")),
      m_play(iconButton("play", tr("Play"))), m_stepTime(iconButton("step", tr("Step time"))),
      m_nextTimer(iconButton("next-timer", tr("Skip to the next timer"))),
      m_autoplay(iconButton("autoplay", tr("Autoplay"))),
      m_back(
          iconButton("step-back", simulator.isOfAWorld() ? tr("One round back") : tr("One microstep back"))),
      m_history(new QSlider(Qt::Horizontal)),
      m_forward(iconButton("step-forward",
                           simulator.isOfAWorld() ? tr("One round forward") : tr("One microstep forward"))) {
    m_clock->setAccessibleName(tr("Clock"));
    m_clock->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_clock->setWordWrap(false);
    m_status->setAccessibleName(tr("Status"));
    auto* heading = new QHBoxLayout;
    heading->addWidget(m_status, 1);
    heading->addWidget(m_clock);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 8, 12, 0);
    column->setSpacing(3);
    column->addLayout(heading);
    column->addLayout(makeTimeControls());
    column->addLayout(makeHistoryControls());
    connect(&simulator, &RunControl::changed, this, &ClockBar::refresh);
}

QBoxLayout* ClockBar::makeTimeControls() {
    QToolButton* restart = iconButton("restart", tr("Restart"));
    m_autoplay->setCheckable(true);
    m_autoplay->setToolTip(
        plainToolTip(tr("Autoplay: random events, answers and outcomes, until a fault or a breakpoint")));
    auto* speed = new QuietComboBox;
    speed->setAccessibleName(tr("Speed"));
    speed->setToolTip(tr("Speed while playing"));
    for (const double factor : {0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 20.0}) {
        speed->addItem(QString("%1×").arg(factor), factor);
    }
    speed->setCurrentIndex(speed->findData(m_simulator.speed()));
    auto* controls = new QHBoxLayout;
    controls->setSpacing(0);
    for (QToolButton* button : {restart, m_play, m_stepTime, m_nextTimer, m_autoplay}) {
        button->setIconSize({18, 18});
        controls->addWidget(button);
    }
    m_ownControls = {restart, m_stepTime, m_nextTimer, speed};
    m_watchedTitle = new ElidedLabel;
    m_watchedTitle->setAccessibleName(tr("Watched machine"));
    controls->addSpacing(4);
    controls->addWidget(speed, 1);
    controls->addWidget(m_watchedTitle, 1);

    connect(restart, &QToolButton::clicked, &m_simulator, &RunControl::restart);
    connect(m_play, &QToolButton::clicked, &m_simulator, &RunControl::playOrPause);
    connect(m_autoplay, &QToolButton::clicked, this,
            [this] { m_simulator.toggleDrive(RunControl::Drive::Autoplaying); });
    connect(m_stepTime, &QToolButton::clicked, this,
            [this] { m_simulator.perform(Input::wait(m_simulator.stepLength())); });
    connect(m_nextTimer, &QToolButton::clicked, &m_simulator, &RunControl::waitForNextTimer);
    connect(speed, &QComboBox::activated, this,
            [this, speed] { m_simulator.setSpeed(speed->currentData().toDouble()); });
    return controls;
}

QBoxLayout* ClockBar::makeHistoryControls() {
    m_history->setAccessibleName(tr("Rewind"));
    m_history->setToolTip(plainToolTip(tr("Drag to rewind")));
    auto* controls = new QHBoxLayout;
    controls->setSpacing(2);
    controls->addWidget(m_back);
    controls->addWidget(m_history, 1);
    controls->addWidget(m_forward);
    connect(m_back, &QToolButton::clicked, &m_simulator, &RunControl::stepBack);
    connect(m_forward, &QToolButton::clicked, &m_simulator, &RunControl::stepForward);
    connect(m_history, &QSlider::valueChanged, this, [this](int row) {
        const Session& session = m_simulator.session();
        m_simulator.seek(row >= m_history->maximum() ? session.end() : session.journal().entries()[row].end);
    });
    return controls;
}

QString ClockBar::statusText() const {
    const Session& session = m_simulator.session();
    if (QString ending = m_simulator.ending(); !ending.isEmpty()) {
        return ending;
    }
    if (!session.pauseReason().empty()) {
        return tr("At a breakpoint");
    }
    if (!session.isAtEnd()) {
        return tr("Rewound");
    }
    if (m_simulator.watched()) {
        return m_simulator.isStill() ? tr("The game is paused") : tr("In the game");
    }
    return m_simulator.drive() == RunControl::Drive::Autoplaying ? tr("Autoplaying") : tr("Running");
}

void ClockBar::refresh() {
    const Session& session = m_simulator.session();
    m_status->setText(statusText());
    m_clock->setText(toQString(formatTime(session.now())));
    const bool isStill = m_simulator.isStill();
    if (const QString playText = isStill ? tr("Play") : tr("Pause"); m_play->accessibleName() != playText) {
        m_play->setIcon(icon(isStill ? "play" : "pause"));
        m_play->setAccessibleName(playText);
        m_play->setToolTip(playText);
    }
    for (QToolButton* button : {m_stepTime, m_autoplay}) {
        button->setEnabled(m_simulator.ending().isEmpty());
    }
    const WatchedMachine* watched = m_simulator.watched();
    for (QWidget* control : m_ownControls) {
        control->setVisible(!watched);
    }
    m_autoplay->setVisible(!watched);
    m_watchedTitle->setVisible(watched != nullptr);
    if (watched) {
        m_watchedTitle->setWholeText(watched->title());
    }
    m_play->setEnabled(watched ? watched->canPause() : m_simulator.ending().isEmpty());
    m_autoplay->setChecked(m_simulator.drive() == RunControl::Drive::Autoplaying);
    m_stepTime->setToolTip(tr("Step time by %1 ms").arg(m_simulator.stepLength()));
    m_nextTimer->setEnabled(m_simulator.timeToNextTimer().has_value());

    m_back->setEnabled(session.previousStep().has_value());
    m_forward->setEnabled(session.nextStep().has_value());
    const QSignalBlocker notASeek(m_history);
    m_history->setRange(0, std::max(static_cast<int>(session.journal().entries().size()) - 1, 0));
    m_history->setValue(static_cast<int>(session.journal().countBegunBy(session.cursor())) - 1);
}

} // namespace statewick
