#include "core/expr/expression_typer.h"

#include "core/base/phrase.h"
#include "core/base/text.h"

#include <algorithm>

namespace statewick {
namespace {

constexpr BuiltIn builtIns[] = {
    {"min", 2, "min(a, b)"},         {"max", 2, "max(a, b)"}, {"abs", 1, "abs(x)"},
    {"clamp", 3, "clamp(x, 0, 10)"}, {"int", 1, "int(x)"},    {"round", 1, "round(x)"},
    {"len", 1, "len(lines)"},        {"str", 1, "str(hp)"},   {"random", 2, "random(1, 6)"},
    {"chance", 1, "chance(0.5)"},    {"self", 0, "self"},     {"nobody", 0, "nobody"}};

} // namespace

bool isBuiltInFunction(std::string_view name) {
    return std::ranges::find(builtIns, name, &BuiltIn::name) != std::end(builtIns);
}

std::span<const BuiltIn> builtInFunctions() {
    return builtIns;
}

Node ExpressionTyper::failUnknown(const Syntax& syntax) {
    std::vector<std::string_view> names{"true", "false"};
    std::ranges::transform(builtIns, std::back_inserter(names), &BuiltIn::name);
    const bool isEvent = syntax.kind == Syntax::Kind::Raise || syntax.kind == Syntax::Kind::Send;
    fail(CodeError::Kind::UnknownName,
         isEvent ? m_scope.unknownEvent(syntax.name) : m_scope.unknownName(syntax.name, names),
         syntax.nameSpan);
    skim(syntax);
    return Node::of(0);
}

Node ExpressionTyper::builtIn(const Syntax& call) {
    const BuiltIn* known = std::ranges::find(builtIns, call.name, &BuiltIn::name);
    if (known == std::end(builtIns) || (call.kind == Syntax::Kind::Name && known->arguments > 0)) {
        return failUnknown(call);
    }
    const std::vector<Syntax>& arguments = call.children;
    if (arguments.size() != known->arguments) {
        return fail(CodeError::Kind::Type,
                    known->arguments == 1
                        ? phrase("{} takes 1 argument; write it as in {}", quote(call.name), known->example)
                        : phrase("{} takes {} arguments; write it as in {}", quote(call.name),
                                 known->arguments, known->example),
                    call.span);
    }
    const std::string role = phrase("the argument of {}", quote(call.name));
    if (arguments.empty()) {
        return call.name == "self" ? Node{Op::Self, Type::Agent} : Node::of(Value::nobody());
    }
    if (call.name == "len") {
        if (const std::optional<int> list = listNamedBy(arguments[0])) {
            return Node::of(static_cast<std::int32_t>(m_scope.definition().constants[*list].values.size()));
        }
        return makeNode(Op::Length, Type::Int,
                        expect(arguments[0], Type::String,
                               phrase("if it is no list, the argument of {}", quote(call.name))));
    }
    if (call.name == "str") {
        Node operand = infer(arguments[0]);
        if (!convertsToString(operand.type)) {
            return fail(CodeError::Kind::Type,
                        phrase("'str' takes an int or a bool, but this is {}; {}", withArticle(operand.type),
                               operand.type == Type::Float ? phrase("round(...) it first")
                                                           : phrase("leave 'str' out")),
                        arguments[0].span);
        }
        return makeNode(Op::ToString, Type::String, std::move(operand));
    }
    if (call.name == "random") {
        Node low = expect(arguments[0], Type::Int, role);
        return makeNode(Op::Random, Type::Int, std::move(low), expect(arguments[1], Type::Int, role));
    }
    if (call.name == "chance") {
        return makeNode(Op::Chance, Type::Bool, expect(arguments[0], Type::Float, role));
    }
    return numericBuiltIn(call);
}

Node ExpressionTyper::numericBuiltIn(const Syntax& call) {
    Node result = number(call.children[0], call.name);
    const auto combine = [&](Op op, const Syntax& other) {
        Node right = number(other, call.name);
        unify(result, right);
        const Type type = result.type;
        result = makeNode(op, type, std::move(result), std::move(right));
    };
    const Type type = result.type;
    if (call.name == "abs") {
        return makeNode(Op::Abs, type, std::move(result));
    }
    if (call.name == "int" || call.name == "round") {
        const Op op = call.name == "int" ? Op::Truncate : Op::Round;
        return type == Type::Int ? result : makeNode(op, Type::Int, std::move(result));
    }
    combine(call.name == "min" ? Op::Min : Op::Max, call.children[1]);
    if (call.name == "clamp") {
        combine(Op::Min, call.children[2]);
    }
    return result;
}

} // namespace statewick
