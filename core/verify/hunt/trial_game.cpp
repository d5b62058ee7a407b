#include "core/verify/hunt/trial_game.h"

#include "core/search/choice_enumerator.h"

namespace statewick::search {

TrialGame::TrialGame(const Machine& origin, const std::vector<std::vector<Value>>& choices)
    : Host(Hooks::None), m_machine(origin), m_definition(origin.program().definition()), m_choices(choices),
      m_self(*origin.evaluate({Op::Self, Type::Agent}, origin.host())) {
    watchesValues = false;
    returnTo(origin);
}

void TrialGame::returnTo(const Machine& machine) {
    m_machine = machine;
    cost = 0;
    hasEverFaulted = false;
    m_machine.setHost(this);
    m_machine.setObserver(this);
}

std::int64_t TrialGame::timeToNextInstant() const {
    constexpr std::int64_t frame = 100;
    const std::int64_t now = m_machine.now();
    const std::int64_t period = m_definition.tickEvery;
    std::int64_t next =
        std::min(m_machine.nextAlarm(),
                 m_machine.timers().empty() ? Ongoing::Cooldown::never : m_machine.timers()[0].due);
    if (period > 0) {
        next = std::min(next, (now / period + 1) * period);
    }
    return next == Ongoing::Cooldown::never ? frame : std::max<std::int64_t>(next - now, 1);
}

void TrialGame::perform(const Action& action, int time, Play* play) {
    faults.clear();
    refusals.clear();
    taken.clear();
    hasStepped = false;
    m_answers = action.answers;
    m_dice.seed(action.seed + 7919U * static_cast<unsigned>(time));
    m_dice.discard(2);
    m_luck = action.luck;
    m_planned = {};
    for (const auto& [variable, value] : action.sets) {
        if (m_machine.variables()[variable] != value) {
            makeCall({.kind = PlayStep::Kind::Set, .params = {value}, .variable = variable}, play);
        }
    }
    PlayStep step = action.call;
    step.reactions.clear();
    step.milliseconds =
        step.kind == PlayStep::Kind::Wait && step.milliseconds == 0 ? timeToNextInstant() : step.milliseconds;
    const bool isStepped = m_definition.pacing == Pacing::Stepped;
    const bool lacksTask = step.endsTask() && std::ranges::count(m_machine.ongoing().tasks, step.state,
                                                                 &Ongoing::Task::state) == 0;
    const bool isTooLate = m_machine.status() > Status::Running;
    const bool hasNoRoom = isStepped && step.kind == PlayStep::Kind::Send && m_machine.queue().size() >= 2;
    if (lacksTask || isTooLate || hasNoRoom) {
        return;
    }
    step.olderTasks = step.endsTask() ? countOlderTasks(m_machine, step.state) : 0;
    m_planned = action.call.reactions;
    makeCall(std::move(step), play);
    m_planned = {};
    for (int left = 20; isStepped && action.drains && left > 0 && !m_machine.queue().empty(); --left) {
        makeCall({PlayStep::Kind::Step}, play);
    }
}

void TrialGame::makeCall(PlayStep step, Play* play) {
    m_step = std::move(step);
    m_eventsTaken = 0;
    ++work;
    performStep(m_machine, m_step);
    closeEvent();
    if (play) {
        play->steps.push_back(m_step);
    }
}

Result<Value> TrialGame::evaluate(const Node& condition, std::vector<HostAnswer>* answers) {
    PlayStep outer = std::exchange(m_step, {});
    Result<Value> value = m_machine.evaluate(condition, this);
    if (answers) {
        *answers = std::move(m_step.answers);
    }
    m_step = std::move(outer);
    return value;
}

std::optional<Value> TrialGame::query(int function, std::span<const Value> arguments) {
    const Value& now = m_answers[function];
    const auto first = findAnswer(m_step.answers, function, arguments);
    if (first == m_step.answers.end()) {
        m_step.answers.push_back({function, {arguments.begin(), arguments.end()}, now});
        return now;
    }
    const auto isOfThis = [&](const Reaction& reaction) {
        return reaction.kind == Reaction::Kind::Answer && reaction.answer.function == function &&
               std::ranges::equal(reaction.answer.arguments, arguments);
    };
    const auto last = std::find_if(m_step.reactions.rbegin(), m_step.reactions.rend(), isOfThis);
    if ((last == m_step.reactions.rend() ? first->value : last->answer.value) != now) {
        m_step.reactions.push_back(
            {Reaction::Kind::Answer, m_step.calls.size() - 1, {function, first->arguments, now}});
    }
    return now;
}

void TrialGame::command(int function, std::span<const Value> /*arguments*/) {
    constexpr std::size_t longestWithoutALoop = 16;
    const Definition::HostFunction& called = m_definition.host[function];
    const std::size_t call = m_step.calls.size();
    m_step.calls.push_back(function);
    bool canEnd = called.isTask;
    for (const Reaction& planned : m_planned) {
        const bool isPossible = planned.kind == Reaction::Kind::Send ||
                                (canEnd && (called.canFail || planned.kind == Reaction::Kind::Finish));
        if (planned.call == call && planned.kind == Reaction::Kind::Answer) {
            m_answers[planned.answer.function] = planned.answer.value;
        } else if (planned.call == call && isPossible &&
                   (planned.kind != Reaction::Kind::Send || m_definition.pacing == Pacing::Immediate)) {
            canEnd = canEnd && planned.kind == Reaction::Kind::Send;
            performReaction(m_machine, m_step.reactions.emplace_back(planned));
        }
    }
    for (const int query : call >= longestWithoutALoop ? called.changes : std::vector<int>()) {
        m_answers[query] = m_choices[query][m_dice() % m_choices[query].size()];
    }
}

/// Luck wears off, or a loop that the dice end would never end.
std::int32_t TrialGame::roll(std::int32_t low, std::int32_t high) {
    constexpr std::size_t longestStreak = 30;
    if (m_luck == Action::Luck::Fair || m_step.rolls.size() >= longestStreak) {
        return static_cast<std::int32_t>(low + static_cast<std::int64_t>(m_dice() >> 3) %
                                                   (std::int64_t{high} - low + 1));
    }
    return m_luck == Action::Luck::Low ? low : high;
}

std::optional<std::int32_t> TrialGame::random(std::int32_t low, std::int32_t high) {
    return m_step.rolls.emplace_back(roll(low, high)).asInt();
}

std::optional<bool> TrialGame::chance(double probability) {
    return m_step.rolls.emplace_back(probability >= 1 || (probability > 0 && roll(0, 1) == 1)).asBool();
}

void TrialGame::fault(const Fault& fault) {
    hasEverFaulted = true;
    if (fault.kind == Fault::Kind::Runaway) {
        m_unconfirmed.clear();
    }
    if (std::ranges::none_of(faults, [&](const Fault& earlier) { return isSameFault(earlier, fault); })) {
        faults.push_back(fault);
    }
}

void TrialGame::eventTaken(Event event, std::span<const Value> /*params*/, bool wasRaised) {
    closeEvent();
    ++work;
    hasStepped = true;
    const bool isFirst = ++m_eventsTaken == 1 && m_step.kind != PlayStep::Kind::Wait;
    if (event.kind != Event::Kind::Declared) {
        return;
    }
    if (!wasRaised && m_machine.state().sender == m_self) {
        m_unconfirmed.push_back({event.index, -1, m_machine.activeLeaves()});
    }
    for (int index = 0; std::cmp_less(index, m_definition.rules.size()); ++index) {
        const Definition::Rule& rule = m_definition.rules[index];
        if (rule.kind != RuleKind::Handled || rule.event != m_definition.events[event.index].name) {
            continue;
        }
        // A condition that faults excuses nothing.
        if (const Result<Value> holds =
                rule.condition ? m_machine.evaluate(rule.condition->tree, this) : Value(true);
            !holds || holds->asBool()) {
            m_unconfirmed.push_back({event.index, index, m_machine.activeLeaves(), isFirst});
        }
    }
}

void TrialGame::transitionTaken(int transition) {
    ++work;
    cost += m_definition.transitions[transition].cost;
    if (!m_definition.transitions[transition].isEventless()) {
        m_unconfirmed.clear();
    }
    for (std::vector<int>* list : {&taken, &m_step.transitions}) {
        if (std::ranges::count(*list, transition) == 0) {
            list->push_back(transition);
        }
    }
}

void TrialGame::closeEvent() {
    std::ranges::move(m_unconfirmed, std::back_inserter(refusals));
    m_unconfirmed.clear();
}

} // namespace statewick::search
