#include "editor/widgets/form_scroll.h"

#include <QApplication>
#include <QBoxLayout>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace statewick {

FormScroll::FormScroll() : m_foot(new QScrollArea(this)) {
    for (QScrollArea* area : {static_cast<QScrollArea*>(this), m_foot}) {
        area->setWidgetResizable(true);
        area->setFocusPolicy(Qt::NoFocus);
        area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    }
    m_foot->setObjectName("formMessages");
    auto* holder = new QWidget;
    auto* column = new QVBoxLayout(holder);
    column->setContentsMargins({});
    setWidget(holder);
    connect(qApp, &QApplication::focusChanged, m_foot, [this](const QWidget* /*old*/, const QWidget* now) {
        if (now && widget()->isAncestorOf(now)) {
            placeMessages();
        }
    });
}

FormScroll::~FormScroll() {
    qApp->disconnect(m_foot);
}

void FormScroll::dropForm() {
    QWidget* const form = std::exchange(m_shown, nullptr);
    if (!form) {
        return;
    }
    for (QObject* control : form->findChildren<QObject*>()) {
        control->disconnect(form);
    }
    form->hide();
    m_foot->widget()->hide();
    m_foot->takeWidget()->setParent(form);
    widget()->layout()->removeWidget(form);
    // One of its own buttons may have caused this.
    form->deleteLater();
}

void FormScroll::showForm(QWidget& form, QWidget& messages) {
    m_shown = &form;
    m_mostTaken = 0;
    widget()->layout()->addWidget(&form);
    form.show();
    m_foot->setWidget(&messages);
    messages.setAutoFillBackground(false);
    messages.installEventFilter(this);
    form.installEventFilter(this);
    // Now, so that the caller can scroll to a field.
    QEvent request(QEvent::LayoutRequest);
    QCoreApplication::sendEvent(this, &request);
    verticalScrollBar()->setValue(0);
    placeMessages();
}

int FormScroll::heightOfMessages(int width) const {
    const QWidget& messages = *m_foot->widget();
    if (messages.layout()->isEmpty()) {
        return 0;
    }
    const QMargins frame = m_foot->contentsMargins();
    const int wanted = messages.heightForWidth(width - frame.left() - frame.right());
    return wanted + frame.top() + frame.bottom();
}

void FormScroll::placeMessages() {
    if (!m_shown || m_isPlacing) {
        return;
    }
    const QScopedValueRollback placing(m_isPlacing, true);
    // The room for a scroll bar is always kept, so that the fields have one width.
    const int bar = verticalScrollBar()->sizeHint().width();
    const int footWidth = width() - 2 * bar;
    const int wanted = heightOfMessages(footWidth);
    const int footHeight = std::min(wanted, height() * 2 / 5);
    // Left to itself a bar stays, since the width that it takes makes the text too long to fit.
    m_foot->setVerticalScrollBarPolicy(footHeight < wanted ? Qt::ScrollBarAlwaysOn : Qt::ScrollBarAlwaysOff);
    const int needed = footHeight == 0 ? 0 : footHeight + bar;
    // Where they would hide the field that is being typed in, they lie over the top of the form instead.
    const QWidget* field = QApplication::focusWidget();
    const QRect typing =
        field && m_shown->isAncestorOf(field) ? QRect(field->mapTo(this, QPoint()), field->size()) : QRect();
    const bool goesOnTop = typing.bottom() >= height() - needed && typing.top() >= needed;
    const int taken = goesOnTop ? 0 : needed;
    const int lowest = height() - needed + bar / 2;
    const int formEnd = needed == 0 ? lowest : m_shown->heightForWidth(width() - bar);
    m_foot->setGeometry(bar, goesOnTop ? 0 : std::min(formEnd, lowest), footWidth, footHeight);
    m_foot->raise();

    // The form keeps the room that a message gives back, or a form that is scrolled to its end would drop.
    m_mostTaken = std::max(m_mostTaken, taken);
    const int scrolled = verticalScrollBar()->value();
    const QMargins before = widget()->layout()->contentsMargins();
    if (viewportMargins().bottom() != taken || before.bottom() != m_mostTaken - taken) {
        widget()->layout()->setContentsMargins(0, 0, before.right(), m_mostTaken - taken);
        setViewportMargins(0, 0, 0, taken);
        QEvent request(QEvent::LayoutRequest);
        QCoreApplication::sendEvent(this, &request);
        verticalScrollBar()->setValue(scrolled);
    }
}

void FormScroll::resizeEvent(QResizeEvent* event) {
    QMargins margins = widget()->layout()->contentsMargins();
    margins.setRight(viewport()->width() < width() ? 0 : verticalScrollBar()->sizeHint().width());
    widget()->layout()->setContentsMargins(margins);
    QScrollArea::resizeEvent(event);
    placeMessages();
}

bool FormScroll::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::LayoutRequest && (watched == m_shown || watched == m_foot->widget())) {
        placeMessages();
    }
    return QScrollArea::eventFilter(watched, event);
}

} // namespace statewick
