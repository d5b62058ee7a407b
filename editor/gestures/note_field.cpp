#include "editor/gestures/note_field.h"

#include "core/chart/edits/placement_edits.h"
#include "core/drawing/edits/layout_edits.h"
#include "core/drawing/edits/note_edits.h"
#include "editor/painting/painting.h"
#include "editor/widgets/qt_strings.h"

#include <QKeyEvent>
#include <QPlainTextEdit>

#include <algorithm>

namespace statewick {
namespace {

/// In screen pixels.
constexpr QSize smallestNoteField(200, 96);

class NoteField : public QPlainTextEdit {
public:
    using Keeper = std::function<void(const std::string& text)>;

    NoteField(Workbench& bench, const Rect& over, const std::string& text, Keeper keep)
        : QPlainTextEdit(toQString(text), bench.view.viewport()), m_view(bench.view),
          m_keep(std::move(keep)) {
        setAccessibleName(Workbench::tr("Note"));
        setPlaceholderText(Workbench::tr("Write a note. Ctrl+Enter, or a click elsewhere, keeps it."));
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        connect(&bench.document, &ChartDocument::changed, this, &NoteField::dismiss);
        connect(&bench, &Workbench::typingFinished, this, &NoteField::finish);
        m_view.viewport()->installEventFilter(this);
        m_view.ensureVisible(toQt(Rect::at(over.corner(), {})));
        cover(m_view.mapFromScene(toQt(over)).boundingRect());
        moveCursor(QTextCursor::End);
        show();
        setFocus();
    }

protected:
    bool event(QEvent* event) override {
        const auto* press = dynamic_cast<QKeyEvent*>(event);
        if (!press || event->type() == QEvent::KeyRelease) {
            return QPlainTextEdit::event(event);
        }
        const int key = press->key();
        const bool isEnter = key == Qt::Key_Return || key == Qt::Key_Enter;
        const bool keeps = key == Qt::Key_Tab || key == Qt::Key_Backtab ||
                           (isEnter && press->modifiers().testFlag(Qt::ControlModifier));
        if (!keeps && key != Qt::Key_Escape) {
            return QPlainTextEdit::event(event);
        }
        event->accept();
        if (event->type() == QEvent::KeyPress) {
            keeps ? finish() : dismiss();
        }
        return true;
    }

    void focusOutEvent(QFocusEvent* event) override {
        QPlainTextEdit::focusOutEvent(event);
        if (event->reason() != Qt::PopupFocusReason && event->reason() != Qt::ActiveWindowFocusReason) {
            finish();
        }
    }

    /// A zoom would move the note from under the field.
    bool eventFilter(QObject* watched, QEvent* event) override {
        if (watched == parentWidget() && event->type() == QEvent::Wheel) {
            finish();
        }
        return QPlainTextEdit::eventFilter(watched, event);
    }

    void wheelEvent(QWheelEvent* event) override {
        QPlainTextEdit::wheelEvent(event);
        event->accept();
    }

private:
    void cover(QRect place) {
        const QRect room = parentWidget()->rect();
        place.setSize(place.size().expandedTo(smallestNoteField).boundedTo(room.size()));
        place.moveTo(std::clamp(place.left(), 0, room.width() - place.width()),
                     std::clamp(place.top(), 0, room.height() - place.height()));
        setGeometry(place);
    }

    void dismiss() {
        m_keep = nullptr;
        if (hasFocus()) {
            m_view.setFocus();
        }
        hide();
        deleteLater();
    }

    void finish() {
        if (const Keeper keep = m_keep) {
            dismiss();
            keep(toPlainText().trimmed().toStdString());
        }
    }

    QGraphicsView& m_view;
    /// Empty once the field has closed.
    Keeper m_keep;
};

} // namespace

void createNote(Workbench& bench, Point corner) {
    new NoteField(bench, Rect::at(corner, {}), {}, [&bench, corner](const std::string& text) {
        const Id note = randomId();
        Chart chart = bench.document.chart();
        const StateIndex holder = containerAt(bench.index(), bench.drawing(), corner);
        putNoteIn(chart.layout, note, bench.drawing().states[holder], corner);
        bench.document.apply(Workbench::tr("Add note"), withNoteText(chart, note, text));
        bench.document.select({Element::note(note)});
    });
}

void typeNote(Workbench& bench, const Id& note) {
    if (const std::optional<Rect> box = drawnBox(bench.index(), bench.drawing(), note)) {
        const std::string before = placementIn(bench.document.chart().layout, note).noteText.value_or("");
        new NoteField(bench, *box, before, [&bench, note](const std::string& text) {
            bench.document.apply(Workbench::tr("Edit note"),
                                 withNoteText(bench.document.chart(), note, text));
        });
    }
}

} // namespace statewick
