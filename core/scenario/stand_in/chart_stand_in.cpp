#include "core/scenario/stand_in/chart_stand_in.h"

#include <algorithm>

namespace statewick::inline analysis {
namespace {

/// Calls `write` for each input of `to` whose partner in `from` differs from what was `copied` last.
template <class Write>
void copyInputs(const std::vector<Partnership::Input>& inputs, const Machine& from, const Machine& to,
                std::vector<Value>& copied, const Write& write) {
    const bool isFirst = copied.empty();
    copied.resize(inputs.size());
    for (std::size_t position = 0; position < inputs.size(); ++position) {
        const Value& value = from.variables()[inputs[position].other];
        if (isFirst || value != copied[position]) {
            copied[position] = value;
            const Definition::Field& input = to.program().definition().variables[inputs[position].own];
            if (input.input == InputKind::Always || to.status() == Status::NotStarted) {
                write(input.name, value);
            }
        }
    }
}

} // namespace

ChartStandIn::ChartStandIn(std::shared_ptr<const StandInPlan> plan, std::shared_ptr<const Joint> joint,
                           Machine& chart)
    : StandIn(std::move(plan)), m_joint(std::move(joint)), m_chart(chart),
      m_asker(*this, [this](int function, std::span<const Value> arguments) {
          return m_joint->ofChart.answers[function] || !otherAnswers
                     ? answer(function)
                     : otherAnswers->query(function, arguments);
      }) {}

void ChartStandIn::rejoin() {
    m_joint = std::make_shared<const Joint>(jointOf(*plan(), m_chart.program()));
    state().copiedFromGame.clear();
    state().copiedFromChart.clear();
}

void ChartStandIn::copyToChart() {
    if (const Machine* from = game(); from && !m_joint->ofChart.inputs.empty()) {
        copyInputs(m_joint->ofChart.inputs, *from, m_chart, state().copiedFromGame,
                   [this](const std::string& name, const Value& value) {
                       if (onInput && !m_chart.isInCall()) {
                           onInput(name);
                       }
                       m_chart.set(name, value);
                   });
    }
}

void ChartStandIn::copyToGame() {
    if (Machine* to = gameToChange(); to && !m_joint->ofGame.inputs.empty()) {
        copyInputs(m_joint->ofGame.inputs, m_chart, *to, state().copiedFromChart,
                   [to](const std::string& name, const Value& value) { to->set(name, value); });
    }
}

void ChartStandIn::start() {
    if (Machine* own = gameToChange(); m_chart.status() == Status::NotStarted) {
        // The chart may have been reset.
        state() = {own ? std::optional(Machine(plan()->game, this)) : std::nullopt};
        seed(m_chart.state().random.state());
        if (own) {
            copyToChart();
            copyToGame();
            own->start();
            copyToChart();
        }
    }
    m_chart.start();
    for (const auto& [event, params] : std::exchange(m_early, {})) {
        m_chart.send(event, params);
    }
    settle();
}

void ChartStandIn::settle() {
    int count = 0;
    while (const std::optional<RunningTask> task = isStopped() ? std::nullopt : takeDueTask(count)) {
        m_chart.finishTask(task->id, !task->fails);
    }
    copyToGame();
}

std::int64_t ChartStandIn::nextInstant() const {
    return std::max(
        std::min(nextOwnInstant(m_joint->gameNeedsFrames), nextDueOf(m_chart, m_joint->chartNeedsFrames)),
        now() + 1);
}

void ChartStandIn::goTo(std::int64_t instant) {
    const std::int64_t wait = instant - now();
    if (wait > 0 && (m_joint->gameNeedsFrames || nextOwnInstant(false) <= instant)) {
        m_chart.arriveAfter(wait, m_joint->chartNeedsFrames ? frameMilliseconds : 0);
        advanceGameTo(instant, m_joint->gameNeedsFrames);
        copyToChart();
        int count = 0;
        while (const std::optional<RunningTask> task = takeDueTask(count)) {
            m_chart.finishTask(task->id, !task->fails);
        }
        m_chart.resume();
    } else {
        advanceGameTo(instant, m_joint->gameNeedsFrames);
        advanceTo(m_chart, instant, m_joint->chartNeedsFrames);
    }
    if (wait > 0) {
        stepAfterTick(m_chart);
    }
    settle();
}

std::optional<Value> ChartStandIn::answer(int query) {
    const std::optional<Node>& partner = m_joint->ofChart.answers[query];
    if (partner && partner->op == Op::Guard && !isRehearsing()) {
        copyToGame();
    }
    return partner ? ask(*gameToChange(), *partner, *this) : std::nullopt;
}

std::optional<Value> ChartStandIn::peekAnswer(int query) {
    Random copy = luck();
    const Rehearsal rehearsal(*this, copy);
    return answer(query);
}

void ChartStandIn::hearCommand(int function, std::span<const Value> arguments) {
    if (const Partnership::Event& event = m_joint->ofChart.events[function];
        event.index >= 0 && game()->status() == Status::Running) {
        copyToGame();
        tellGame(event, arguments, Value::nobody());
        copyToChart();
    }
}

void ChartStandIn::hearTask(TaskId task, int function, std::span<const Value> arguments) {
    hearCommand(function, arguments);
    if (const std::optional<Joint::Task>& timing = m_joint->tasks[function]) {
        beginTask(*timing, m_chart, m_asker, {0, Value::nobody(), task, false}, arguments);
    }
}

Result<Value> ChartStandIn::compute(const Formula& formula) {
    if (formula.readings.empty()) {
        return m_chart.evaluateInPlace(formula.tree, &m_asker);
    }
    const Result<Node> tree =
        withReadings(formula, [this](const Formula::Reading& reading) { return readOwn(reading); });
    return tree ? m_chart.evaluateInPlace(*tree, &m_asker) : tree.error();
}

std::optional<Value> ChartStandIn::query(int function, std::span<const Value> /*arguments*/) {
    const std::optional<Node>& partner = m_joint->ofGame.answers[function];
    return partner ? ask(m_chart, *partner, m_asker) : std::nullopt;
}

void ChartStandIn::command(int function, std::span<const Value> arguments) {
    const Partnership::Event& event = m_joint->ofGame.events[function];
    if (event.index < 0) {
        return;
    }
    std::vector<Value> params;
    arrangeArguments(event, m_chart.program().definition(), arguments, params);
    copyToChart();
    if (m_chart.status() == Status::NotStarted) {
        m_early.emplace_back(event.index, std::move(params));
    } else {
        m_chart.send(event.index, params);
    }
}

} // namespace statewick::inline analysis
