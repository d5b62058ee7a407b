#pragma once

#include "core/assist/code_quick_fixes.h"
#include "core/assist/completion.h"
#include "editor/assist/assist_popup.h"

#include <QPointer>

class QKeyEvent;

namespace statewick {

class CodeField;

/// Decides what to offer beneath a code field, and which keys belong to the offers.
class Assistant {
public:
    explicit Assistant(CodeField& field) : m_field(field) {}
    ~Assistant() { delete m_popup; }
    Assistant(const Assistant&) = delete;
    Assistant& operator=(const Assistant&) = delete;

    /// `isTyping` says that the cursor is where the last keystroke left it.
    void update(const std::vector<Mistake>& mistakes, bool isTyping);
    void close();

    /// What the key does, if it is one for the assistant right now. Any other is the field's, or its owner's.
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
    /// As the last completion left it, if that ended in `)`.
    QString m_textWithClosedCall;
    /// The candidates come first among the rows.
    int m_candidateCount = 0;
    /// The rows of Alt+Enter and of Alt+Shift+Enter, or -1.
    int m_fixRow = -1;
    int m_declareAllRow = -1;
};

} // namespace statewick
