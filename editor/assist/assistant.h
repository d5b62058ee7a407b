#pragma once

#include "core/assist/code_quick_fixes.h"
#include "core/assist/completion.h"
#include "editor/assist/assist_popup.h"

#include <QPointer>

class QKeyEvent;

namespace statewick {

class CodeField;

/// Offers completions and quick fixes beneath a code field, and handles the keys that pick them.
class Assistant {
public:
    explicit Assistant(CodeField& field) : m_field(field) {}
    ~Assistant() { delete m_popup; }
    Assistant(const Assistant&) = delete;
    Assistant& operator=(const Assistant&) = delete;

    /// `isTyping` says that the cursor is where the last keystroke left it.
    void update(const std::vector<Mistake>& mistakes, bool isTyping);
    void close();

    /// What the key does to the suggestions. Empty if it should go to the field as usual.
    std::function<void()> responseTo(const QKeyEvent& event);

private:
    void show(bool wantsAllCandidates);
    const Mistake* mistakeAtHand(std::size_t cursor) const;
    void addCandidates(AssistPopup::Content& content, const Completion& completion);
    void addQuickFixes(AssistPopup::Content& content, std::vector<CodeQuickFix> fixes, bool isUnfinished);
    void addDeclareAll(AssistPopup::Content& content);
    std::function<void()> responseToArrow(bool isDown);
    /// Whether a `)` would only close what the last completion has just closed.
    bool repeatsACompletedBracket() const;

    CodeField& m_field;
    QPointer<AssistPopup> m_popup;
    std::vector<Mistake> m_mistakes;
    bool m_isTyping = false;
    /// The field's text after the last completion, if that completion ended in `)`.
    QString m_textWithClosedCall;
    /// How many rows are completions. They come before the quick fixes.
    int m_candidateCount = 0;
    /// The rows of Alt+Enter and of Alt+Shift+Enter, or -1.
    int m_fixRow = -1;
    int m_declareAllRow = -1;
};

} // namespace statewick
