#include "editor/debugger/scenario_edit.h"

#include "editor/theme/icons.h"
#include "editor/theme/theme.h"
#include "editor/widgets/qt_strings.h"

#include <QKeyEvent>
#include <QPainter>
#include <QTextBlock>

#include <algorithm>

namespace statewick {
namespace {

constexpr int gutterMarkWidth = 20;
constexpr int gutterGap = 4;

} // namespace

ScenarioEdit::ScenarioEdit() : m_gutter(new QWidget(this)) {
    setAccessibleName(tr("Scenario"));
    setFont(codeFont());
    setTabChangesFocus(true);
    setStyleSheet("QPlainTextEdit { border: none; border-radius: 0; padding: 0; }");
    m_gutter->installEventFilter(this);
    connect(this, &QPlainTextEdit::updateRequest, this, [this] {
        placeGutter();
        m_gutter->update();
    });
}

void ScenarioEdit::markFailures(const std::vector<Error>& failures) {
    m_marks.clear();
    QList<QTextEdit::ExtraSelection> washes;
    for (const Error& failure : failures) {
        const QTextBlock line = document()->findBlockByNumber(failure.position.line - 1);
        if (line.isValid() && !markOf(line)) {
            m_marks.push_back({QTextCursor(line), toQString(failure.message)});
            QTextEdit::ExtraSelection wash{m_marks.back().place, {}};
            wash.format.setBackground(translucent(theme().error, 0.14));
            wash.format.setProperty(QTextFormat::FullWidthSelection, true);
            washes.append(wash);
        }
    }
    setExtraSelections(washes);
    m_gutter->update();
}

const ScenarioEdit::Mark* ScenarioEdit::markOf(const QTextBlock& line) const {
    const auto found =
        std::ranges::find_if(m_marks, [&](const Mark& mark) { return mark.place.block() == line; });
    return found == m_marks.end() ? nullptr : &*found;
}

QString ScenarioEdit::failureText() const {
    if (m_marks.empty()) {
        return {};
    }
    const Mark* own = markOf(textCursor().block());
    const Mark& mark = own ? *own : m_marks.front();
    return tr("Line %1: %2").arg(QString::number(mark.place.blockNumber() + 1), mark.message);
}

void ScenarioEdit::goToFirstFailure() {
    if (!m_marks.empty()) {
        setTextCursor(m_marks.front().place);
        centerCursor();
    }
}

bool ScenarioEdit::isSaving(const QKeyEvent& key) const {
    return key.matches(QKeySequence::Save) && document()->isModified();
}

bool ScenarioEdit::event(QEvent* event) {
    // Claimed before the window's own Save, which is for the chart, can take it.
    if (event->type() == QEvent::ShortcutOverride && isSaving(*static_cast<QKeyEvent*>(event))) {
        event->accept();
        return true;
    }
    return QPlainTextEdit::event(event);
}

void ScenarioEdit::keyPressEvent(QKeyEvent* event) {
    if (isSaving(*event)) {
        emit savingWanted();
    } else if (event->matches(QKeySequence::InsertLineSeparator) && !isReadOnly()) {
        // Qt's own would look like a new line, and not be one in the file.
        insertPlainText("\n");
    } else {
        QPlainTextEdit::keyPressEvent(event);
    }
}

void ScenarioEdit::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    placeGutter();
}

void ScenarioEdit::placeGutter() {
    const QString widest = QString::number(std::max(blockCount(), 99));
    const int width = gutterMarkWidth + QFontMetrics(codeFont()).horizontalAdvance(widest) + gutterGap;
    if (viewportMargins().left() != width) {
        setViewportMargins(width, 0, 0, 0);
    }
    m_gutter->setGeometry(contentsRect().left(), contentsRect().top(), width, contentsRect().height());
}

bool ScenarioEdit::eventFilter(QObject* watched, QEvent* event) {
    if (watched == m_gutter && event->type() == QEvent::Paint) {
        paintGutter();
        return true;
    }
    return QPlainTextEdit::eventFilter(watched, event);
}

void ScenarioEdit::paintGutter() {
    QPainter painter(m_gutter);
    painter.fillRect(m_gutter->rect(), theme().window);
    painter.setFont(codeFont());
    const int height = painter.fontMetrics().height();
    for (QTextBlock line = firstVisibleBlock(); line.isValid(); line = line.next()) {
        const int top = qRound(blockBoundingGeometry(line).translated(contentOffset()).top());
        if (top > m_gutter->height()) {
            break;
        }
        const bool fails = markOf(line) != nullptr;
        if (fails) {
            icon("error", theme().error).paint(&painter, 3, top, height, height);
        }
        painter.setPen(fails ? theme().error : theme().mutedText);
        painter.drawText(0, top, m_gutter->width() - gutterGap, height, Qt::AlignRight,
                         QString::number(line.blockNumber() + 1));
    }
}

} // namespace statewick
