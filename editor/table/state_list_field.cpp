#include "editor/table/state_list_field.h"

#include <QAbstractItemView>
#include <QCoreApplication>
#include <QKeyEvent>
#include <QRegularExpression>

namespace statewick {
namespace {

/// The very name first, then those that start with it, then those that hold it.
QStringList namesThatFit(const QStringList& names, const QString& typed) {
    constexpr qsizetype mostOffered = 200;
    QStringList same;
    QStringList starting;
    QStringList holding;
    for (const QString& name : names) {
        if (name == typed) {
            same.append(name);
        } else if (name.startsWith(typed, Qt::CaseInsensitive)) {
            starting.append(name);
        } else if (name.contains(typed, Qt::CaseInsensitive)) {
            holding.append(name);
        }
    }
    return (same + starting + holding).mid(0, mostOffered);
}

} // namespace

StateListField::StateListField(QStringList names) : m_names(std::move(names)) {
    setMaxLength(std::numeric_limits<int>::max());
    m_completer.setCompletionMode(QCompleter::UnfilteredPopupCompletion);
    m_completer.setWidget(this);
    m_completer.popup()->setAccessibleName(QObject::tr("State names"));
    m_completer.popup()->setProperty("floating", true);
    connect(this, &QLineEdit::textEdited, this, &StateListField::offerNames);
    connect(&m_completer, qOverload<const QString&>(&QCompleter::activated), this, &StateListField::complete);
}

qsizetype StateListField::lastNameStart() const {
    static const QRegularExpression earlierNames(R"(^(.*,|.*\*\s+except\s)?\s*)");
    return earlierNames.match(text()).capturedLength();
}

void StateListField::offerNames() {
    const QString typed = text().mid(lastNameStart()).trimmed();
    m_offers.setStringList(cursorPosition() == text().size() ? namesThatFit(m_names, typed) : QStringList());
    if (m_offers.rowCount() == 0) {
        return m_completer.popup()->hide();
    }
    m_completer.complete();
    // With nothing typed nothing is chosen, so that Enter leaves the field empty.
    m_completer.popup()->setCurrentIndex(m_completer.completionModel()->index(typed.isEmpty() ? -1 : 0, 0));
}

void StateListField::complete(const QString& name) {
    setText(text().left(lastNameStart()) + name);
}

bool StateListField::event(QEvent* event) {
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    QAbstractItemView& popup = *m_completer.popup();
    if (key == Qt::Key_Down && !popup.isVisible()) {
        offerNames();
        return true;
    }
    const bool takesOffer =
        key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Tab || key == Qt::Key_Backtab;
    if (!takesOffer && key != Qt::Key_Escape) {
        return QLineEdit::event(event);
    }
    if (takesOffer && popup.isVisible() && popup.currentIndex().isValid()) {
        complete(popup.currentIndex().data().toString());
    }
    popup.hide();
    QCoreApplication::sendEvent(parentWidget(), event);
    event->accept();
    return true;
}

} // namespace statewick
