#include "core/scenario/expression_text.h"

#include "core/base/text.h"
#include "core/expr/enumerations.h"
#include "core/expr/lexer.h"

#include <algorithm>

namespace statewick::inline analysis {
namespace {

/// Loosest first, as the language has it.
enum class Binding : std::uint8_t { Conditional, Or, And, Not, Equality, Order, Sum, Product, Sign, Atom };

struct InfixSpelling {
    Op op;
    const char* text;
    Binding binding;
};

constexpr InfixSpelling infixSpellings[] = {
    {Op::Or, " or ", Binding::Or},           {Op::And, " and ", Binding::And},

    {Op::Less, " < ", Binding::Order},       {Op::LessEqual, " <= ", Binding::Order},
    {Op::Greater, " > ", Binding::Order},    {Op::GreaterEqual, " >= ", Binding::Order},
    {Op::Add, " + ", Binding::Sum},          {Op::Subtract, " - ", Binding::Sum},
    {Op::Multiply, " * ", Binding::Product}, {Op::Divide, " / ", Binding::Product},
    {Op::Remainder, " % ", Binding::Product}};

class ExpressionWriter {
public:
    explicit ExpressionWriter(const Definition& definition) : m_definition(definition) {}

    /// In brackets if it binds more loosely than `least`.
    std::string write(const Node& node, Binding least = Binding::Conditional) const {
        const auto bracketed = [least](Binding binding, const std::string& text) {
            return binding < least ? '(' + text + ')' : text;
        };
        const std::vector<Node>& args = node.args;
        if (node.op == Op::Add && declaredTypeOf(args[1]).enumeration >= 0) {
            return "str(" + write(args[1]) + ')';
        }
        if (node.op == Op::Equal || node.op == Op::NotEqual) {
            return bracketed(Binding::Equality,
                             writeAs(declaredTypeOf(args[1]), args[0], Binding::Equality) +
                                 (node.op == Op::Equal ? " == " : " != ") +
                                 writeAs(declaredTypeOf(args[0]), args[1], Binding::Order));
        }
        const InfixSpelling* infix = std::ranges::find(infixSpellings, node.op, &InfixSpelling::op);
        if (infix != std::end(infixSpellings)) {
            const auto tighter = static_cast<Binding>(static_cast<int>(infix->binding) + 1);
            std::string text = write(args[0], infix->binding);
            for (const Node& operand : std::span(args).subspan(1)) {
                text += infix->text + write(operand, tighter);
            }
            return bracketed(infix->binding, text);
        }
        switch (node.op) {
        case Op::Translate:
        case Op::ToFloat:
            return write(args[0], least);
        case Op::Not:
            return bracketed(Binding::Not, "not " + write(args[0], Binding::Not));
        case Op::Negate:
            return bracketed(Binding::Sign, '-' + write(args[0], Binding::Atom));
        case Op::Conditional:
            return bracketed(Binding::Conditional,
                             write(args[0], Binding::Or) + " ? " + write(args[1]) + " : " + write(args[2]));
        default:
            return atom(node);
        }
    }

private:
    /// An export does not say which literals are an enum's, and must read the same as its chart.
    ValueType declaredTypeOf(const Node& node) const {
        return node.op == Op::Literal || node.op == Op::Conditional ? ValueType(node.type)
                                                                    : typeOf(m_definition, node);
    }

    /// For a node that stands where a value of `type` is wanted.
    std::string writeAs(ValueType type, const Node& node, Binding least = Binding::Conditional) const {
        return node.op == Op::Literal ? spellValue(m_definition, type, node.literal) : write(node, least);
    }

    std::string call(std::string_view name, const Node& node) const {
        std::vector<std::string> arguments;
        for (const Node& argument : node.args) {
            arguments.push_back(
                node.op == Op::Query
                    ? writeAs(m_definition.host[node.index].params[arguments.size()], argument)
                    : write(argument));
        }
        return std::string(name) + (arguments.empty() ? "" : '(' + join(arguments, ", ") + ')');
    }

    std::string atom(const Node& node) const {
        switch (node.op) {
        case Op::Literal:
            return toLiteral(node.literal);
        case Op::Count:
            return "len(" + m_definition.constants[node.index].name + ')';
        case Op::Variable:
            return m_definition.variables[node.index].name;
        case Op::Constant:
            return m_definition.constants[node.index].name;
        case Op::Item:
            return m_definition.constants[node.index].name + '[' + write(node.args[0]) + ']';
        case Op::Param:
            return "event." + m_definition.params[node.index].name;
        case Op::InState:
        case Op::Elapsed:
            return std::string(wordFor(node.op)) + '(' +
                   spellStateReference(m_definition.tree.shortestReference(node.index)) + ')';
        case Op::Query:
            return call(m_definition.host[node.index].name, node);
        case Op::Guard:
            return m_definition.guards[node.index].name;
        case Op::EventName:
            return "event.name";
        case Op::EventSender:
            return "event.sender";
        case Op::EventDt:
            return "event.dt";
        default:
            // An export spells the built-in functions as the language does.
            return call(wordFor(node.op), node);
        }
    }

    const Definition& m_definition;
};

} // namespace

std::string textOfExpression(const Definition& definition, const Node& node) {
    return ExpressionWriter(definition).write(node);
}

} // namespace statewick::inline analysis
