#include "core/import/code/expression_writer.h"

#include "core/base/bounds.h"
#include "core/base/text.h"
#include "core/expr/enumerations.h"
#include "core/expr/expression_typer.h"
#include "core/expr/lexer.h"

#include <fmt/format.h>

#include <algorithm>

namespace statewick::importing {
namespace {

using Binding = ExpressionWriter::Binding;
using Text = ExpressionWriter::Text;
using Written = ExpressionWriter::Written;

Binding bindingOf(std::string_view sign) {
    if (sign == "==" || sign == "!=") {
        return Binding::Equality;
    }
    if (sign[0] == '<' || sign[0] == '>') {
        return Binding::Comparison;
    }
    return sign == "+" || sign == "-" ? Binding::Sum : Binding::Product;
}

Text joined(const Text& left, std::string_view sign, const Text& right, Type type) {
    const Binding binding = bindingOf(sign);
    const auto tighter = static_cast<Binding>(static_cast<int>(binding) + 1);
    return {fmt::format("{} {} {}", left.within(binding), sign, right.within(tighter)), type, binding};
}

bool areComparable(const Text& left, const Text& right) {
    return left.type == right.type || (isNumeric(left.type) && isNumeric(right.type));
}

Type widerOf(const Text& left, const Text& right) {
    return left.type == Type::Int ? right.type : left.type;
}

/// As JavaScript divides, where two ints give a fraction.
Text quotient(const Text& left, Text right, bool dividesByLiteral) {
    if (widerOf(left, right) == Type::Float) {
        return joined(left, "/", right, Type::Float);
    }
    if (dividesByLiteral) {
        right.text += ".0";
        return joined(left, "/", right, Type::Float);
    }
    return joined(joined(left, "*", {"1.0", Type::Float}, Type::Float), "/", right, Type::Float);
}

} // namespace

ExpressionWriter::ExpressionWriter(Symbols& symbols, StateFinder findState, AttemptWriter writeAttempt,
                                   bool hasFalsyValues)
    : m_symbols(symbols), m_findState(std::move(findState)), m_writeAttempt(std::move(writeAttempt)),
      m_hasFalsyValues(hasFalsyValues) {}

Written ExpressionWriter::value(const ForeignCode& code) {
    switch (code.kind) {
    case CodeShape::Literal: {
        std::string text = code.name.empty()
                               ? toLiteral(code.literal)
                               : code.name + '.' + spellEnumValue(std::string(code.literal.text()));
        const Binding binding = text.starts_with('-') ? Binding::Unary : Binding::Atom;
        return Text{std::move(text), code.literal.type(), binding};
    }
    case CodeShape::Verbatim:
        return Text{code.name, Type::Bool, Binding::Choice};
    case CodeShape::Name:
    case CodeShape::Call:
        return named(code);
    case CodeShape::BuiltIn:
        return builtIn(code);
    case CodeShape::InState: {
        const std::optional<std::string> state = m_findState(code);
        return state ? Written({fmt::format("in({})", spellStateReference(*state)), Type::Bool})
                     : std::nullopt;
    }
    case CodeShape::EventField:
        return eventField(code);
    case CodeShape::Index:
        return item(code);
    case CodeShape::Unary: {
        const bool negates = code.name == "!";
        const Written operand =
            negates ? condition(code.children[0]) : valueOf(Type::Float, code.children[0]);
        return operand ? Written({code.name + operand->within(Binding::Atom), operand->type, Binding::Unary})
                       : std::nullopt;
    }
    case CodeShape::Binary:
        return code.name == "&&" || code.name == "||" ? logic(code, false) : binary(code);
    case CodeShape::Conditional:
        return conditional(code);
    case CodeShape::Attempt:
        return m_writeAttempt(code);
    default:
        return std::nullopt;
    }
}

Written ExpressionWriter::valueOf(Type type, const ForeignCode& code) {
    Written written = value(code);
    const bool fits =
        written && (written->type == type || (written->type == Type::Int && type == Type::Float));
    return fits ? written : std::nullopt;
}

Written ExpressionWriter::condition(const ForeignCode& code) {
    if (code.kind == CodeShape::Binary && (code.name == "&&" || code.name == "||")) {
        return logic(code, true);
    }
    Written written = value(code);
    if (!written || written->type == Type::Bool) {
        return written;
    }
    if (!m_hasFalsyValues) {
        return std::nullopt;
    }
    return joined(*written, "!=", {toLiteral(Value::zero(written->type)), written->type}, Type::Bool);
}

Written ExpressionWriter::delay(const ForeignCode& code) {
    if (code.kind == CodeShape::Verbatim) {
        return Text{code.name, Type::Int, Binding::Choice};
    }
    if (code.kind == CodeShape::Literal && code.literal.type() == Type::Int && code.literal.asInt() > 0) {
        const int time = code.literal.asInt();
        return Text{time % 1000 == 0 ? fmt::format("{}s", time / 1000) : fmt::format("{}ms", time),
                    Type::Int};
    }
    if (FunctionSymbol* query = m_symbols.queries.find(code.name);
        query && (code.kind == CodeShape::Name || code.kind == CodeShape::Call)) {
        query->isDelay = true;
    }
    Written written = valueOf(Type::Float, code);
    if (written && written->type == Type::Float) {
        return Text{fmt::format("int({})", written->text), Type::Int};
    }
    return written;
}

std::optional<std::string> ExpressionWriter::call(FunctionSymbol& function, const ForeignCode& code) {
    if (function.params.inOrder().size() > bounds::nesting) {
        return std::nullopt;
    }
    std::vector<std::string> arguments;
    for (const auto* param : function.params.inOrder()) {
        const Type type = param->second.settled();
        const auto given = std::ranges::find(code.children, param->first, &ForeignCode::name);
        const Written argument = given == code.children.end() ? Text{toLiteral(Value::zero(type)), type}
                                                              : valueOf(type, given->children[0]);
        if (!argument) {
            return std::nullopt;
        }
        arguments.push_back(argument->text);
    }
    function.isCalled = function.isCalled || !m_isTrial;
    return fmt::format("{}({})", function.spelling, join(arguments, ", "));
}

Written ExpressionWriter::asString(Written operand) {
    if (operand && convertsToString(operand->type)) {
        return Text{fmt::format("str({})", operand->text), Type::String};
    }
    return operand && operand->type == Type::String ? operand : std::nullopt;
}

Written ExpressionWriter::named(const ForeignCode& code) {
    if (const VariableSymbol* variable =
            code.kind == CodeShape::Name ? m_symbols.variables.find(code.name) : nullptr) {
        return variable->isList ? std::nullopt : Written({variable->spelling, variable->type.settled()});
    }
    if (const std::string* guard = m_symbols.guards.find(code.name)) {
        return code.children.empty() ? Written({*guard, Type::Bool}) : std::nullopt;
    }
    FunctionSymbol* query = m_symbols.queries.find(code.name);
    const std::optional<std::string> text = query ? call(*query, code) : std::nullopt;
    if (!text) {
        return std::nullopt;
    }
    return Text{query->params.inOrder().empty() ? query->spelling : *text, query->result.settled()};
}

Written ExpressionWriter::eventField(const ForeignCode& code) {
    const std::string text = "event." + code.name;
    if (code.name == "name" || code.name == "sender") {
        return Text{text, code.name == "name" ? Type::String : Type::Agent};
    }
    if (code.name == "dt") {
        return Text{text, Type::Int};
    }
    if (!m_isTrial) {
        m_paramsRead.push_back(code.name);
    }
    return Text{text, m_symbols.params[code.name].settled()};
}

const VariableSymbol* ExpressionWriter::listNamedBy(const ForeignCode& code) {
    const VariableSymbol* variable =
        code.kind == CodeShape::Name ? m_symbols.variables.find(code.name) : nullptr;
    return variable && variable->isList && !variable->isLost ? variable : nullptr;
}

Written ExpressionWriter::item(const ForeignCode& code) {
    const VariableSymbol* list = listNamedBy(code.children[0]);
    const Written place = valueOf(Type::Int, code.children[1]);
    if (!list || !place) {
        return std::nullopt;
    }
    return Text{fmt::format("{}[{}]", list->spelling, place->text), list->type.settled()};
}

/// Outside a condition, JavaScript's `a || b` is one of its operands, so these must be bools.
Written ExpressionWriter::logic(const ForeignCode& code, bool isCondition) {
    const Binding binding = code.name == "&&" ? Binding::And : Binding::Or;
    std::vector<std::string> operands;
    for (const ForeignCode& child : code.children) {
        const Written operand = isCondition ? condition(child) : valueOf(Type::Bool, child);
        if (!operand) {
            return std::nullopt;
        }
        operands.push_back(operand->within(binding));
    }
    return Text{join(operands, binding == Binding::And ? " && " : " || "), Type::Bool, binding};
}

Written ExpressionWriter::binary(const ForeignCode& code) {
    const std::string& sign = code.name;
    const Written left = value(code.children[0]);
    const Written right = value(code.children[1]);
    if (!left || !right) {
        return std::nullopt;
    }
    if (sign == "+" && (left->type == Type::String || right->type == Type::String)) {
        const Written start = asString(left);
        const Written end = asString(right);
        return start && end ? Written(joined(*start, sign, *end, Type::String)) : std::nullopt;
    }
    const Binding binding = bindingOf(sign);
    if (!areComparable(*left, *right) || (binding != Binding::Equality && !isNumeric(left->type))) {
        return std::nullopt;
    }
    if (sign == "÷") {
        return quotient(*left, *right, code.children[1].kind == CodeShape::Literal);
    }
    return joined(*left, sign, *right, binding <= Binding::Comparison ? Type::Bool : widerOf(*left, *right));
}

Written ExpressionWriter::conditional(const ForeignCode& code) {
    const Written test = condition(code.children[0]);
    const Written yes = value(code.children[1]);
    const Written no = value(code.children[2]);
    if (!test || !yes || !no || !areComparable(*yes, *no)) {
        return std::nullopt;
    }
    return Text{fmt::format("{} ? {} : {}", test->within(Binding::Or), yes->within(Binding::Or), no->text),
                widerOf(*yes, *no), Binding::Choice};
}

Written ExpressionWriter::builtIn(const ForeignCode& code) {
    const std::string& name = code.name;
    if (code.children.empty()) {
        return Text{name, Type::Agent};
    }
    if (name == "enumName") {
        const Written operand = value(code.children[0]);
        return operand ? Written({fmt::format("str({})", operand->text), Type::String}) : std::nullopt;
    }
    if (name == "str") {
        return asString(value(code.children[0]));
    }
    if (name == "int" || name == "floor" || name == "ceil" || name == "nearest") {
        return rounding(code);
    }
    if (const VariableSymbol* list = listNamedBy(code.children[0]); list && name == "len") {
        return Text{fmt::format("len({})", list->spelling), Type::Int};
    }
    const Type numberType = name == "random" ? Type::Int : Type::Float;
    std::vector<std::string> arguments;
    Type type = name == "chance" ? Type::Bool : Type::Int;
    for (const ForeignCode& child : code.children) {
        const Written argument = valueOf(name == "len" ? Type::String : numberType, child);
        if (!argument) {
            return std::nullopt;
        }
        type = argument->type == Type::Float && name != "chance" && name != "round" ? Type::Float : type;
        arguments.push_back(argument->text);
    }
    return Text{fmt::format("{}({})", name, join(arguments, ", ")), type};
}

Written ExpressionWriter::rounding(const ForeignCode& code) {
    const ForeignCode& operand = code.children[0];
    Written number;
    if (code.name == "int" && operand.kind == CodeShape::Binary && operand.name == "÷") {
        const Written left = valueOf(Type::Float, operand.children[0]);
        const Written right = valueOf(Type::Float, operand.children[1]);
        number = left && right ? Written(joined(*left, "/", *right, widerOf(*left, *right))) : std::nullopt;
    } else {
        number = valueOf(Type::Float, operand);
    }
    if (!number || number->type == Type::Int) {
        return number;
    }
    if (code.name == "int") {
        return Text{fmt::format("int({})", number->text), Type::Int};
    }
    // The operand is written three times, so roundings inside each other must not go on growing.
    constexpr std::size_t longestOperand = 400;
    if (number->text.size() > longestOperand) {
        return std::nullopt;
    }
    const Text rounded =
        code.name == "nearest" ? joined(*number, "+", {"0.5", Type::Float}, Type::Float) : *number;
    const bool goesUp = code.name == "ceil";
    return Text{fmt::format("int({0}) {1} ({2} {3} int({0}) ? 1 : 0)", rounded.text, goesUp ? '+' : '-',
                            rounded.within(Binding::Sum), goesUp ? '>' : '<'),
                Type::Int, Binding::Sum};
}

} // namespace statewick::importing
