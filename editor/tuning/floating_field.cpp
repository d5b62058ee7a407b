#include "editor/tuning/floating_field.h"

#include "editor/widgets/controls.h"
#include "editor/widgets/quiet_wheel.h"

#include <QAbstractItemView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QScopedValueRollback>

#include <algorithm>

namespace statewick {

QWidget* FloatingField::newField() {
    if (!m_request.choices.isEmpty()) {
        auto* list = new QuietComboBox;
        list->addItems(m_request.choices);
        list->setCurrentIndex(static_cast<int>(m_request.choices.indexOf(m_request.text)));
        connect(list, &QComboBox::activated, this, &FloatingField::finish);
        return list;
    }
    if (m_request.takesLines) {
        auto* lines = new QPlainTextEdit(m_request.text);
        lines->setPlaceholderText(tr("One to a line"));
        lines->moveCursor(QTextCursor::End);
        connect(lines, &QPlainTextEdit::blockCountChanged, this, &FloatingField::followPlace);
        return lines;
    }
    auto* line = new QLineEdit;
    line->setMaxLength(std::numeric_limits<int>::max());
    line->setText(m_request.text);
    line->selectAll();
    return line;
}

void FloatingField::open(Request request) {
    abandon();
    m_request = std::move(request);
    m_field = newField();
    m_firstText = text();
    m_field->setParent(m_request.parent);
    m_field->setAccessibleName(m_request.name);
    m_field->installEventFilter(this);
    m_field->show();
    m_field->setFocus();
    followPlace();
    const QString& typed = m_request.typed;
    if (auto* list = qobject_cast<QComboBox*>(m_field)) {
        list->showPopup();
        // A search for nothing would move to the next row.
        if (!typed.isEmpty()) {
            list->view()->keyboardSearch(typed);
        }
    } else if (auto* lines = qobject_cast<QPlainTextEdit*>(m_field); lines && !typed.isEmpty()) {
        lines->selectAll();
        lines->insertPlainText(typed);
    } else if (auto* line = qobject_cast<QLineEdit*>(m_field); line && !typed.isEmpty()) {
        line->setText(typed);
    }
}

QString FloatingField::text() const {
    if (const auto* list = qobject_cast<QComboBox*>(m_field)) {
        return list->currentText();
    }
    if (const auto* lines = qobject_cast<QPlainTextEdit*>(m_field)) {
        // toPlainText() would turn no-break spaces into plain ones.
        return lines->document()
            ->toRawText()
            .replace(QChar::ParagraphSeparator, '\n')
            .replace(QChar::LineSeparator, '\n');
    }
    return static_cast<QLineEdit*>(m_field.data())->text();
}

void FloatingField::followPlace() {
    if (!m_field || m_isCommitting) {
        return;
    }
    QRect place = m_request.place();
    if (place.isEmpty()) {
        return abandon();
    }
    const QRect room = m_request.parent->rect();
    if (const auto* lines = qobject_cast<QPlainTextEdit*>(m_field); lines && room.intersects(place)) {
        constexpr int leastWidth = 260;
        const int height = (lines->blockCount() + 1) * lines->fontMetrics().lineSpacing() + 14;
        place.setSize(QSize(std::max(place.width(), leastWidth), height).boundedTo(room.size()));
        place.moveTo(std::min(place.x(), room.width() - place.width()),
                     std::min(place.y(), room.height() - place.height()));
    }
    m_field->setGeometry(place);
}

bool FloatingField::finish() {
    if (!m_field || m_isCommitting) {
        return !m_field;
    }
    // A slow edit shows its progress, which takes the focus.
    const QScopedValueRollback committing(m_isCommitting, true);
    if (text() == m_firstText || m_request.commit(text())) {
        abandon();
    } else if (m_field) {
        setStyleFlag(*m_field, "invalid", true);
    }
    return !m_field;
}

bool FloatingField::makeWay() {
    if (!finish()) {
        m_field->setFocus();
    }
    return !m_field;
}

void FloatingField::abandon() {
    if (QWidget* field = std::exchange(m_field, nullptr)) {
        field->removeEventFilter(this);
        field->disconnect(this);
        if (field->window()->focusWidget() == field) {
            m_owner.setFocus();
        }
        field->hide();
        field->deleteLater();
    }
}

bool FloatingField::handleKey(const QKeyEvent& event) {
    const int key = event.key();
    const bool isEnter = key == Qt::Key_Return || key == Qt::Key_Enter;
    const bool isTab = key == Qt::Key_Tab || key == Qt::Key_Backtab;
    if (key == Qt::Key_Escape) {
        abandon();
        emit cancelled();
        return true;
    }
    if (!isTab && !(isEnter && (!m_request.takesLines || event.modifiers().testFlag(Qt::ControlModifier)))) {
        return false;
    }
    const int step = event.modifiers().testFlag(Qt::ShiftModifier) ? -1 : 1;
    if (finish()) {
        emit wentOn(isTab ? step : 0, isTab ? 0 : step);
    }
    return true;
}

bool FloatingField::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride &&
        static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
        event->accept();
        return true;
    }
    if (event->type() == QEvent::FocusOut) {
        // Its own list or menu may be opening, or the user may be looking a number up in another program.
        const Qt::FocusReason reason = static_cast<QFocusEvent*>(event)->reason();
        const auto* list = qobject_cast<QComboBox*>(m_field);
        if (reason != Qt::PopupFocusReason && reason != Qt::ActiveWindowFocusReason &&
            !(list && list->view()->isVisible())) {
            finish();
        }
    }
    return event->type() == QEvent::KeyPress && handleKey(*static_cast<QKeyEvent*>(event));
}

} // namespace statewick
