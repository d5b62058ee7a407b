#include "editor/assist/code_field.h"

#include "editor/assist/assistant.h"
#include "editor/assist/code_actions.h"
#include "editor/assist/code_colours.h"
#include "editor/assist/code_context.h"
#include "editor/theme/icons.h"
#include "editor/theme/theme.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/qt_strings.h"

#include <QKeyEvent>
#include <QMenu>
#include <QRegularExpression>

#include <algorithm>

namespace statewick {
namespace {

bool hasWholeWord(const QString& text, const std::string& word) {
    const QString pattern = "(?<!\\w)" + QRegularExpression::escape(toQString(word)) + "(?!\\w)";
    return text.contains(QRegularExpression(pattern, QRegularExpression::UseUnicodePropertiesOption));
}

} // namespace

CodeField::CodeField(ChartDocument& document, Place place, Mode mode)
    : TextField({.takesLines = mode == Mode::Live && roleOfKey(place.key) == CodeRole::Block,
                 .isLive = mode == Mode::Live}),
      m_document(document), m_place(std::move(place)), m_mode(mode),
      m_assistant(std::make_unique<Assistant>(*this)) {
    connect(this, &TextField::edited, this, [this] { m_typingPosition = textCursor().position(); });
    connect(this, &QPlainTextEdit::textChanged, this, &CodeField::review);
    connect(this, &QPlainTextEdit::cursorPositionChanged, this, [this] {
        // A keystroke moves the cursor before it reports the new text.
        if (textCursor().position() != m_typingPosition && text() == m_reviewedText) {
            m_typingPosition = -1;
            review();
        }
    });
    connect(&document, &ChartDocument::changed, this, [this](const ChartDiff& diff) {
        if (diff.changesLogic) {
            review();
        }
    });
}

CodeField::~CodeField() {
    // The base class still has signals and events to send as it goes.
    disconnect(this, nullptr, this, nullptr);
    removeEventFilter(this);
}

Chart CodeField::withDeclarations(Chart chart) const {
    for (const MissingDeclaration& missing : m_drafted) {
        const auto isNamed = [this](const Declaration& each) { return hasWholeWord(text(), each.name); };
        const Declaration& declaration = missing.declaration;
        const bool isNew = !declaresName(chart, missing.kind, declaration.name);
        const bool namesParam =
            missing.kind != DeclarationKind::Host && std::ranges::any_of(declaration.params, isNamed);
        if ((isNew && isNamed(declaration)) || namesParam) {
            chart = withDeclared(chart, missing);
        }
    }
    return chart;
}

CodeSite CodeField::site() {
    m_chart = withDeclarations(m_document.chart());
    // A drafted variable gets a new id each time, which is no reason to read the names again.
    if (!m_drafted.empty()) {
        for (Declaration& variable : m_chart.editDeclared(DeclarationKind::Variable)) {
            variable.id.clear();
        }
    }
    m_names = CodeContext::of(m_document).namesIn(m_chart);
    const CodeSite stored = CodeSite::at(m_document.index(), *m_names, m_place);
    return {m_chart, *m_names, stored.role, stored.events, stored.setting};
}

void CodeField::review() {
    m_reviewedText = text();
    m_isColouredForDark = theme().isDark;
    const std::string code = m_reviewedText.toStdString();
    const std::vector<Mistake> mistakes = code.empty() ? std::vector<Mistake>() : reviewCode(code, site());
    const bool isTyping = hasFocus() && m_typingPosition == textCursor().position();
    const std::size_t cursor = offsetOf(textCursor().position());
    std::vector<Span> underlined;
    for (const Mistake& mistake : mistakes) {
        if (mistake.isError && !(isTyping && mistake.isUnfinished(code, cursor))) {
            underlined.push_back(mistake.error.span);
        }
    }
    QSignalBlocker notAnEdit(this);
    decorateCode(*document(), code, roleOfKey(m_place.key), underlined);
    notAnEdit.unblock();
    viewport()->update();
    if (hasFocus()) {
        setStyleFlag(*this, "invalid", !underlined.empty());
        m_assistant->update(mistakes, isTyping);
    }
}

void CodeField::typeOver(Span span, const std::string& typed) {
    QTextCursor cursor = textCursor();
    cursor.setPosition(positionOf(span.begin));
    cursor.setPosition(positionOf(span.end), QTextCursor::KeepAnchor);
    setTextCursor(cursor);
    insertPlainText(toQString(typed));
    review();
}

void CodeField::rewrite(const std::string& wanted) {
    const QString before = text();
    const QString after = toQString(wanted);
    const auto start = std::ranges::mismatch(before, after).in1 - before.begin();
    const auto kept =
        std::mismatch(before.rbegin(), before.rend() - start, after.rbegin(), after.rend() - start).first -
        before.rbegin();
    QTextCursor cursor(document());
    cursor.setPosition(static_cast<int>(start));
    cursor.setPosition(static_cast<int>(before.size() - kept), QTextCursor::KeepAnchor);
    m_document.closeStep();
    cursor.insertText(after.mid(start, after.size() - kept - start));
    m_typingPosition = -1;
    review();
}

void CodeField::declare(const std::vector<MissingDeclaration>& declarations) {
    m_typingPosition = -1;
    if (isDraft()) {
        m_drafted.insert(m_drafted.end(), declarations.begin(), declarations.end());
        return review();
    }
    handOver();
    Chart chart = m_document.chart();
    for (const MissingDeclaration& missing : declarations) {
        chart = withDeclared(chart, missing);
    }
    m_document.apply(tr("Declare"), chart);
}

void CodeField::handOver() {
    if (!isDraft()) {
        emit finished();
    } else if (parentWidget()) {
        parentWidget()->setFocus();
    }
}

std::function<void()> CodeField::responseTo(const QKeyEvent& event) {
    const QKeySequence pressed(event.keyCombination());
    if (pressed != Qt::Key_F2 && pressed != usagesKey() && pressed != extractionKey()) {
        return m_assistant->responseTo(event);
    }
    const std::vector<CodeAction> actions = codeActionsFor(*this);
    std::function<void()> run = std::ranges::find(actions, pressed, &CodeAction::key)->run;
    if (!run && pressed == extractionKey() && textCursor().hasSelection()) {
        return [this] {
            emit m_document.refused(tr("Select a whole condition, or whole statements, to give a name to."));
        };
    }
    return run;
}

bool CodeField::eventFilter(QObject* watched, QEvent* event) {
    const bool isKey = event->type() == QEvent::KeyPress || event->type() == QEvent::ShortcutOverride;
    const std::function<void()> response =
        watched == this && isKey ? responseTo(*static_cast<QKeyEvent*>(event)) : nullptr;
    if (!response) {
        return watched != this && TextField::eventFilter(watched, event);
    }
    event->accept();
    if (event->type() == QEvent::KeyPress) {
        response();
    }
    return true;
}

void CodeField::focusInEvent(QFocusEvent* event) {
    TextField::focusInEvent(event);
    // The filter that is installed last is asked first.
    installEventFilter(this);
    CodeContext::of(m_document).forgetNames();
    review();
    emit focusChanged();
}

void CodeField::focusOutEvent(QFocusEvent* event) {
    m_typingPosition = -1;
    TextField::focusOutEvent(event);
    m_assistant->close();
    review();
    emit focusChanged();
}

void CodeField::changeEvent(QEvent* event) {
    TextField::changeEvent(event);
    if (event->type() == QEvent::PaletteChange && m_isColouredForDark != theme().isDark) {
        review();
    }
}

void CodeField::hideEvent(QHideEvent* event) {
    m_assistant->close();
    TextField::hideEvent(event);
}

void CodeField::contextMenuEvent(QContextMenuEvent* event) {
    if (event->reason() == QContextMenuEvent::Mouse && !textCursor().hasSelection()) {
        setTextCursor(cursorForPosition(event->pos()));
    }
    QMenu* menu = createStandardContextMenu();
    menu->setAttribute(Qt::WA_DeleteOnClose);
    QAction* firstStandard = menu->actions().value(0);
    for (const CodeAction& each : codeActionsFor(*this)) {
        auto* action = new QAction(each.iconName.isEmpty() ? QIcon() : icon(each.iconName),
                                   each.text + '\t' + each.key.toString(QKeySequence::NativeText), menu);
        action->setEnabled(each.run != nullptr);
        connect(action, &QAction::triggered, this, [run = each.run] { run(); });
        menu->insertAction(firstStandard, action);
    }
    menu->insertSeparator(firstStandard);
    menu->popup(event->globalPos());
}

} // namespace statewick
