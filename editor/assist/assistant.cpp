#include "editor/assist/assistant.h"

#include "editor/assist/code_field.h"
#include "editor/display/element_display.h"
#include "editor/display/fix_buttons.h"
#include "editor/display/problem_display.h"
#include "editor/theme/icons.h"
#include "editor/theme/theme.h"
#include "editor/widgets/qt_strings.h"

#include <QKeyEvent>

#include <algorithm>

namespace statewick {
namespace {

QIcon candidateIcon(const Candidate& candidate) {
    switch (candidate.kind) {
    case Candidate::Kind::Declaration:
        return icon(wordsFor(candidate.declarationKind).iconName, theme().mutedText);
    case Candidate::Kind::State:
        return icon("state", theme().mutedText);
    case Candidate::Kind::Param:
        return icon("event", theme().mutedText);
    case Candidate::Kind::BuiltIn:
        break;
    }
    return icon("built-in", theme().mutedText);
}

bool declaresSomething(const CodeQuickFix& fix) {
    return fix.missing.has_value();
}

} // namespace

void Assistant::update(const std::vector<Mistake>& mistakes, bool isTyping) {
    m_mistakes = mistakes;
    m_isTyping = isTyping;
    show(false);
}

void Assistant::close() {
    m_candidateCount = 0;
    m_fixRow = -1;
    m_declareAllRow = -1;
    if (m_popup) {
        m_popup->present({});
    }
}

void Assistant::show(bool wantsAllCandidates) {
    const std::string text = m_field.text().toStdString();
    const std::size_t cursor = m_field.offsetOf(m_field.textCursor().position());
    const CodeSite site = m_field.site();
    AssistPopup::Content content;
    if (wantsAllCandidates || m_isTyping) {
        if (const Completion completion = completeAt(text, cursor, site);
            wantsAllCandidates || completion.opensUnasked) {
            addCandidates(content, completion);
        }
    }
    m_candidateCount = static_cast<int>(content.rows.size());
    m_fixRow = -1;
    m_declareAllRow = -1;
    if (const Mistake* mistake = mistakeAtHand(cursor)) {
        const bool isUnfinished = mistake->isError && m_isTyping && mistake->isUnfinished(text, cursor);
        if (!isUnfinished && m_candidateCount == 0) {
            content.mark = severityIcon(mistake->isError ? Severity::Error : Severity::Hint);
            content.message = toQString(mistake->error.message);
        }
        if (isUnfinished || m_candidateCount == 0) {
            addQuickFixes(content, codeQuickFixesFor(*mistake, text, site), isUnfinished);
        }
        if (m_candidateCount == 0) {
            addDeclareAll(content);
        }
    }
    if (!m_popup && (!content.rows.empty() || !content.message.isEmpty())) {
        m_popup = new AssistPopup(m_field);
    }
    if (m_popup) {
        m_popup->present(std::move(content));
    }
}

/// The last one that starts before the cursor, or else the first. Of what is unfinished, only a new name
/// counts.
const Mistake* Assistant::mistakeAtHand(std::size_t cursor) const {
    const std::string text = m_field.text().toStdString();
    const Mistake* found = nullptr;
    for (const Mistake& mistake : m_mistakes) {
        const bool isPassedOver = m_isTyping && mistake.isError && mistake.isUnfinished(text, cursor) &&
                                  mistake.error.kind != CodeError::Kind::UnknownName;
        if (!isPassedOver && (!found || mistake.error.span.begin <= cursor)) {
            found = &mistake;
        }
    }
    return found;
}

void Assistant::addCandidates(AssistPopup::Content& content, const Completion& completion) {
    const std::string text = m_field.text().toStdString();
    for (const Candidate& candidate : completion.candidates) {
        const auto insert = [this, word = completion.word,
                             insertion = completion.insertionOf(candidate, text)] {
            m_field.typeOver(word, insertion);
            m_textWithClosedCall = insertion.ends_with(')') ? m_field.text() : QString();
        };
        content.rows.push_back({candidateIcon(candidate), toQString(candidate.name),
                                toQString(candidate.detail),
                                content.rows.empty() ? AssistPopup::tr("Tab") : QString(), insert});
    }
}

void Assistant::addQuickFixes(AssistPopup::Content& content, std::vector<CodeQuickFix> fixes,
                              bool isUnfinished) {
    // A word that is still being typed is not misspelt, and where it may be a known one it needs little room.
    if (isUnfinished) {
        std::erase_if(fixes, std::not_fn(declaresSomething));
    }
    if (m_candidateCount > 0 && fixes.size() > 1) {
        fixes.resize(1);
    }
    const auto declaration = std::ranges::find_if(fixes, declaresSomething);
    const auto preferred = declaration == fixes.end() ? fixes.begin() : declaration;
    for (auto fix = fixes.begin(); fix != fixes.end(); ++fix) {
        const auto apply = [this, chosen = *fix] {
            if (chosen.missing) {
                m_field.declare({*chosen.missing});
            } else if (chosen.text) {
                m_field.rewrite(*chosen.text);
            }
        };
        m_fixRow = fix == preferred ? static_cast<int>(content.rows.size()) : m_fixRow;
        content.rows.push_back({icon(fix->missing ? "add" : "fix", theme().accent), toQString(fix->title),
                                toQString(fix->detail),
                                fix == preferred ? AssistPopup::tr("Alt+Enter") : QString(), apply});
    }
}

void Assistant::addDeclareAll(AssistPopup::Content& content) {
    const std::string text = m_field.text().toStdString();
    const CodeSite site = m_field.site();
    std::vector<MissingDeclaration> all;
    QStringList names;
    for (const Mistake& mistake : m_mistakes) {
        const QString name = toQString(mistake.error.span.of(text));
        if (mistake.error.kind != CodeError::Kind::UnknownName || names.contains(name)) {
            continue;
        }
        const std::vector<CodeQuickFix> fixes = codeQuickFixesFor(mistake, text, site);
        if (const auto first = std::ranges::find_if(fixes, declaresSomething); first != fixes.end()) {
            all.push_back(*first->missing);
            names.append(name);
        }
    }
    if (all.size() > 1) {
        m_declareAllRow = static_cast<int>(content.rows.size());
        content.rows.push_back({icon("add", theme().accent), AssistPopup::tr("Declare all"), names.join(", "),
                                AssistPopup::tr("Alt+Shift+Enter"), [this, all] { m_field.declare(all); }});
    }
}

std::function<void()> Assistant::responseToArrow(bool isDown) {
    const int rows = m_popup ? m_popup->rowCount() : 0;
    const int chosen = m_popup ? m_popup->chosenRow() : -1;
    QTextCursor cursor = m_field.textCursor();
    const bool movesCursor = cursor.movePosition(QTextCursor::Down) && m_candidateCount == 0;
    if (chosen < 0 && (!isDown || movesCursor)) {
        return {};
    }
    if (rows == 0) {
        return [this] { show(true); };
    }
    return [this, row = std::min(chosen + (isDown ? 1 : -1), rows - 1)] { m_popup->choose(row); };
}

bool Assistant::repeatsACompletedBracket() const {
    const QString text = m_field.text();
    const QString before = text.left(m_field.textCursor().position());
    return text == m_textWithClosedCall && before.endsWith(')') && before.count('(') <= before.count(')');
}

std::function<void()> Assistant::responseTo(const QKeyEvent& event) {
    const auto picking = [this](int row) {
        return row < 0 ? std::function<void()>() : [this, row] { m_popup->pick(row); };
    };
    const int chosen = m_popup ? m_popup->chosenRow() : -1;
    if (isFixKey(event)) {
        const int row = event.modifiers().testFlag(Qt::ShiftModifier) ? m_declareAllRow : chosen;
        // With nothing to mend, it must still not count as Enter.
        return row < 0 && m_fixRow < 0 ? [] {} : picking(row < 0 ? m_fixRow : row);
    }
    if (event.key() == Qt::Key_Space && event.modifiers() == Qt::ControlModifier) {
        return [this] { show(true); };
    }
    if (event.text() == ")" && repeatsACompletedBracket()) {
        return [this] { m_textWithClosedCall.clear(); };
    }
    if ((event.modifiers() & ~Qt::KeypadModifier) != 0) {
        return {};
    }
    switch (event.key()) {
    case Qt::Key_Up:
    case Qt::Key_Down:
        return responseToArrow(event.key() == Qt::Key_Down);
    case Qt::Key_Return:
    case Qt::Key_Enter:
        return picking(chosen);
    case Qt::Key_Tab:
        return picking(chosen < 0 && m_candidateCount > 0 ? 0 : chosen);
    case Qt::Key_Escape:
        // In a draft Esc cancels, and a mere hint does not stand in the way of that.
        if (chosen >= 0 || m_candidateCount > 0 || (m_popup && m_popup->isVisible() && !m_field.isDraft())) {
            return [this] { close(); };
        }
        return {};
    default:
        return {};
    }
}

} // namespace statewick
