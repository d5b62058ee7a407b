#include "editor/painting/routing_bar.h"

#include "editor/widgets/controls.h"
#include "editor/widgets/long_work.h"

#include <QLabel>
#include <QProgressBar>
#include <QToolButton>

namespace statewick {

RoutingBar::RoutingBar(QWidget& parent, LiveDrawing& drawing)
    : FloatingBar(parent), m_drawing(drawing), m_bar(thinProgressBar(tr("Routing edges"))) {
    QLabel* title = plainLabel(tr("Routing edges"), "muted");
    title->setWordWrap(false);
    QToolButton* stop = iconButton("close", tr("Stop routing edges"));
    m_bar->setFixedWidth(90);
    row().setSpacing(8);
    row().addSpacing(4);
    row().addWidget(title);
    row().addWidget(m_bar);
    row().addWidget(stop);

    m_poll.setInterval(progressPollTime);
    connect(&m_poll, &QTimer::timeout, this, &RoutingBar::refresh);
    connect(stop, &QToolButton::clicked, &drawing, &LiveDrawing::stopRouting);
    connect(&drawing, &LiveDrawing::routingChanged, this, [this] {
        m_waited.start();
        m_poll.start();
        refresh();
    });
}

void RoutingBar::refresh() {
    const WorkProgress* progress = m_drawing.routing();
    if (!progress) {
        m_poll.stop();
        hide();
    } else if (m_waited.hasExpired(quietWorkTime.count())) {
        showProgress(*m_bar, *progress);
        show();
    }
}

} // namespace statewick
