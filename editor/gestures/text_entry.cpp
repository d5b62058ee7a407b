#include "editor/gestures/text_entry.h"

#include "editor/theme/theme.h"
#include "editor/widgets/controls.h"

#include <QKeyEvent>

#include <algorithm>

namespace statewick {

void TextEntry::open(Request request) {
    auto* field = new TextField({.isLive = false});
    open(std::move(request), field);
}

void TextEntry::open(Request request, TextField* field) {
    abandon();
    m_request = std::move(request);
    m_field = field;
    m_field->setParent(&m_viewport);
    m_field->showText(m_request.text);
    m_field->setPlaceholderText(m_request.placeholder);
    m_field->setAccessibleName(m_request.placeholder);
    QFont font = interfaceFont();
    font.setWeight(m_request.isName ? QFont::DemiBold : QFont::Normal);
    m_field->setFont(font);
    m_field->installEventFilter(this);
    connect(m_field, &TextField::edited, this, &TextEntry::fitToText);
    m_field->selectAll();
    m_field->show();
    fitToText();
    m_field->setFocus();
}

void TextEntry::fitToText() {
    if (!m_field) {
        return;
    }
    // Wider text wraps.
    constexpr int widest = 640;
    const QFontMetrics metrics = m_field->fontMetrics();
    const int textWidth = std::max(metrics.horizontalAdvance(m_field->text()),
                                   metrics.horizontalAdvance(m_request.placeholder));
    const int fitting = std::clamp(textWidth + 32, std::min(m_request.over.width() - 4, 240), widest);
    const QRect room = m_viewport.rect().adjusted(2, 2, -2, -2);
    m_field->resize(std::min(fitting, room.width()), m_field->height());
    QRect place = m_field->rect();
    place.moveCenter(m_request.over.center());
    if (m_request.isName) {
        place.moveLeft(m_request.over.left() + 2);
    }
    place.moveLeft(std::max(room.left(), std::min(place.left(), room.right() - place.width())));
    place.moveTop(std::max(room.top(), std::min(place.top(), room.bottom() - place.height())));
    m_field->move(place.topLeft());
}

void TextEntry::abandon() {
    if (TextField* field = std::exchange(m_field, nullptr)) {
        if (field->hasFocus()) {
            m_view.setFocus();
        }
        field->hide();
        field->deleteLater();
    }
}

void TextEntry::finish() {
    if (m_field) {
        const QString text = m_field->text();
        const Request request = m_request;
        abandon();
        request.commit(text);
    }
}

void TextEntry::confirm() {
    const Request request = m_request;
    if (!request.commit(m_field->text())) {
        setStyleFlag(*m_field, "invalid", true);
        return;
    }
    abandon();
    if (request.next) {
        request.next();
    }
}

void TextEntry::cancel() {
    const Request request = m_request;
    abandon();
    if (request.cancel) {
        request.cancel();
    }
}

bool TextEntry::eventFilter(QObject* watched, QEvent* event) {
    if (watched != m_field) {
        return false;
    }
    if (event->type() == QEvent::FocusOut) {
        const Qt::FocusReason reason = static_cast<QFocusEvent*>(event)->reason();
        if (reason != Qt::PopupFocusReason && reason != Qt::ActiveWindowFocusReason) {
            finish();
        }
        return false;
    }
    if (event->type() != QEvent::KeyPress && event->type() != QEvent::ShortcutOverride) {
        return false;
    }
    const auto& press = *static_cast<QKeyEvent*>(event);
    const int key = press.key();
    const bool confirms = key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Tab;
    if (event->type() == QEvent::ShortcutOverride && press.matches(QKeySequence::Save)) {
        finish();
    }
    if (!confirms && key != Qt::Key_Escape) {
        return false;
    }
    event->accept();
    if (event->type() == QEvent::KeyPress) {
        confirms ? confirm() : cancel();
    }
    return true;
}

} // namespace statewick
