#pragma once

#include "core/search/planner.h"
#include "editor/commands/planning_commands.h"
#include "editor/document/live_check.h"

namespace statewick {

class Debugger;

/// Answers "how do I get here?" for one open chart, from its start or from where its run stands.
class LivePlanner : public AbstractPlanner {
    Q_OBJECT

public:
    /// The chart as it is now, or why it cannot run.
    using Compile = std::function<Result<LiveCheck::Outcome, QString>()>;

    struct Answer {
        Plan plan;
        std::shared_ptr<const Program> program;
        /// The saved machine that the plan starts from. Empty for a plan from the start.
        std::string origin;
    };

    /// `window` is the parent of what shows progress.
    LivePlanner(ChartDocument& document, const LiveCheck& check, Debugger& debugger, QWidget& window,
                Compile compile);

    bool isGoal(const Element& element) const override;
    void ask(const Element& element) override;
    void plan(const std::string& goal);
    /// Plays the plan in the debugger. If the run has moved since, it plans again first.
    void play();

    bool hasRun() const;
    bool startsFromRun() const { return m_prefersRun && hasRun(); }
    void setPrefersRun(bool prefersRun);

    const std::string& goal() const { return m_goal; }
    const std::optional<Answer>& answer() const { return m_answer; }
    /// Why the last question has no answer. May be empty.
    const QString& refusal() const { return m_refusal; }

signals:
    void changed();
    /// The user has asked through a command, so the planner's panel should show goal().
    void asked();

private:
    std::string goalTextOf(const Element& element) const;
    Result<Answer, QString> search();
    void forget();

    ChartDocument& m_document;
    const LiveCheck& m_check;
    Debugger& m_debugger;
    QWidget& m_window;
    Compile m_compile;
    bool m_prefersRun = true;
    std::string m_goal;
    std::optional<Answer> m_answer;
    /// The check that was the latest when the answer was found.
    LiveCheck::Outcome m_planned;
    QString m_refusal;
};

} // namespace statewick
