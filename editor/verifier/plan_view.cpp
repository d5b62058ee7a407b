#include "editor/verifier/plan_view.h"

#include "core/scenario/wording.h"
#include "editor/assist/code_field.h"
#include "editor/display/problem_display.h"
#include "editor/theme/icons.h"
#include "editor/theme/theme.h"
#include "editor/verifier/play_display.h"
#include "editor/verifier/sentence_list.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/elided_label.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QEvent>
#include <QToolButton>

namespace statewick {
namespace {

QString stepSentence(const Definition& definition, const PlayStep& step) {
    const QString sentence = capitalised(stepText(definition, step));
    const QString moves = toQString(describeMoves(definition, step.transitions));
    return step.transitions.empty() ? sentence : PlanView::tr("%1:  %2").arg(sentence, moves);
}

} // namespace

PlanView::PlanView(LivePlanner& planner, ChartDocument& document)
    : m_planner(planner), m_goal(new CodeField(document, {{}, "goal"}, CodeField::Mode::Draft)),
      m_origin(new QComboBox),
      m_play(chipButton("simulate", tr("Play the plan"), tr("Take these steps in the debugger"))),
      m_summary(new ElidedLabel), m_steps(new SentenceList(tr("Steps of the plan"))) {
    QToolButton* find =
        chipButton("plan", tr("Find a way"), tr("Look for the cheapest way to make the goal true"));
    QLabel* question = plainLabel(tr("How do I get to"));
    question->setWordWrap(false);
    question->setMinimumWidth(0);
    m_goal->setAccessibleName(tr("Goal"));
    m_goal->setPlaceholderText(tr("a condition, such as in(State) and gold > 3"));
    m_origin->setAccessibleName(tr("Where the plan begins"));
    m_origin->addItems({tr("from the start"), tr("from where the run is")});
    m_origin->setProperty("compact", true);
    m_summary->setProperty("role", "heading");
    auto* asking = new QHBoxLayout;
    asking->setContentsMargins(8, 5, 8, 2);
    asking->addWidget(question);
    asking->addWidget(m_goal, 1);
    asking->addWidget(m_origin);
    asking->addWidget(find);
    auto* answering = new QHBoxLayout;
    answering->setContentsMargins(8, 2, 8, 4);
    answering->addWidget(m_summary, 1);
    answering->addWidget(m_play);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    for (QHBoxLayout* row : {asking, answering}) {
        row->setSpacing(6);
        column->addLayout(row);
    }
    column->addWidget(m_steps, 1);

    connect(&planner, &LivePlanner::changed, this, &PlanView::refresh);
    connect(find, &QToolButton::clicked, this, &PlanView::plan);
    connect(m_play, &QToolButton::clicked, &planner, &LivePlanner::play);
    connect(m_goal, &TextField::finished, this, [this] {
        // It also finishes when the focus leaves it.
        if (m_goal->hasFocus()) {
            plan();
        }
    });
    connect(m_origin, &QComboBox::activated, this, [this](int choice) {
        m_planner.setPrefersRun(choice == 1);
        plan();
    });
    refresh();
}

void PlanView::followQuestion() {
    m_goal->showText(toQString(m_planner.goal()));
    (m_play->isEnabled() ? static_cast<QWidget*>(m_play) : m_goal)->setFocus();
}

void PlanView::changeEvent(QEvent* event) {
    QWidget::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        refresh();
    }
}

void PlanView::plan() {
    if (const QString goal = m_goal->text().trimmed(); goal.isEmpty()) {
        m_goal->setFocus();
    } else {
        m_planner.plan(goal.toStdString());
    }
}

QString PlanView::summary() const {
    const std::optional<LivePlanner::Answer>& answer = m_planner.answer();
    if (!answer) {
        return m_planner.refusal().isEmpty() ? tr("Write a goal, or right-click a state and ask there.")
                                             : m_planner.refusal();
    }
    const Plan& found = answer->plan;
    const bool isFromStart = answer->origin.empty();
    if (found.kind == Plan::Kind::Impossible) {
        return isFromStart ? tr("There is no way.") : tr("There is no way from where the run is.");
    }
    if (found.kind == Plan::Kind::Unknown) {
        return tr("No way was found, but not everything was searched.");
    }
    if (stepsWorthListing(found.play).empty() && found.play.lastAnswers.empty()) {
        return isFromStart ? tr("The machine starts there.") : tr("The run is there already.");
    }
    const QString sentence = found.reasons.empty() ? tr("The cheapest way costs %1.")
                                                   : tr("This way costs %1. There may be a cheaper one.");
    return sentence.arg(QLocale().toString(found.cost, 'g', 12));
}

void PlanView::listSteps(const LivePlanner::Answer& answer) {
    constexpr qsizetype mostStepRows = 21;
    const std::span<const PlayStep> steps = stepsWorthListing(answer.plan.play);
    const Definition& definition = answer.program->definition();
    for (const std::string& reason : answer.plan.reasons) {
        m_steps->addRow(severityIcon(Severity::Warning), tr("Why"), capitalised(toQString(reason)) + '.');
    }
    QStringList sentences;
    std::vector<StepStretch> stretches;
    for (const PlayStep& step : steps) {
        stretches.push_back({sentences.size(), 1, stepSentence(definition, step)});
        sentences.append(stretches.back().text);
    }
    if (sentences.size() > mostStepRows) {
        stretches = shortenedSteps(sentences, mostStepRows);
    }
    for (const auto& [first, count, text] : stretches) {
        const char* mark = steps[first].kind == PlayStep::Kind::Wait ? "next-timer" : "event";
        const QString numbers =
            count == 1 ? QString::number(first + 1) : QString("%1–%2").arg(first + 1).arg(first + count);
        m_steps->addRow(icon(count == 1 ? mark : "more", theme().mutedText), numbers, text);
    }
    if (const QString last = lastAnswersText(definition, answer.plan.play); !last.isEmpty()) {
        m_steps->addRow(icon("host", theme().mutedText), {}, capitalised(last));
    }
    m_steps->finishRows(0);
}

void PlanView::refresh() {
    const std::optional<LivePlanner::Answer>& answer = m_planner.answer();
    m_origin->setEnabled(m_planner.hasRun());
    // A plan from the start is still that after it has been played.
    const bool isFromRun = answer ? !answer->origin.empty() : m_planner.startsFromRun();
    m_origin->setCurrentIndex(isFromRun ? 1 : 0);
    m_summary->setWholeText(summary());
    m_play->setEnabled(answer && answer->plan.kind == Plan::Kind::Found);
    m_steps->clear();
    if (answer) {
        listSteps(*answer);
    }
}

} // namespace statewick
