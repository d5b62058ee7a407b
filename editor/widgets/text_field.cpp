#include "editor/widgets/text_field.h"

#include <QAbstractTextDocumentLayout>
#include <QKeyEvent>
#include <QMimeData>
#include <QTextBlock>
#include <QtMath>

#include <algorithm>

namespace statewick {

TextField::TextField(Behaviour behaviour) : m_behaviour(behaviour) {
    setTabChangesFocus(true);
    setUndoRedoEnabled(!behaviour.isLive);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
            &TextField::fitHeight);
    connect(this, &QPlainTextEdit::textChanged, this, [this] {
        if (!m_isShowingText) {
            emit edited();
        }
    });
}

QString TextField::text() const {
    // toPlainText() would turn no-break spaces into ordinary ones.
    return document()
        ->toRawText()
        .replace(QChar::ParagraphSeparator, '\n')
        .replace(QChar::LineSeparator, '\n');
}

void TextField::showText(const QString& shown) {
    if (shown != text()) {
        m_isShowingText = true;
        setPlainText(shown);
        moveCursor(hasFocus() ? QTextCursor::End : QTextCursor::Start);
        m_isShowingText = false;
    }
}

std::size_t TextField::offsetOf(int position) const {
    return static_cast<std::size_t>(text().left(position).toUtf8().size());
}

int TextField::positionOf(std::size_t offset) const {
    return static_cast<int>(QString::fromUtf8(text().toUtf8().left(static_cast<qsizetype>(offset))).size());
}

bool TextField::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride && m_behaviour.isLive) {
        const auto* key = static_cast<QKeyEvent*>(event);
        if (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo)) {
            event->ignore();
            return false;
        }
    }
    return QPlainTextEdit::event(event);
}

void TextField::keyPressEvent(QKeyEvent* event) {
    if (!m_behaviour.takesLines && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) {
        emit finished();
    } else {
        QPlainTextEdit::keyPressEvent(event);
    }
}

void TextField::focusOutEvent(QFocusEvent* event) {
    QPlainTextEdit::focusOutEvent(event);
    if (event->reason() != Qt::PopupFocusReason) {
        QTextCursor cursor = textCursor();
        cursor.clearSelection();
        setTextCursor(cursor);
        emit finished();
    }
}

void TextField::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    fitHeight();
}

void TextField::insertFromMimeData(const QMimeData* source) {
    QString pasted = source->text().remove('\r');
    insertPlainText(m_behaviour.takesLines ? pasted : pasted.trimmed().replace('\n', ' '));
}

void TextField::fitHeight() {
    constexpr int mostLines = 12;
    int lines = 0;
    for (QTextBlock block = document()->begin(); block.isValid() && lines <= mostLines;
         block = block.next()) {
        // Asking for its rectangle lays a block out.
        document()->documentLayout()->blockBoundingRect(block);
        lines += std::max(1, block.lineCount());
    }
    setVerticalScrollBarPolicy(lines > mostLines ? Qt::ScrollBarAsNeeded : Qt::ScrollBarAlwaysOff);
    const int chrome =
        contentsMargins().top() + contentsMargins().bottom() + 2 * qRound(document()->documentMargin());
    setFixedHeight(std::clamp(lines, 1, mostLines) * (qCeil(QFontMetricsF(font()).lineSpacing())) + chrome +
                   1);
}

} // namespace statewick
