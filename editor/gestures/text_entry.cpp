#include "editor/gestures/text_entry.h"

#include "editor/theme/theme.h"

#include <QKeyEvent>
#include <QStyle>

namespace statewick {

void TextEntry::open(Request request) {
    abandon();
    m_request = std::move(request);
    m_field = new QLineEdit(&m_viewport);
    // A block may be far longer than the field's usual limit, which would cut it short.
    m_field->setMaxLength(std::numeric_limits<int>::max());
    m_field->setText(m_request.text);
    m_field->setPlaceholderText(m_request.placeholder);
    m_field->setAccessibleName(m_request.placeholder);
    QFont font = interfaceFont();
    font.setWeight(m_request.isName ? QFont::DemiBold : QFont::Normal);
    m_field->setFont(font);
    m_field->installEventFilter(this);
    connect(m_field, &QLineEdit::textChanged, this, &TextEntry::fitToText);
    fitToText();
    m_field->selectAll();
    m_field->show();
    m_field->setFocus();
}

void TextEntry::fitToText() {
    if (!m_field) {
        return;
    }
    const QFontMetrics metrics = m_field->fontMetrics();
    const int textWidth = std::max(metrics.horizontalAdvance(m_field->text()),
                                   metrics.horizontalAdvance(m_request.placeholder));
    const int wanted = std::max(textWidth + 28, std::min(m_request.over.width() - 4, 240));
    const QRect room = m_viewport.rect().adjusted(2, 2, -2, -2);
    QRect place(0, 0, std::min(wanted, room.width()), m_field->sizeHint().height());
    place.moveCenter(m_request.over.center());
    if (m_request.isName) {
        place.moveLeft(m_request.over.left() + 2);
    }
    place.moveLeft(std::max(room.left(), std::min(place.left(), room.right() - place.width())));
    place.moveTop(std::max(room.top(), std::min(place.top(), room.bottom() - place.height())));
    m_field->setGeometry(place);
}

void TextEntry::abandon() {
    if (QLineEdit* field = std::exchange(m_field, nullptr)) {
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
        m_field->setProperty("invalid", true);
        m_field->style()->polish(m_field);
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
