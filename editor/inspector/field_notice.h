#pragma once

#include "core/compile/problem.h"
#include "editor/document/document.h"

#include <QWidget>

class QLabel;
class QToolButton;

namespace statewick {

/// What is wrong with a field, shown beneath it. Hidden while nothing is.
class FieldNotice : public QWidget {
public:
    explicit FieldNotice(Document& document);

    /// Why the typed text was not taken. It hides any problem, which is about the older text.
    void setRefusal(const QString& refusal);
    void setProblem(std::optional<Problem> problem);

    bool hasRefusal() const { return !m_refusal.isEmpty(); }
    bool showsError() const {
        return !m_refusal.isEmpty() || (m_problem && m_problem->severity() == Severity::Error);
    }

private:
    void present();

    QLabel* m_mark;
    QLabel* m_text;
    QToolButton* m_fix;
    QString m_refusal;
    std::optional<Problem> m_problem;
};

} // namespace statewick
