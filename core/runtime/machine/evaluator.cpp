#include "core/runtime/machine/evaluator.h"

#include "core/base/bounds.h"
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/runtime/machine/hot_path.h"
#include "core/runtime/machine/text_template.h"
#include "core/runtime/machine/warnings.h"

#include <algorithm>
#include <cmath>

namespace statewick {
namespace {

std::int32_t wholePart(double real) {
    return std::isnan(real)
               ? 0
               : static_cast<std::int32_t>(std::clamp<double>(real, (IntRange::min)(), (IntRange::max)()));
}

std::optional<Value> takeLast(std::vector<Value>& values) {
    Value last = std::move(values.back());
    values.pop_back();
    return last;
}

template <class Number>
bool isOrdered(Op op, Number left, Number right) {
    switch (op) {
    case Op::Equal:
        return left == right;
    case Op::NotEqual:
        return left != right;
    case Op::Less:
        return left < right;
    case Op::LessEqual:
        return left <= right;
    case Op::Greater:
        return left > right;
    default:
        return left >= right;
    }
}

} // namespace

STATEWICK_OUT_OF_LINE void Evaluator::Arguments::push(Evaluator& evaluator, std::span<const Node> nodes) {
    m_stack = &evaluator.m_context.workspace.arguments;
    m_begin = m_stack->size();
    for (const Node& node : nodes) {
        Value value = evaluator.value(node);
        m_stack->push_back(std::move(value));
    }
}

Value Evaluator::value(const Node& node) {
    switch (node.type) {
    case Type::Bool:
        return truth(node);
    case Type::Int:
        return integer(node);
    case Type::Float:
        return real(node);
    case Type::String:
    case Type::Agent:
        break;
    }
    return text(node);
}

// Each operand goes into a variable of its own: C++ does not promise to evaluate left to right.
STATEWICK_HOT_PATH std::int32_t Evaluator::computeInteger(const Node& node) {
    const std::vector<Node>& args = node.args;
    switch (node.op) {
    case Op::Add: {
        const std::int64_t left = integer(args[0]);
        return saturated(left + integer(args[1]));
    }
    case Op::Subtract: {
        const std::int64_t left = integer(args[0]);
        return saturated(left - integer(args[1]));
    }
    case Op::Multiply: {
        const std::int64_t left = integer(args[0]);
        return saturated(left * integer(args[1]));
    }
    case Op::Divide:
    case Op::Remainder:
        return divide(node);
    case Op::Equal:
    case Op::NotEqual:
    case Op::Less:
    case Op::LessEqual:
    case Op::Greater:
    case Op::GreaterEqual:
        return compare(node);
    case Op::And:
    case Op::Or: {
        const bool decisive = node.op == Op::Or;
        for (const Node& operand : args) {
            if (truth(operand) == decisive) {
                return decisive;
            }
        }
        return !decisive;
    }
    case Op::Not:
        return !truth(args[0]);
    case Op::InState:
        return m_context.isActive(node.index);
    case Op::Guard:
        return integer(m_context.definition.guards[node.index].code->tree);
    case Op::Query:
        return query(node).asInt();
    case Op::Param: {
        const Value* given = param(node);
        return given ? given->asInt() : 0;
    }
    default:
        return rareInteger(node);
    }
}

STATEWICK_OUT_OF_LINE std::int32_t Evaluator::rareInteger(const Node& node) {
    const std::vector<Node>& args = node.args;
    switch (node.op) {
    case Op::Negate:
        return saturated(-std::int64_t{integer(args[0])});
    case Op::Abs:
        return saturated(std::abs(std::int64_t{integer(args[0])}));
    case Op::Min:
    case Op::Max:
    case Op::Random: {
        const std::int32_t left = integer(args[0]);
        const std::int32_t right = integer(args[1]);
        if (node.op == Op::Random) {
            const Value range[] = {left, right};
            return reported(node, range, draw(left, right)).asInt();
        }
        return node.op == Op::Min ? (std::min)(left, right) : (std::max)(left, right);
    }
    case Op::Truncate:
        return wholePart(real(args[0]));
    case Op::Round:
        return wholePart(std::round(real(args[0])));
    case Op::Length:
        return codePointCount(text(args[0]).text());
    case Op::Chance: {
        const Value probability = real(args[0]);
        return reported(node, {&probability, 1}, chance(probability.asFloat())).asInt();
    }
    case Op::Elapsed:
        return saturated(m_context.state.elapsed(node.index));
    case Op::Count:
        return static_cast<std::int32_t>(m_context.definition.constants[node.index].values.size());
    case Op::Resumed:
        return m_context.workspace.isResuming;
    case Op::EventDt:
        return m_context.state.event.kind == Event::Kind::Tick ? m_context.state.event.index : 0;
    default:
        return fetch(node).asInt();
    }
}

std::int32_t Evaluator::divide(const Node& node) {
    const std::int32_t left = integer(node.args[0]);
    const std::int32_t right = integer(node.args[1]);
    if (right == 0) {
        failDividing();
        return 0;
    }
    // The smallest int over -1 would trap.
    if (right == -1) {
        return node.op == Op::Divide ? saturated(-std::int64_t{left}) : 0;
    }
    return node.op == Op::Divide ? left / right : left % right;
}

bool Evaluator::compare(const Node& node) {
    switch (node.args[0].type) {
    case Type::Bool:
    case Type::Int: {
        const std::int32_t left = integer(node.args[0]);
        return isOrdered(node.op, left, integer(node.args[1]));
    }
    case Type::Float: {
        const double left = real(node.args[0]);
        return isOrdered(node.op, left, real(node.args[1]));
    }
    case Type::String:
    case Type::Agent:
        break;
    }
    return isSameText(node.args[0], node.args[1]) == (node.op == Op::Equal);
}

STATEWICK_OUT_OF_LINE bool Evaluator::isSameText(const Node& left, const Node& right) {
    if (stored(left) && stored(right)) {
        return *stored(left) == *stored(right);
    }
    const Value first = text(left);
    return first == text(right);
}

STATEWICK_OUT_OF_LINE double Evaluator::real(const Node& node) {
    const std::vector<Node>& args = node.args;
    if (const Value* value = stored(node)) {
        return value->asFloat();
    }
    switch (node.op) {
    case Op::Query:
        return query(node).asFloat();
    case Op::ToFloat:
        return integer(args[0]);
    case Op::Negate:
        return -real(args[0]);
    case Op::Abs:
        return std::abs(real(args[0]));
    default:
        if (args.size() != 2) {
            return fetch(node).asFloat();
        }
    }
    const double left = real(args[0]);
    const double right = real(args[1]);
    switch (node.op) {
    case Op::Add:
        return left + right;
    case Op::Subtract:
        return left - right;
    case Op::Multiply:
        return left * right;
    case Op::Min:
        return (std::min)(left, right);
    case Op::Max:
        return (std::max)(left, right);
    default:
        if (right == 0) {
            failDividing();
            return 0;
        }
        return node.op == Op::Divide ? left / right : std::fmod(left, right);
    }
}

STATEWICK_OUT_OF_LINE Value Evaluator::text(const Node& node) {
    switch (node.op) {
    case Op::Add: {
        const Value left = text(node.args[0]);
        const Value right = text(node.args[1]);
        if (left.text().size() + right.text().size() > bounds::stringBytes) {
            fail(phrase("a string grew past the limit of 1 MiB"));
            return Value::zero(Type::String);
        }
        return std::string(left.text()).append(right.text());
    }
    case Op::ToString:
        return toLiteral(value(node.args[0]));
    case Op::Translate:
        return translated(node);
    case Op::EventName:
        return m_context.program.nameOf(m_context.state.event, m_context.currentParams());
    case Op::EventSender:
        return m_context.state.sender;
    case Op::Self:
        return m_context.self();
    default:
        return fetch(node);
    }
}

Value Evaluator::translated(const Node& node) {
    const Value source = text(node.args[0]);
    if (failed() || source.text().empty()) {
        return Value::zero(Type::String);
    }
    const std::string translation = m_context.host.translate(source.text());
    std::size_t added = 0;
    std::string filled =
        fillPlaceholders(translation.empty() ? source.text() : translation, [&](std::string_view name) {
            std::optional<std::string> value = added > bounds::stringBytes
                                                   ? std::nullopt
                                                   : placeholder(name, std::span(node.args).subspan(1));
            added += value ? value->size() : 0;
            return value;
        });
    if (filled.size() > bounds::stringBytes) {
        fail(phrase("a string grew past the limit of 1 MiB"));
        return Value::zero(Type::String);
    }
    return filled;
}

std::optional<std::string> Evaluator::placeholder(std::string_view name,
                                                  std::span<const Node> prefixes) const {
    for (std::size_t tried = 0; tried <= prefixes.size(); ++tried) {
        const std::string fullName =
            std::string(tried < prefixes.size() ? prefixes[tried].literal.text() : "").append(name);
        const int variable = m_context.program.findVariable(fullName);
        const Definition::Constant* constant = m_context.program.constant(fullName);
        if (variable < 0 && !constant) {
            continue;
        }
        if (variable < 0 && constant->isList) {
            break;
        }
        const Value& value = variable >= 0 ? m_context.variables[variable] : constant->values.front();
        if (value.type() == Type::String) {
            return std::string(value.text());
        }
        return isIntOrBool(value.type()) ? std::optional(toLiteral(value)) : std::nullopt;
    }
    return std::nullopt;
}

Value Evaluator::fetch(const Node& node) {
    switch (node.op) {
    case Op::Item:
        return item(node);
    case Op::Param: {
        const Value* given = param(node);
        return given ? *given : m_context.definition.params[node.index].initialValue();
    }
    case Op::Query:
        return query(node);
    case Op::Conditional:
        return value(node.args[truth(node.args[0]) ? 1 : 2]);
    default:
        return *stored(node);
    }
}

const Value* Evaluator::param(const Node& node) const {
    const Event& event = m_context.state.event;
    const bool hasParams = event.kind == Event::Kind::Declared;
    const int position = hasParams ? m_context.program.paramPosition(event.index, node.index) : -1;
    return position < 0 ? nullptr : &m_context.currentParams()[position];
}

Value Evaluator::item(const Node& node) {
    const Definition::Constant& list = m_context.definition.constants[node.index];
    const std::int32_t position = integer(node.args[0]);
    if (position >= 0 && std::cmp_less(position, list.values.size())) {
        const Value argument = position;
        return reported(node, {&argument, 1}, list.values[position]);
    }
    fail(phrase("index {} is outside the list {}, whose length is {}", position, quote(list.name),
                list.values.size()));
    return Value::zero(node.type);
}

STATEWICK_OUT_OF_LINE void Evaluator::failDividing() {
    fail(phrase("division by zero"));
}

STATEWICK_OUT_OF_LINE void Evaluator::fail(std::string_view reason) {
    if (!std::exchange(m_failed, true)) {
        m_context.workspace.failure = reason;
    }
}

std::int32_t Evaluator::draw(std::int32_t low, std::int32_t high) {
    if (low > high) {
        fail(phrase("random({}, {}) has its bounds the wrong way round", low, high));
    }
    if (failed()) {
        return 0;
    }
    const std::optional<std::int32_t> given = m_context.host.random(low, high);
    if (given && (*given < low || *given > high)) {
        fail(phrase("the roll {} is not between {} and {}", *given, low, high));
        return 0;
    }
    return given ? *given : m_context.state.random.between(low, high);
}

bool Evaluator::chance(double probability) {
    if (failed()) {
        return false;
    }
    const std::optional<bool> given = m_context.host.chance(probability);
    return given ? *given : m_context.state.random.chance(probability);
}

// Flattened by itself, so that it does not swell computeInteger().
STATEWICK_HOT_PATH STATEWICK_OUT_OF_LINE Value Evaluator::query(const Node& node) {
    const Arguments arguments(*this, node.args);
    if (failed()) {
        return Value::zero(node.type);
    }
    std::vector<Value>& early = m_context.workspace.earlyAnswers;
    std::optional<Value> answer =
        early.empty() ? m_context.host.query(node.index, arguments.values()) : takeLast(early);
    if (answer && answer->type() == node.type && !m_context.valueObserver &&
        !m_context.program.features().restrictedAnswers) [[likely]] {
        return std::move(*answer);
    }
    return reported(node, arguments.values(), convertAnswer(node, answer));
}

STATEWICK_OUT_OF_LINE Value Evaluator::convertAnswer(const Node& query, const std::optional<Value>& answer) {
    const Definition::HostFunction& function = m_context.definition.host[query.index];
    if (!answer) {
        return function.result->value.value_or(Value::zero(query.type));
    }
    const std::optional<Value> converted = answer->as(query.type);
    if (!converted) {
        fail(phrase("the game answered {} with {}, not {}", quote(function.name), withArticle(answer->type()),
                    withArticle(query.type)));
    } else if (!m_context.definition.admits(*function.result, *converted)) {
        fail(phrase("the game answered {} with {}, not one of {}", quote(function.name),
                    quote(converted->text()),
                    m_context.definition.enums[function.result->enumeration].listOfValues()));
    } else if (m_context.host.hearsWarnings()) {
        if (const Warning warning = warningAboutAnswer(m_context.program, query.index, *converted)) {
            m_context.host.warning(*warning);
        }
    }
    return converted.value_or(Value::zero(query.type));
}

Value Evaluator::reported(const Node& node, std::span<const Value> arguments, Value value) const {
    if (m_context.valueObserver) {
        m_context.valueObserver->valueRead(node, arguments, value);
    }
    return value;
}

} // namespace statewick
