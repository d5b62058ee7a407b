#include "app/desktop/status_row.h"

#include "editor/theme/theme.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/qt_strings.h"

#include <QBoxLayout>
#include <QEvent>
#include <QLabel>
#include <QPainter>

namespace statewick {

StatusRow::StatusRow(QWidget* tabs)
    : m_row(new QWidget(this)), m_tabs(tabs), m_message(plainLabel({}, "muted")) {
    setSizeGripEnabled(false);
    setFixedHeight(fontMetrics().height() + 13);
    auto* notices = new QWidget;
    for (QWidget* widget : std::initializer_list<QWidget*>{notices, m_message}) {
        widget->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    }
    auto* line = new QHBoxLayout(notices);
    line->setContentsMargins(10, 0, 4, 0);
    line->addWidget(m_message, 1);
    auto* row = new QHBoxLayout(m_row);
    row->setContentsMargins({});
    row->setSpacing(0);
    row->addWidget(tabs);
    row->addWidget(notices, 1);
    m_message->installEventFilter(this);
    connect(this, &QStatusBar::messageChanged, this, &StatusRow::fitMessage);
}

void StatusRow::addBanner(QWidget* banner) {
    m_message->parentWidget()->layout()->addWidget(banner);
}

/// A message that is too long for one line gets two in smaller letters.
void StatusRow::fitMessage() {
    const QString message = currentMessage();
    setStyleFlag(*m_message, "small", fontMetrics().horizontalAdvance(message) > m_message->width());
    // Wrapping leaves the end of the first line unused.
    const int room = m_message->width() * 7 / 4;
    m_message->setText(m_message->fontMetrics().elidedText(message, Qt::ElideRight, room));
    m_message->setToolTip(message.isEmpty() ? QString() : plainToolTip(message));
}

void StatusRow::resizeEvent(QResizeEvent* event) {
    QStatusBar::resizeEvent(event);
    m_tabs->setMaximumWidth(width() * 3 / 4);
    m_row->setGeometry(rect().adjusted(0, 1, 0, 0));
}

/// QStatusBar would paint the message where the tabs are.
void StatusRow::paintEvent(QPaintEvent* /*event*/) {
    QPainter(this).fillRect(0, 0, width(), 1, theme().border);
}

bool StatusRow::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Resize) {
        fitMessage();
    }
    return QStatusBar::eventFilter(watched, event);
}

} // namespace statewick
