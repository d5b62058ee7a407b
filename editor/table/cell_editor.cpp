#include "editor/table/cell_editor.h"

#include "editor/table/state_list_field.h"
#include "editor/table/table_words.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/qt_strings.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QTableView>

#include <algorithm>

namespace statewick {
namespace {

QStringList namesToOffer(const ChartIndex& index, TransitionCell cell) {
    const bool isSource = cell == TransitionCell::From;
    QStringList names;
    QStringList others{isSource ? "*" : "pop"};
    for (StateIndex state = 1; state < index.tree().size(); ++state) {
        if (!isSource || canBeLeft(index.state(state))) {
            names.append(toQString(stateListText(index, {index.tree().path(state)})));
        }
        if (isSource && !index.tree().isLeaf(state)) {
            others.append(toQString(wildcardFor(index.tree().shortestReference(state))));
        }
    }
    return names + others;
}

const char* codeKeyOf(TransitionCell cell) {
    if (cell == TransitionCell::Event) {
        return "trigger";
    }
    return cell == TransitionCell::Guard ? "if" : "do";
}

} // namespace

CellEditor::CellEditor(ChartDocument& document, QTableView& view) : m_document(document), m_view(view) {
    connect(&document, &ChartDocument::changed, this, [this] {
        if (!m_document.index().findTransition(m_request.transition)) {
            abandon();
        }
    });
}

void CellEditor::open(const QModelIndex& over, Request request) {
    abandon();
    m_request = std::move(request);
    m_over = over;
    m_codeField = nullptr;
    m_view.scrollTo(over);
    const Transition& transition = *m_document.index().findTransition(m_request.transition);
    const QString text =
        m_request.typed.value_or(toQString(cellText(m_document.index(), transition, m_request.cell)));
    const bool holdsStates = m_request.cell == TransitionCell::From || m_request.cell == TransitionCell::To;
    m_frame = new QWidget(m_view.viewport());
    m_field = holdsStates ? newStateField(text) : newCodeField(text);
    m_field->setAccessibleName(tr("Cell: %1").arg(cellTitle(m_request.cell)));
    auto* layout = new QVBoxLayout(m_frame);
    layout->setContentsMargins({});
    layout->addWidget(m_field);
    m_frame->installEventFilter(this);
    m_field->installEventFilter(this);
    place();
    m_frame->show();
    m_field->setFocus();
    if (auto* states = dynamic_cast<StateListField*>(m_field);
        states && (text.isEmpty() || m_request.typed)) {
        states->offerNames();
    } else if (m_codeField && m_request.typed) {
        // Once it has the focus, so that it offers to complete the first letter too.
        m_codeField->insertPlainText(text);
    }
}

QWidget* CellEditor::newStateField(const QString& text) {
    auto* field = new StateListField(namesToOffer(m_document.index(), m_request.cell));
    field->setPlaceholderText(m_request.cell == TransitionCell::To ? tr("stays") : tr("a state, or *"));
    field->setText(text);
    if (!m_request.typed) {
        field->selectAll();
    }
    m_typedText = [field] { return field->text(); };
    return field;
}

QWidget* CellEditor::newCodeField(const QString& text) {
    auto* field =
        new CodeField(m_document, {Element::transition(m_request.transition), codeKeyOf(m_request.cell)},
                      CodeField::Mode::Draft);
    if (!m_request.typed) {
        field->showText(text);
        field->selectAll();
    }
    m_typedText = [field] { return field->text(); };
    m_codeField = field;
    return field;
}

void CellEditor::place() {
    constexpr int leastCodeWidth = 320;
    const QRect room = m_view.viewport()->rect();
    QRect box = m_view.visualRect(m_over);
    // Code needs more room than a cell has.
    box.setWidth(std::min(std::max(box.width(), m_codeField ? leastCodeWidth : 0), room.width()));
    box.moveLeft(std::max(room.left(), std::min(box.left(), room.right() + 1 - box.width())));
    box.setHeight(std::max(box.height(), m_frame->minimumSizeHint().height()));
    box.moveTop(std::max(room.top(), std::min(box.top(), room.bottom() + 1 - box.height())));
    m_frame->setGeometry(box);
}

void CellEditor::abandon() {
    if (QWidget* frame = std::exchange(m_frame, nullptr)) {
        m_field = nullptr;
        if (frame->isAncestorOf(m_view.window()->focusWidget())) {
            m_view.setFocus();
        }
        frame->hide();
        frame->deleteLater();
    }
}

bool CellEditor::commit(const Request& request, const QString& text) {
    // Selecting the new transition has made the inspector close the step that added it.
    if (!request.mergeKey.isEmpty()) {
        m_document.reopenStep();
    }
    Result<Chart> edited =
        withCellText(m_document.index(), request.transition, request.cell, text.toStdString());
    if (edited && m_codeField) {
        edited = m_codeField->withDeclarations(*edited);
    }
    return m_document.tryApply(tr("Edit transition"), edited, request.mergeKey);
}

void CellEditor::finish() {
    if (m_frame) {
        const QString text = m_typedText();
        abandon();
        commit(m_request, text);
    }
}

void CellEditor::confirm(int step) {
    const Request request = m_request;
    if (!commit(request, m_typedText())) {
        return setStyleFlag(*m_field, "invalid", true);
    }
    abandon();
    if (step != 0 && request.goOn) {
        request.goOn(step);
    }
}

void CellEditor::cancel() {
    const Request request = m_request;
    abandon();
    if (request.cancel) {
        request.cancel();
    }
}

bool CellEditor::handleKey(const QKeyEvent& event) {
    switch (event.key()) {
    case Qt::Key_Return:
    case Qt::Key_Enter:
        confirm(0);
        return true;
    case Qt::Key_Tab:
    case Qt::Key_Backtab:
        confirm(event.key() == Qt::Key_Backtab || event.modifiers().testFlag(Qt::ShiftModifier) ? -1 : 1);
        return true;
    case Qt::Key_Escape:
        cancel();
        return true;
    default:
        return false;
    }
}

bool CellEditor::eventFilter(QObject* watched, QEvent* event) {
    if (watched == m_field && event->type() == QEvent::FocusOut) {
        const Qt::FocusReason reason = static_cast<QFocusEvent*>(event)->reason();
        if (reason != Qt::PopupFocusReason && reason != Qt::ActiveWindowFocusReason) {
            finish();
        }
    } else if (watched == m_frame && event->type() == QEvent::LayoutRequest) {
        place();
    }
    const bool isOwn = watched == m_field || watched == m_frame;
    return isOwn && event->type() == QEvent::KeyPress && handleKey(*static_cast<QKeyEvent*>(event));
}

} // namespace statewick
