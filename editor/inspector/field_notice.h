#pragma once

#include "editor/document/live_check.h"

#include <QWidget>

class QLabel;

namespace statewick {

class FixButtons;

/// What is wrong with a field, shown beneath it. Hidden while nothing is.
class FieldNotice : public QWidget {
public:
    FieldNotice(ChartDocument& document, const LiveCheck& check);

    /// Why the typed text was not taken. It hides any problem, which is about the older text.
    void setRefusal(const QString& refusal);
    void setProblem(std::optional<Problem> problem);

    bool hasRefusal() const { return !m_refusal.isEmpty(); }
    bool showsError() const {
        return !m_refusal.isEmpty() || (m_problem && m_problem->severity() == Severity::Error);
    }

private:
    void makeParts();
    void present();

    ChartDocument& m_document;
    const LiveCheck& m_check;
    // Most fields never have anything to show, and each selection makes its fields anew.
    QLabel* m_mark = nullptr;
    QLabel* m_text = nullptr;
    FixButtons* m_fixes = nullptr;
    QString m_refusal;
    std::optional<Problem> m_problem;
};

} // namespace statewick
