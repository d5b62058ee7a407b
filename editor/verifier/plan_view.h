#pragma once

#include "editor/verifier/live_planner.h"

#include <QWidget>

class QComboBox;
class QToolButton;

namespace statewick {

class CodeField;
class ElidedLabel;
class SentenceList;

/// A goal to write, and the cheapest way to it, step by step.
class PlanView : public QWidget {
    Q_OBJECT

public:
    PlanView(LivePlanner& planner, ChartDocument& document);

    /// Shows the planner's goal, and takes the focus.
    void followQuestion();

protected:
    void changeEvent(QEvent* event) override;

private:
    void plan();
    void refresh();
    QString summary() const;
    void listSteps(const LivePlanner::Answer& answer);

    LivePlanner& m_planner;
    CodeField* m_goal;
    QComboBox* m_origin;
    QToolButton* m_play;
    ElidedLabel* m_summary;
    SentenceList* m_steps;
};

} // namespace statewick
