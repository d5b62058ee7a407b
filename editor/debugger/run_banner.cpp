#include "editor/debugger/run_banner.h"

#include "editor/debugger/run_control.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/qt_strings.h"

#include <QEvent>
#include <QLabel>
#include <QPushButton>

namespace statewick {

RunBanner::RunBanner(QWidget& canvas, RunControl& simulator)
    : FloatingBar(canvas), m_canvas(canvas), m_simulator(simulator), m_text(plainLabel({})),
      m_continue(new QPushButton(tr("Continue"))) {
    m_text->setWordWrap(false);
    m_text->setContentsMargins(6, 2, 8, 2);
    row().setContentsMargins(4, 2, 2, 2);
    m_continue->setStyleSheet("QPushButton { padding: 2px 10px; }");
    m_continue->setAccessibleName(m_continue->text());
    m_continue->setToolTip(plainToolTip(tr("Go on to the next breakpoint, or to the end of the run")));
    m_continue->setProperty("primary", true);
    m_continue->setFocusPolicy(Qt::TabFocus);
    row().addWidget(m_text);
    row().addWidget(m_continue);
    canvas.installEventFilter(this);
    connect(m_continue, &QPushButton::clicked, &simulator, &RunControl::carryOn);
    connect(&simulator, &RunControl::changed, this, &RunBanner::refresh);
    connect(&simulator, &RunControl::stopped, this, &QWidget::hide);
}

void RunBanner::setChartHasErrors(bool hasErrors) {
    m_chartHasErrors = hasErrors;
    refresh();
}

QString RunBanner::message() const {
    if (QString notice = m_simulator.notice(); !notice.isEmpty()) {
        return notice;
    }
    if (!m_simulator.session().isAtEnd()) {
        return m_simulator.watched()
                   ? tr("Rewound. The game is not, and whatever you do acts on its present.")
                   : tr("Rewound. Whatever you do now replaces what came after.");
    }
    if (const WatchedMachine* watched = m_simulator.watched(); watched && watched->isPaused()) {
        return watched->canPause()
                   ? tr("The game is paused.")
                   : tr("The game cannot pause, and passes its breakpoints until you continue.");
    }
    return m_chartHasErrors ? tr("There are errors, so the run goes on with the last version without any.")
                            : QString();
}

void RunBanner::refresh() {
    const QString text = m_simulator.isOn() && m_canvas.isVisible() ? message() : QString();
    if (text.isEmpty()) {
        return hide();
    }
    // The button, and the margins.
    constexpr int roomForTheRest = 125;
    const Session& session = m_simulator.session();
    m_continue->setVisible(!session.isAtEnd() || !session.pauseReason().empty() ||
                           (m_simulator.watched() && m_simulator.watched()->isPaused()));
    m_text->setText(
        m_text->fontMetrics().elidedText(text, Qt::ElideRight, parentWidget()->width() - roomForTheRest));
    m_text->setToolTip(plainToolTip(text));
    show();
}

bool RunBanner::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Resize || event->type() == QEvent::Show || event->type() == QEvent::Hide) {
        refresh();
    }
    return FloatingBar::eventFilter(watched, event);
}

} // namespace statewick
