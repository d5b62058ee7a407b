#include "core/verify/abstraction/value_ranges.h"

namespace statewick::abstraction {

ValueRanges::ValueRanges(const Program& program, bool knowsSelf)
    : m_program(program), m_definition(program.definition()), m_knowsSelf(knowsSelf) {
    numberNames();
    for (const Definition::Field& variable : m_definition.variables) {
        m_variables.push_back(variable.input == InputKind::None ? of(variable.initialValue())
                                                                : ofField(variable));
    }
    for (const Definition::Field& param : m_definition.params) {
        m_params.push_back(of(param.initialValue()));
    }
    for (int event = 0; std::cmp_less(event, m_definition.events.size()); ++event) {
        const Definition::Event& declared = m_definition.events[event];
        for (std::size_t position = 0; position < declared.params.size() && !declared.isPrivate; ++position) {
            Interval& range = m_params[program.paramAt(event, position)];
            range = range.join(ofField(declared.params[position]));
        }
    }
    // A range that still grows after some rounds goes straight to its bound.
    constexpr int patientRounds = 6;
    bool hasGrown = true;
    for (int round = 0; std::exchange(hasGrown, false); ++round) {
        m_definition.forEachCode([&](const Code& code) {
            forEachNode(code.tree, [&](const Node& node) {
                hasGrown = widen(node, round >= patientRounds) || hasGrown;
            });
        });
    }
}

void ValueRanges::number(const Value& value) {
    if (isStringOrAgent(value.type()) && !value.isNobody()) {
        auto& numbers = m_numbers[value.type() == Type::Agent ? 1 : 0];
        numbers.try_emplace(std::string(value.text()), static_cast<int>(numbers.size()));
    }
}

void ValueRanges::numberNames() {
    // The number 0 is nobody's.
    m_numbers[1].emplace(std::string(1, '\0'), 0);
    m_numbers[1].emplace(m_program.defaultSelf().text(), m_knowsSelf ? 1 : -1);
    number("");
    for (const Definition::Enumeration& enumeration : m_definition.enums) {
        for (const Definition::Enumeration::Item& item : enumeration.values) {
            number(item.name);
        }
    }
    for (const std::vector<Definition::Field>* fields : {&m_definition.variables, &m_definition.params}) {
        for (const Definition::Field& field : *fields) {
            number(field.initialValue());
        }
    }
    for (const Definition::Constant& constant : m_definition.constants) {
        std::ranges::for_each(constant.values, [this](const Value& value) { number(value); });
    }
    m_definition.forEachCode([this](const Code& code) {
        forEachNode(code.tree, [this](const Node& node) { number(node.literal); });
    });
}

bool ValueRanges::widen(const Node& statement, bool isLate) {
    bool hasGrown = false;
    const auto include = [&](Interval& range, const Node& value, Interval bounds) {
        const Interval given = of(value).clampedTo(bounds);
        const Interval wider = range.join({isLate && given.low < range.low ? bounds.low : given.low,
                                           isLate && given.high > range.high ? bounds.high : given.high});
        hasGrown = std::exchange(range, wider) != wider || hasGrown;
    };
    if (statement.op == Op::Assign) {
        include(m_variables[statement.index], statement.args[0],
                ofField(m_definition.variables[statement.index]));
    } else if (statement.op == Op::Raise || statement.op == Op::Send) {
        for (std::size_t position = 0; position < m_definition.events[statement.index].params.size();
             ++position) {
            const Node& value = statement.args[position];
            include(m_params[m_program.paramAt(statement.index, position)], value,
                    Interval::whole(value.type));
        }
    }
    return hasGrown;
}

Interval ValueRanges::ofField(const Definition::Field& field) const {
    if (field.enumeration >= 0) {
        const std::vector<Definition::Enumeration::Item>& items =
            m_definition.enums[field.enumeration].values;
        Interval range = of(Value(items.front().name));
        for (const Definition::Enumeration::Item& item : items) {
            range = range.join(of(Value(item.name)));
        }
        return range;
    }
    const Interval whole = Interval::whole(field.type);
    return {field.min ? field.min->asFloat() : whole.low, field.max ? field.max->asFloat() : whole.high};
}

Interval ValueRanges::of(const Value& value) const {
    if (!isStringOrAgent(value.type()) || value.isNobody()) {
        return Interval::point(value.isNobody() ? 0 : value.asFloat());
    }
    const auto& numbers = m_numbers[value.type() == Type::Agent ? 1 : 0];
    const auto found = numbers.find(value.text());
    return found == numbers.end()
               ? Interval{static_cast<double>(numbers.size()), Interval::whole(value.type()).high}
               : Interval::point(found->second);
}

Interval ValueRanges::ofItems(int constant, Interval positions) const {
    const std::vector<Value>& items = m_definition.constants[constant].values;
    const Interval inside = positions.meet({0, static_cast<double>(items.size()) - 1});
    Interval range = inside.isEmpty() ? Interval() : of(items[static_cast<std::size_t>(inside.low)]);
    for (auto position = static_cast<std::int64_t>(inside.low);
         position <= static_cast<std::int64_t>(inside.high); ++position) {
        range = range.join(of(items[position]));
    }
    return range;
}

Interval ValueRanges::of(const Node& expression) const {
    const std::vector<Node>& args = expression.args;
    const Interval whole = Interval::whole(expression.type);
    switch (expression.op) {
    case Op::Literal:
        return of(expression.literal);
    case Op::Variable:
        return m_variables[expression.index];
    case Op::Constant:
        return ofItems(expression.index, {});
    case Op::Item:
        return ofItems(expression.index, of(args[0]));
    case Op::Count:
        return Interval::point(static_cast<double>(m_definition.constants[expression.index].values.size()));
    case Op::Param:
        return m_params[expression.index];
    case Op::Query:
        return ofField(*m_definition.host[expression.index].result);
    case Op::Self:
        return of(m_program.defaultSelf());
    case Op::EventDt:
        return {0, m_definition.tickEvery > 0 ? m_definition.tickEvery : whole.high};
    case Op::Elapsed:
    case Op::Length:
        return {0, whole.high};
    case Op::Conditional:
        return of(args[1]).join(of(args[2]));
    case Op::Random:
        return of(args[0]).join(of(args[1]));
    default:
        const bool isArithmetic = isNumeric(expression.type) && !args.empty();
        return isArithmetic ? calculate(expression.op, expression.type, of(args.front()),
                                        args.size() > 1 ? of(args[1]) : Interval())
                                  .clampedTo(whole)
                            : whole;
    }
}

Value ValueRanges::valueOf(double number, Type type) const {
    if (!isStringOrAgent(type)) {
        return type == Type::Float ? Value(number)
               : type == Type::Int ? Value(static_cast<std::int32_t>(number))
                                   : Value(number != 0);
    }
    const auto& numbers = m_numbers[type == Type::Agent ? 1 : 0];
    const auto found = std::ranges::find(numbers, number, [](const auto& each) { return each.second; });
    std::string name = found != numbers.end() ? found->first : number == stranger ? "stranger" : "other";
    while (found == numbers.end() && numbers.contains(name)) {
        name += '2';
    }
    return type == Type::String ? Value(name) : number == 0 ? Value::nobody() : Value::agent(name);
}

} // namespace statewick::abstraction
