#include "editor/widgets/form_scroll.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QScrollBar>

namespace statewick {

FormScroll::FormScroll() {
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* holder = new QWidget;
    auto* column = new QVBoxLayout(holder);
    column->setContentsMargins({});
    setWidget(holder);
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
    widget()->layout()->removeWidget(form);
    // One of its own buttons may have caused this.
    form->deleteLater();
}

void FormScroll::showForm(QWidget& form) {
    m_shown = &form;
    widget()->layout()->addWidget(&form);
    form.show();
    // Now, so that the caller can scroll to a field.
    QEvent request(QEvent::LayoutRequest);
    QCoreApplication::sendEvent(this, &request);
    verticalScrollBar()->setValue(0);
}

} // namespace statewick
