#include "core/verify/abstraction/abstract_evaluator.h"

namespace statewick::abstraction {

AbstractEvaluator::AbstractEvaluator(const Skeleton& skeleton, const Precision& precision,
                                     Situation& situation, ChoiceTree& choices)
    : m_skeleton(skeleton), m_definition(skeleton.definition), m_precision(precision), m_situation(situation),
      m_choices(choices), m_quantities(choices) {
    int ranked = 0;
    for (const Definition::Field& field : m_definition.variables) {
        const bool canBeDriven = isNumeric(field.type) && field.input != InputKind::Always &&
                                 precision.ofVariable(static_cast<int>(m_ranks.size())).cells.size() > 1;
        m_ranks.push_back(canBeDriven && ranked < mostRankedVariables ? ranked++ : -1);
    }
}

void AbstractEvaluator::beginRun(Decider inputs) {
    m_inputs = inputs;
    m_quantities.beginRun();
    m_variables.assign(m_definition.variables.size(), std::nullopt);
    m_params.clear();
    m_asked.clear();
    m_sender = m_tickLength = std::nullopt;
    isFromGame = isResuming = isEmptyTick = hasFailed = mayHaveChangedVariable = false;
    changedAnswers = chancesToEnd = 0;
    delayedEvents.clear();
    for (const Situation::Answer& earlier : m_situation.answers) {
        const bool isKnown = earlier.offer >= 0;
        m_asked.push_back(
            {earlier, isKnown ? m_quantities.fresh(m_precision.ofAnswer(earlier.query).offers[earlier.offer])
                              : Quantity()});
    }
}

void AbstractEvaluator::endRun(Branch& leaf) {
    for (int index = 0; std::cmp_less(index, m_variables.size()); ++index) {
        const std::optional<Quantity>& now = m_variables[index];
        if (!now) {
            continue;
        }
        const bool isKeptForCall =
            m_situation.phase != Situation::Phase::AtRest && m_definition.pacing == Pacing::Immediate;
        const bool isForgotten = m_definition.variables[index].input == InputKind::Always && !isKeptForCall;
        m_situation.cells[index] =
            isForgotten ? Situation::unread : cellOf(m_precision.ofVariable(index), *now);
        if (const int rank = m_ranks[index]; rank >= 0) {
            const Interval change = now->base == index ? now->change : Interval{-1, 1};
            leaf.falls |= (change.high <= -leastChange ? measureOf(rank, false) : 0) |
                          (change.low >= leastChange ? measureOf(rank, true) : 0);
            leaf.rises |=
                (change.high > 0 ? measureOf(rank, false) : 0) | (change.low < 0 ? measureOf(rank, true) : 0);
        }
    }
    m_situation.answers.clear();
    for (const Asked& asked : m_asked) {
        const Situation::Answer kept =
            asked.answer.offer >= 0 ? asked.answer : Situation::Answer{asked.answer.query, 0, -1};
        if (!asked.isStale && m_precision.ofAnswer(kept.query).offers.size() > 1 &&
            std::ranges::count(m_situation.answers, kept) == 0) {
            m_situation.answers.push_back(kept);
        }
    }
}

int AbstractEvaluator::paramsFor(const SentEvent& sent) {
    const int first = static_cast<int>(m_params.size());
    for (std::size_t position = 0; position < sent.params.size(); ++position) {
        const Partition& partition =
            m_precision.ofSentParam(m_skeleton.original->paramAt(sent.event, position));
        m_params.emplace_back(m_quantities.fresh(partition.cells[sent.params[position]]));
    }
    return first;
}

void AbstractEvaluator::expectParamsFromGame() {
    m_params.resize(m_skeleton.original->maxParamCount());
    isFromGame = true;
}

void AbstractEvaluator::chooseFirstValues() {
    for (int index = 0; std::cmp_less(index, m_variables.size()); ++index) {
        if (m_definition.variables[index].input == InputKind::Start) {
            variable(index);
        }
    }
}

std::uint64_t AbstractEvaluator::summarise() {
    std::uint64_t summary = 0;
    const auto add = [&](const std::optional<Quantity>& quantity) {
        const Interval range = quantity ? m_quantities.narrowed(*quantity).range : Interval{1, 0};
        summary = mixNames(mixNames(summary, Quantities::constant(range.low).name),
                           Quantities::constant(range.high).name);
    };
    m_quantities.forgetRelations();
    std::ranges::for_each(m_variables, add);
    for (const Asked& asked : m_asked) {
        add(asked.isStale ? std::nullopt : std::optional(asked.value));
    }
    const auto addEvent = [&](Event event, const Value& first) {
        summary = mixNames(mixNames(summary, static_cast<int>(event.kind)), event.index);
        for (std::size_t position = 0;
             event.kind == Event::Kind::Declared && position < m_definition.events[event.index].params.size();
             ++position) {
            add(m_params[first.asInt() + position]);
        }
    };
    addEvent(m_situation.control.event, m_situation.control.values.front());
    const EventList& raised = m_situation.control.pending.read().raised;
    for (std::size_t position = 0; position < raised.size(); ++position) {
        addEvent(raised[position].event,
                 raised.params(position).empty() ? Value() : raised.params(position).front());
    }
    return summary;
}

Quantity AbstractEvaluator::fail() {
    m_isFailing = true;
    return Quantities::constant(0);
}

bool AbstractEvaluator::ends(const Node& code) {
    if (m_isFailing) {
        hasFailed = true;
        faultyCode.insert(&code);
    }
    return !std::exchange(m_isFailing, false);
}

void AbstractEvaluator::reportFault(const Node& code) {
    fail();
    ends(code);
}

bool AbstractEvaluator::run(const Node& block) {
    execute(block);
    return ends(block);
}

std::optional<bool> AbstractEvaluator::judge(const Node& condition) {
    const bool result = truth(condition);
    return std::exchange(m_isFailing, false) ? std::nullopt : std::optional(result);
}

bool AbstractEvaluator::holds(const Node& condition) {
    const bool result = truth(condition);
    return ends(condition) && result;
}

std::optional<Quantity> AbstractEvaluator::amount(const Node& expression) {
    const Quantity result = value(expression);
    return ends(expression) ? std::optional(result) : std::nullopt;
}

bool AbstractEvaluator::isAtLeast(const Quantity& amount, double least) {
    return m_quantities.compare(Op::GreaterEqual, Type::Int, amount, Quantities::constant(least));
}

bool AbstractEvaluator::truth(const Node& node) {
    const std::vector<Node>& args = node.args;
    if (m_isFailing) {
        return false;
    }
    if (node.op >= Op::Equal && node.op <= Op::GreaterEqual) {
        const Quantity left = value(args[0]);
        const Quantity right = value(args[1]);
        return !m_isFailing && m_quantities.compare(node.op, args[0].type, left, right);
    }
    const auto passes = [this](const Node& operand) { return truth(operand); };
    switch (node.op) {
    case Op::And:
        return std::ranges::all_of(args, passes);
    case Op::Or:
        return std::ranges::any_of(args, passes);
    case Op::Not:
        return !truth(args[0]);
    case Op::Guard:
        return truth(m_definition.guards[node.index].code->tree);
    case Op::InState:
        return m_situation.control.bits.test(node.index);
    case Op::Resumed:
        return isResuming;
    case Op::Chance:
        return chance(node);
    default:
        return isAtLeast(value(node), 1);
    }
}

Quantity AbstractEvaluator::value(const Node& node) {
    const std::vector<Node>& args = node.args;
    const ValueRanges& ranges = m_skeleton.ranges;
    if (m_isFailing) {
        return fail();
    }
    switch (node.op) {
    case Op::Literal:
    case Op::Constant:
    case Op::Count:
    case Op::Self:
        return m_quantities.fresh(ranges.of(node));
    case Op::Variable:
        return variable(node.index);
    case Op::Item: {
        const Quantity position = value(args[0]);
        const bool isInside =
            isAtLeast(position, 0) &&
            !isAtLeast(position, static_cast<double>(m_definition.constants[node.index].values.size()));
        return isInside
                   ? m_quantities.narrowed({ranges.ofItems(node.index, m_quantities.narrowed(position).range),
                                            mixNames(position.name, node.index)})
                   : fail();
    }
    case Op::Param:
        return param(node.index);
    case Op::Elapsed:
        return elapsed(node.index);
    case Op::Query:
        return answer(node);
    case Op::EventName:
        return m_quantities.fresh(
            ranges.of(m_skeleton.original->nameOf(m_situation.control.event, m_situation.control.values)));
    case Op::EventSender:
        if (isFromGame && !m_sender) {
            m_sender = offered(m_precision.ofSender(), Type::Agent, Decider::Game);
        }
        return isFromGame && m_sender ? m_quantities.narrowed(*m_sender)
                                      : m_quantities.fresh(ranges.of(m_situation.control.sender));
    case Op::EventDt:
        return tickLength();
    case Op::Conditional:
        return value(args[truth(args[0]) ? 1 : 2]);
    case Op::Random:
        return draw(node);
    case Op::ToFloat:
        return value(args[0]);
    default:
        return node.type == Type::Bool ? Quantities::constant(truth(node) ? 1 : 0) : arithmetic(node);
    }
}

Quantity AbstractEvaluator::arithmetic(const Node& node) {
    const Quantity left = value(node.args[0]);
    const Quantity right = node.args.size() == 2 ? value(node.args[1]) : Quantity();
    if (node.type == Type::String || node.op == Op::Length) {
        const std::uint64_t name = mixNames(mixNames(static_cast<int>(node.op), left.name), right.name);
        return m_quantities.narrowed(node.op == Op::Translate ? m_quantities.fresh(Interval::whole(node.type))
                                                              : Quantity{m_skeleton.ranges.of(node), name});
    }
    const bool divides = node.op == Op::Divide || node.op == Op::Remainder;
    if (m_isFailing ||
        (divides && m_quantities.compare(Op::Equal, node.type, right, Quantities::constant(0)))) {
        return fail();
    }
    if ((node.op == Op::Min || node.op == Op::Max) && !left.range.isPoint() && !right.range.isPoint()) {
        // The result is one of the two, and a guard may go on to compare it with either.
        const Op picksLeft = node.op == Op::Min ? Op::LessEqual : Op::GreaterEqual;
        return m_quantities.narrowed(m_quantities.compare(picksLeft, node.type, left, right) ? left : right);
    }
    return m_quantities.calculate(node.op, node.type, m_quantities.narrowed(left),
                                  m_quantities.narrowed(right));
}

Quantity AbstractEvaluator::offered(const Partition& partition, Type type, Decider decider, int* offer) {
    // The game may also name someone whom the machine holds, or someone whom it does not.
    std::vector<int> holders;
    const bool offersNames =
        isStringOrAgent(type) && partition.offers.size() > 1 && !partition.cells.back().isPoint();
    for (int index = 0; offersNames && std::cmp_less(index, m_variables.size()); ++index) {
        const Definition::Field& field = m_definition.variables[index];
        if (field.type == type && field.input != InputKind::Always && m_skeleton.cone.variables[index]) {
            holders.push_back(index);
        }
    }
    const std::size_t offers = partition.offers.size();
    const std::size_t chosen = m_choices.choose(decider, offers + (holders.empty() ? 0 : holders.size() + 1));
    if (offer) {
        *offer = chosen < offers ? static_cast<int>(chosen) : -1;
    }
    if (chosen < offers) {
        return m_quantities.fresh(partition.offers[chosen]);
    }
    return chosen == offers ? Quantities::constant(ValueRanges::stranger)
                            : variable(holders[chosen - offers - 1]);
}

int AbstractEvaluator::cellOf(const Partition& partition, const Quantity& quantity) {
    const auto [first, last] = partition.cellsAround(m_quantities.narrowed(quantity).range);
    return first + static_cast<int>(m_choices.choose(Decider::Unknown, last - first + 1));
}

Quantity AbstractEvaluator::variable(int index) {
    std::optional<Quantity>& held = m_variables[index];
    if (!held) {
        const Partition& partition = m_precision.ofVariable(index);
        const Definition::Field& field = m_definition.variables[index];
        const int cell = m_situation.cells[index];
        const bool isFirstValue = isStarting && field.input == InputKind::None;
        held = isFirstValue                ? m_quantities.fresh(m_skeleton.ranges.of(field.initialValue()))
               : cell == Situation::unread ? offered(partition, field.type, m_inputs)
                                           : m_quantities.fresh(partition.cells[cell]);
        held->base = index;
        held->change = {};
        held->before = held->range;
    }
    return m_quantities.narrowed(*held);
}

Quantity AbstractEvaluator::param(int index) {
    const Event event = m_situation.control.event;
    const int position =
        event.kind == Event::Kind::Declared ? m_skeleton.original->paramPosition(event.index, index) : -1;
    const Definition::Field& field = m_definition.params[index];
    if (position < 0) {
        // An int or a bool that the event lacks reads as 0, whatever its default.
        return m_quantities.fresh(isIntOrBool(field.type) ? Interval()
                                                          : m_skeleton.ranges.of(field.initialValue()));
    }
    std::optional<Quantity>& given = m_params[m_situation.control.values.front().asInt() + position];
    if (!given) {
        given = offered(m_precision.ofParam(event.index, position), field.type, Decider::Game);
    }
    return m_quantities.narrowed(*given);
}

Quantity AbstractEvaluator::answer(const Node& query) {
    std::uint64_t question = 1;
    bool isFixed = true;
    for (const Node& argument : query.args) {
        const Quantity given = value(argument);
        isFixed = isFixed && given.range.isPoint();
        question = mixNames(question,
                            given.range.isPoint() ? Quantities::constant(given.range.low).name : given.name);
    }
    if (m_isFailing) {
        return fail();
    }
    auto same = std::ranges::find_if(m_asked, [&](const Asked& each) {
        return each.answer.query == query.index && each.answer.question == question;
    });
    if (same != m_asked.end() && !same->isStale) {
        return m_quantities.narrowed(same->value);
    }
    // Where arguments vary, this may be a question that the game has answered already.
    const bool mayBeAnswered = std::ranges::any_of(m_asked, [&](const Asked& each) {
        return each.answer.query == query.index && !each.isStale && (!isFixed || each.answer.offer < 0);
    });
    int offer = -1;
    const Quantity given = offered(m_precision.ofAnswer(query.index), query.type,
                                   mayBeAnswered ? Decider::Unknown : Decider::Game, &offer);
    if (same == m_asked.end()) {
        same = m_asked.insert(same, {{query.index, question, -1}, given});
    }
    changedAnswers += given.range.meet(same->value.range).isEmpty() ? 1 : 0;
    chancesToEnd += same->isMeantToChange ? 1 : 0;
    *same = {{query.index, question, isFixed ? offer : -1}, given};
    return given;
}

void AbstractEvaluator::noteGameCalled(int function) {
    m_situation.wasGameCalled = true;
    for (Asked& asked : m_asked) {
        asked.isStale = true;
        asked.isMeantToChange =
            asked.isMeantToChange ||
            std::ranges::count(m_definition.host[function].changes, asked.answer.query) > 0;
    }
}

Quantity AbstractEvaluator::draw(const Node& random) {
    const Quantity least = value(random.args[0]);
    const Quantity most = value(random.args[1]);
    if (m_isFailing || m_quantities.compare(Op::Greater, Type::Int, least, most)) {
        return fail();
    }
    const Interval low = m_quantities.narrowed(least).range;
    const Interval high = m_quantities.narrowed(most).range;
    // The dice may be counted on for what lies between the bounds, whatever those are.
    std::vector<Interval> draws;
    for (const Interval offer : m_precision.ofDraw(random).offers) {
        if (const Interval sure = offer.meet({low.high, high.low}); !sure.isEmpty()) {
            draws.push_back(sure);
        }
    }
    if (!low.isPoint() || !high.isPoint()) {
        draws.push_back({low.low, high.high});
    }
    chancesToEnd += draws.size() > 1 ? 1 : 0;
    return m_quantities.fresh(draws[m_choices.choose(Decider::Dice, draws.size())]);
}

bool AbstractEvaluator::chance(const Node& node) {
    const Quantity odds = value(node.args[0]);
    if (m_isFailing || !m_quantities.compare(Op::Greater, Type::Float, odds, Quantities::constant(0))) {
        return false;
    }
    if (m_quantities.compare(Op::GreaterEqual, Type::Float, odds, Quantities::constant(1))) {
        return true;
    }
    ++chancesToEnd;
    return m_choices.choose(Decider::Dice, 2) == 0;
}

Quantity AbstractEvaluator::elapsed(StateIndex state) {
    const Countdown* clock = m_situation.find(Countdown::Kind::Clock, state);
    if (!m_situation.control.bits.test(state)) {
        return Quantities::constant(0);
    }
    if (!clock) {
        // Time goes on in a machine that has finished.
        const bool hasFinished = m_situation.control.status > Status::Running;
        return m_quantities.fresh({0, hasFinished ? Interval::whole(Type::Int).high : 0});
    }
    const Interval cell = m_precision.clocks().at(state).cells[clock->count];
    // It has only just come into its cell if the next cannot come at this instant.
    return clock->due == Due::Later
               ? Quantities::constant(cell.low)
               : m_quantities.narrowed({cell, mixNames(mixNames(4, state), clock->count)});
}

Quantity AbstractEvaluator::tickLength() {
    if (m_situation.control.event.kind != Event::Kind::Tick || isEmptyTick) {
        return Quantities::constant(0);
    }
    if (!m_tickLength) {
        // A game that wants to act between any two timers waits 1 ms at a time.
        const bool isShort = m_definition.tickEvery > 0 || m_choices.choose(Decider::Game, 2) == 0;
        m_tickLength = m_quantities.fresh(isShort ? Interval::point(std::max(1, m_definition.tickEvery))
                                                  : Interval{1, Interval::whole(Type::Int).high});
    }
    return m_quantities.narrowed(*m_tickLength);
}

void AbstractEvaluator::execute(const Node& statement) {
    const std::vector<Node>& args = statement.args;
    if (statement.op == Op::Block || statement.op == Op::Action) {
        for (const Node& inner : statement.op == Op::Block
                                     ? std::span(args)
                                     : std::span(&m_definition.actions[statement.index].code->tree, 1)) {
            execute(inner);
        }
        return;
    }
    if (statement.op == Op::If) {
        std::size_t next = 0;
        while (next + 1 < args.size() && !truth(args[next])) {
            next += 2;
        }
        if (next < args.size()) {
            execute(args[std::min(next + 1, args.size() - 1)]);
        }
        return;
    }
    // What goes to the game matters only if it can fault or draw, and the other arguments would fork for
    // nothing.
    const bool isForGame = statement.op == Op::Command || statement.op == Op::Log;
    std::vector<Quantity> given;
    for (const Node& argument : args) {
        const bool isIdle =
            argument.op == Op::Absent || (isForGame && argument.args.empty() && argument.op != Op::Guard);
        given.push_back(isIdle ? Quantity() : value(argument));
    }
    if (m_isFailing) {
        return;
    }
    if (statement.op == Op::Assign) {
        const Definition::Field& field = m_definition.variables[statement.index];
        const Quantity stored = isNumeric(field.type)
                                    ? Quantities::clamped(given.front(), m_skeleton.ranges.ofField(field))
                                    : given.front();
        const int cell = m_situation.cells[statement.index];
        const bool isSame = stored.range.isPoint() && cell != Situation::unread &&
                            m_precision.ofVariable(statement.index).cells[cell] == stored.range;
        mayHaveChangedVariable =
            mayHaveChangedVariable || (m_skeleton.cone.variables[statement.index] && !isSame);
        m_variables[statement.index] = stored;
    } else if (statement.op == Op::Command) {
        noteGameCalled(statement.index);
    } else if (statement.op == Op::Raise) {
        const Value first = static_cast<int>(m_params.size());
        m_params.insert(m_params.end(), given.begin(), given.end());
        m_situation.control.pending.edit().raised.append(
            {{Event::Kind::Declared, statement.index}, m_skeleton.original->defaultSelf()}, {&first, 1});
    } else if (statement.op == Op::Send) {
        send(statement, given);
    } else if (statement.op == Op::Cancel) {
        cancel(static_cast<int>(m_skeleton.ranges.of(statement.literal).low));
    }
}

void AbstractEvaluator::send(const Node& statement, std::span<const Quantity> arguments) {
    SentEvent sent{statement.index};
    if (!statement.literal.text().empty()) {
        sent.label = static_cast<int>(m_skeleton.ranges.of(statement.literal).low);
        cancel(sent.label);
    }
    const bool isDelayed = statement.args[arguments.size() - 2].op != Op::Absent;
    const Quantity self = m_quantities.fresh(m_skeleton.ranges.of(m_skeleton.original->defaultSelf()));
    if (statement.args.back().op != Op::Absent &&
        !m_quantities.compare(Op::Equal, Type::Agent, arguments.back(), self)) {
        return;
    }
    for (const Quantity& param : arguments.first(arguments.size() - 2)) {
        sent.params.push_back(cellOf(
            m_precision.ofSentParam(m_skeleton.original->paramAt(sent.event, sent.params.size())), param));
    }
    if (isDelayed) {
        delayedEvents.push_back(sent.event);
        m_situation.delay(std::move(sent),
                          arguments[arguments.size() - 2].range.low >= 1 ? Due::Later : Due::PerhapsNow);
    } else {
        m_situation.queue.push_back({std::move(sent), std::exchange(m_situation.wasGameCalled, false)});
    }
}

void AbstractEvaluator::cancel(int label) {
    std::erase_if(m_situation.countdowns,
                  [label](const Countdown& each) { return each.sent.label == label; });
    std::vector<Situation::Queued>& queue = m_situation.queue;
    for (auto entry = queue.begin(); entry != queue.end();) {
        if (entry->sent.label != label) {
            ++entry;
            continue;
        }
        // Whatever the game had sent before it stays in line.
        const bool mayBePreceded = entry->mayBePreceded;
        entry = queue.erase(entry);
        (entry == queue.end() ? m_situation.wasGameCalled : entry->mayBePreceded) |= mayBePreceded;
    }
}

} // namespace statewick::abstraction
