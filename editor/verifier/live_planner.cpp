#include "editor/verifier/live_planner.h"

#include "core/expr/lexer.h"
#include "core/verify/deep_planner.h"
#include "core/verify/play_text.h"
#include "editor/debugger/debugger.h"
#include "editor/debugger/simulator.h"
#include "editor/verifier/live_verifier.h"
#include "editor/widgets/long_work.h"
#include "editor/widgets/qt_strings.h"

#include <algorithm>

namespace statewick {
namespace {

/// A copy that another thread may have, under the newest version of the chart.
Machine machineOfRun(const Simulator& simulator) {
    Machine shown = simulator.simulation().machine();
    shown.setHost(nullptr);
    shown.setObserver(nullptr);
    const std::shared_ptr<const Program>& program = simulator.session().program();
    const Result<std::shared_ptr<const Program>> variant = program->variant(shown.program().variantName());
    Machine newest(variant ? *variant : program);
    return shown.sharedProgram() != newest.sharedProgram() && newest.takeOverFrom(shown) ? newest : shown;
}

std::string saveOrNothing(const Machine& machine) {
    const Result<std::string> save = machine.save();
    return save ? *save : std::string();
}

} // namespace

LivePlanner::LivePlanner(ChartDocument& document, const LiveCheck& check, Debugger& debugger, QWidget& window,
                         Compile compile)
    : AbstractPlanner(&document), m_document(document), m_check(check), m_debugger(debugger),
      m_window(window), m_compile(std::move(compile)) {
    connect(&check, &LiveCheck::finished, this, [this] {
        if (m_planned && !areOfTheSameMachine(*m_planned, m_check.latest())) {
            forget();
        }
    });
    connect(&debugger.simulator(), &Simulator::started, this, &LivePlanner::changed);
    connect(&debugger.simulator(), &Simulator::stopped, this, [this] {
        if (m_answer && !m_answer->origin.empty()) {
            forget();
        }
        emit changed();
    });
}

bool LivePlanner::hasRun() const {
    return m_debugger.simulator().isOn();
}

void LivePlanner::setPrefersRun(bool prefersRun) {
    m_prefersRun = prefersRun;
    forget();
}

void LivePlanner::forget() {
    m_answer.reset();
    m_planned.reset();
    m_refusal.clear();
    emit changed();
}

bool LivePlanner::isGoal(const Element& element) const {
    if (element.kind == Element::Kind::State) {
        const State* state = m_document.index().findState(element.id);
        return state && !isHistory(state->kind);
    }
    if (element.kind == Element::Kind::Rule) {
        const std::vector<Rule>& rules = *m_document.chart().rules;
        return std::cmp_less(element.index, rules.size()) && rules[element.index].kind != RuleKind::Handled;
    }
    return element.kind == Element::Kind::Declaration && element.declarationKind == DeclarationKind::Guard;
}

std::string LivePlanner::goalTextOf(const Element& element) const {
    if (element.kind == Element::Kind::Rule) {
        return (*m_document.chart().rules)[element.index].subject;
    }
    if (element.kind == Element::Kind::Declaration) {
        return m_document.chart().declared(DeclarationKind::Guard)[element.index].name;
    }
    // A shorter reference might also fit a state of an included chart.
    const ChartIndex& index = m_document.index();
    return "in(" + spellStateReference(index.tree().path(index.indexOf(element.id))) + ')';
}

void LivePlanner::ask(const Element& element) {
    if (isGoal(element)) {
        plan(goalTextOf(element));
    }
    emit asked();
}

void LivePlanner::plan(const std::string& goal) {
    m_goal = goal;
    forget();
    if (Result<Answer, QString> found = search()) {
        m_answer = std::move(*found);
    } else {
        m_refusal = found.error();
    }
    m_planned = m_check.sharedLatest();
    emit changed();
}

Result<LivePlanner::Answer, QString> LivePlanner::search() {
    const Result<LiveCheck::Outcome, QString> compiled = m_compile();
    if (!compiled) {
        return compiled.error();
    }
    const Machine origin = startsFromRun()
                               ? machineOfRun(m_debugger.simulator())
                               : Machine(std::make_shared<const Program>((*compiled)->definition));
    const Result<Node> goal = compileGoal(origin.program().definition(), m_goal);
    if (!goal) {
        return tr("The goal has a mistake: %1").arg(toQString(goal.error().message));
    }
    const auto work = [origin, goal = *goal](const WorkProgress& progress) {
        const SearchLimits limits{.mayGoOn = [&](std::int64_t) { return !progress.isCancelled(); }};
        return findAnyPlan(origin, goal, goal.op == Op::InState, limits);
    };
    Answer answer{{}, origin.sharedProgram(), startsFromRun() ? saveOrNothing(origin) : std::string()};
    std::optional<Plan> found = resultOfWork(m_window, tr("Looking for a way…"), work);
    if (!found) {
        return tr("The search was cancelled.");
    }
    answer.plan = std::move(*found);
    return answer;
}

void LivePlanner::play() {
    Simulator& simulator = m_debugger.simulator();
    // A plan lets time pass, so it is played on a copy of a game's machine.
    simulator.stopFollowing();
    if (m_answer && !m_answer->origin.empty() && m_answer->origin != saveOrNothing(machineOfRun(simulator))) {
        plan(std::string(m_goal));
    }
    if (!m_answer || m_answer->plan.kind != Plan::Kind::Found) {
        return;
    }
    // Playing may lead to a check, and that to forgetting.
    const Answer played = *m_answer;
    if (played.origin.empty()) {
        m_debugger.replay(bareScenarioOf(played.program, played.plan.play),
                          tr("The plan has led to %1.").arg(toQString(m_goal)));
    } else {

        simulator.setDrive(RunControl::Drive::Still);
        simulator.perform(inputsOf(played.program->definition(), played.plan.play));
        emit m_debugger.logWanted();
    }
}

} // namespace statewick
