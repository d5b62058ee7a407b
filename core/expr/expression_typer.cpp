#include "core/expr/expression_typer.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/expr/suggest.h"

#include <algorithm>

namespace statewick::inline charts {
namespace {

constexpr BuiltIn builtIns[] = {
    {"min", 2, "min(a, b)"},         {"max", 2, "max(a, b)"},  {"abs", 1, "abs(x)"},
    {"clamp", 3, "clamp(x, 0, 10)"}, {"int", 1, "int(x)"},     {"round", 1, "round(x)"},
    {"len", 1, "len(lines)"},        {"str", 1, "str(hp)"},    {"random", 2, "random(1, 6)"},
    {"chance", 1, "chance(0.5)"},    {"self", 0, "self"},      {"nobody", 0, "nobody"},
    {"elapsed", 1, "elapsed(Flee)"}, {"resumed", 0, "resumed"}};

Op operatorFor(std::string_view symbol) {
    static constexpr std::pair<std::string_view, Op> operators[] = {
        {"||", Op::Or},      {"&&", Op::And},       {"==", Op::Equal},   {"!=", Op::NotEqual},
        {"<", Op::Less},     {"<=", Op::LessEqual}, {">", Op::Greater},  {">=", Op::GreaterEqual},
        {"+", Op::Add},      {"-", Op::Subtract},   {"*", Op::Multiply}, {"/", Op::Divide},
        {"%", Op::Remainder}};
    return std::ranges::find(operators, symbol, &std::pair<std::string_view, Op>::first)->second;
}

} // namespace

Node ExpressionTyper::fail(CodeError::Kind kind, std::string message, Span span) {
    constexpr std::size_t mostErrors = 20;
    if (m_errors.empty() || (kind == CodeError::Kind::UnknownName && m_errors.size() < mostErrors)) {
        m_errors.push_back({kind, std::move(message), span});
    }
    return Node::of(0);
}

std::optional<CodeError> ExpressionTyper::error() const {
    return m_errors.empty() ? std::nullopt : std::optional(m_errors.front());
}

void ExpressionTyper::findUnknownNames(const Syntax& holder) {
    for (const Syntax& child : holder.children) {
        // What comes from Block onward is no expression, but may hold some.
        if (child.kind >= Syntax::Kind::Block) {
            findUnknownNames(child);
        } else {
            infer(child);
        }
    }
}

std::optional<Symbol> ExpressionTyper::use(const std::string& name) {
    std::optional<Symbol> symbol = m_scope.find(name, m_options.stateScopes);
    if (symbol && m_options.use) {
        symbol->index = m_options.use(*symbol);
    }
    return symbol;
}

Node ExpressionTyper::infer(const Syntax& syntax) {
    switch (syntax.kind) {
    case Syntax::Kind::Name:
    case Syntax::Kind::Call:
        return named(syntax);
    case Syntax::Kind::Member:
        return member(syntax);
    case Syntax::Kind::InState:
        return inState(syntax);
    case Syntax::Kind::EventField:
        return eventField(syntax);
    case Syntax::Kind::Index:
        return item(syntax);
    case Syntax::Kind::Unary:
        return unary(syntax);
    case Syntax::Kind::Binary:
        return binary(syntax);
    case Syntax::Kind::Conditional:
        return conditional(syntax);
    default:
        return Node::of(syntax.literal);
    }
}

std::string ExpressionTyper::conversionAdvice(ValueType found, ValueType wanted) const {
    if (wanted.enumeration >= 0) {
        const Definition::Enumeration& enumeration = m_scope.definition().enums[wanted.enumeration];
        return phrase("write one such as {}.{}", enumeration.name,
                      enumeration.values.empty() ? "" : spellEnumValue(enumeration.values.front().name));
    }
    if (wanted == Type::Bool) {
        return phrase("compare it with something, as in hp > 0");
    }
    if (wanted == Type::Int && found == Type::Float) {
        return phrase("wrap it in int(...) or round(...)");
    }
    if (wanted == Type::String && (convertsToString(found.type) || found.enumeration >= 0)) {
        return phrase("wrap it in str(...)");
    }
    return phrase("write {}", described(wanted));
}

void ExpressionTyper::convert(Node& node, ValueType type) const {
    const bool isSpelledAsString =
        m_options.isScenario && node.op == Op::Literal && typeOf(node) == Type::String;
    if (node.type == Type::Int && type == Type::Float) {
        node = node.op == Op::Literal ? Node::of(node.literal.asFloat())
                                      : makeNode(Op::ToFloat, Type::Float, std::move(node));
    } else if (isSpelledAsString && type == Type::Agent) {
        node = Node::of(Value::agent(std::string(node.literal.text())));
    } else if (isSpelledAsString && type.enumeration >= 0 &&
               m_scope.definition().enums[type.enumeration].has(node.literal.text())) {
        node = enumLiteral(type.enumeration, node.literal);
    }
}

bool ExpressionTyper::unify(Node& left, Node& right) const {
    convert(left, typeOf(right));
    convert(right, typeOf(left));
    return typeOf(left) == typeOf(right);
}

Node ExpressionTyper::expect(const Syntax& syntax, ValueType type, std::string_view role) {
    Node node = infer(syntax);
    convert(node, type);
    if (typeOf(node) != type) {
        fail(CodeError::Kind::Type,
             phrase("{} must be {}, but this is {}; {}", role,
                    type == Type::Bool ? phrase("true or false") : described(type), described(typeOf(node)),
                    conversionAdvice(typeOf(node), type)),
             syntax.span);
    }
    return node;
}

Node ExpressionTyper::number(const Syntax& syntax, std::string_view role) {
    Node node = infer(syntax);
    if (!isNumeric(node.type)) {
        return fail(CodeError::Kind::Type,
                    phrase("{} works on numbers, but this is {}; write a number", quote(role),
                           described(typeOf(node))),
                    syntax.span);
    }
    return node;
}

Node ExpressionTyper::named(const Syntax& syntax) {
    const std::optional<Symbol> symbol = use(syntax.name);
    return symbol ? declared(syntax, *symbol) : builtIn(syntax);
}

Node ExpressionTyper::declared(const Syntax& syntax, const Symbol& symbol) {
    const Definition& definition = m_scope.definition();
    const auto misuse = [&](std::string message) {
        return fail(CodeError::Kind::Type, std::move(message), syntax.span);
    };
    if (symbol.kind <= Symbol::Kind::Constant && syntax.kind == Syntax::Kind::Call) {
        return misuse(phrase("{} is a value, not a function; leave out the brackets", quote(syntax.name)));
    }
    switch (symbol.kind) {
    case Symbol::Kind::Variable:
        return {Op::Variable, definition.variables[symbol.index].type, symbol.index};
    case Symbol::Kind::Constant:
        if (definition.constants[symbol.index].isList) {
            return misuse(
                phrase("{} is a list; pick one item, as in {}[0]", quote(syntax.name), syntax.name));
        }
        return {Op::Constant, definition.constants[symbol.index].type, symbol.index};
    case Symbol::Kind::Host: {
        const Definition::HostFunction& function = definition.host[symbol.index];
        if (function.isTask) {
            return misuse(
                phrase("{} is a task, which gives no answer; make it a state's task, and listen for @done",
                       quote(syntax.name)));
        }
        if (!function.result) {
            return misuse(phrase(
                "{} is a command, which gives no answer; call it in a block, or declare what it returns",
                quote(syntax.name)));
        }
        return {Op::Query, function.result->type, symbol.index, hostArguments(syntax, function)};
    }
    case Symbol::Kind::Guard:
        if (!syntax.children.empty()) {
            return misuse(
                phrase("{} is a guard, which takes no arguments; leave them out", quote(syntax.name)));
        }
        return {Op::Guard, Type::Bool, symbol.index};
    case Symbol::Kind::Enum:
        return misuse(phrase("{} is an enum; {}", quote(syntax.name),
                             conversionAdvice(Type::String, {Type::String, symbol.index})));
    case Symbol::Kind::Action:
        break;
    }
    return misuse(phrase("{} is an action, which gives no answer; call it in a block", quote(syntax.name)));
}

std::vector<Node> ExpressionTyper::hostArguments(const Syntax& call,
                                                 const Definition::HostFunction& function) {
    std::vector<Node> arguments;
    if (call.children.size() > function.params.size()) {
        fail(CodeError::Kind::Type,
             function.params.size() == 1
                 ? phrase("{} takes 1 argument; leave this one out, or add a param to it",
                          quote(function.name))
                 : phrase("{} takes {} arguments; leave this one out, or add a param to it",
                          quote(function.name), function.params.size()),
             call.children[function.params.size()].span);
    }
    for (const Definition::Field& param : function.params) {
        const std::string role = phrase("the argument {} of {}", quote(param.name), quote(function.name));
        if (arguments.size() < call.children.size()) {
            arguments.push_back(expect(call.children[arguments.size()], param, role));
        } else if (param.value) {
            arguments.push_back(literalOf(param, *param.value));
        } else {
            fail(CodeError::Kind::Type, phrase("{} is missing; give it {}", role, described(param)),
                 call.span);
            break;
        }
        if (param.isTranslated && !m_options.isScenario) {
            arguments.back() = translated(std::move(arguments.back()));
        }
    }
    return arguments;
}

Node ExpressionTyper::translated(Node text) const {
    if (text.op == Op::Conditional) {
        text.args[1] = translated(std::move(text.args[1]));
        text.args[2] = translated(std::move(text.args[2]));
    }
    if (text.op != Op::Literal && text.op != Op::Constant && text.op != Op::Item) {
        return text;
    }
    Node node = makeNode(Op::Translate, Type::String, std::move(text));
    for (const StateIndex includer : m_options.stateScopes) {
        if (const std::string& prefix = m_scope.ownPrefix(includer); !prefix.empty()) {
            node.args.push_back(Node::of(prefix));
        }
    }
    return node;
}

StateIndex ExpressionTyper::stateNamed(std::string_view reference, Span span) {
    const Result<StateIndex, std::string> state = m_scope.findState(reference, m_options.stateScopes);
    if (!state && !m_options.toleratesUnknownStates) {
        fail(CodeError::Kind::UnknownName, state.error(), span);
    }
    return state ? *state : rootState;
}

Node ExpressionTyper::inState(const Syntax& syntax) {
    return {Op::InState, Type::Bool, stateNamed(syntax.name, syntax.nameSpan)};
}

Node ExpressionTyper::elapsed(const Syntax& call) {
    if (call.literal.text().empty()) {
        return fail(CodeError::Kind::Type,
                    phrase("'elapsed' takes the name of a state; write it as in elapsed(Flee)"),
                    call.children[0].span);
    }
    return {Op::Elapsed, Type::Int, stateNamed(call.literal.text(), call.children[0].span)};
}

Node ExpressionTyper::member(const Syntax& syntax) {
    const Syntax& after = syntax.children[0];
    const std::string value(after.literal.text());
    if (const std::optional<Symbol> own =
            m_options.isScenario ? m_scope.find(syntax.name + '.' + value) : std::nullopt) {
        return declared({Syntax::Kind::Name, syntax.span, syntax.name + '.' + value}, *own);
    }
    const std::optional<Symbol> symbol = use(syntax.name);
    if (!symbol && m_scope.find(syntax.name + '.' + value)) {
        return fail(CodeError::Kind::Type,
                    phrase("only the chart that {} includes can name this; declare it here, to share it",
                           syntax.name),
                    syntax.span);
    }
    if (!symbol) {
        return failUnknown(syntax);
    }
    if (symbol->kind != Symbol::Kind::Enum) {
        return fail(CodeError::Kind::Type,
                    phrase("{} is no enum, so nothing can follow it after a dot", quote(syntax.name)),
                    syntax.span);
    }
    const Definition::Enumeration& enumeration = m_scope.definition().enums[symbol->index];
    if (!enumeration.has(value)) {
        Suggestion suggestion(value);
        for (const Definition::Enumeration::Item& item : enumeration.values) {
            suggestion.consider(item.name);
        }
        fail(CodeError::Kind::UnknownName,
             phrase("{} has no value {}; {}", enumeration.name, quote(value),
                    suggestion.advice(phrase("add it to the enum"))),
             after.span);
    }
    return enumLiteral(symbol->index, value);
}

Node ExpressionTyper::length(const Syntax& argument) {
    const std::optional<int> list = listNamedBy(argument);
    if (!list) {
        return makeNode(
            Op::Length, Type::Int,
            expect(argument, Type::String, phrase("if it is no list, the argument of {}", quote("len"))));
    }
    const Definition& definition = m_scope.definition();
    // A variant, or a `with` that is not worked out yet, may give the list another length.
    if (!definition.variants.empty() || definition.constants[*list].name.find('.') != std::string::npos) {
        return {Op::Count, Type::Int, *list};
    }
    return Node::of(static_cast<std::int32_t>(definition.constants[*list].values.size()));
}

Node ExpressionTyper::asString(const Syntax& argument) {
    Node operand = infer(argument);
    if (typeOf(operand).enumeration >= 0) {
        // It is a string already, and only has to stop being an enum's.
        return makeNode(Op::Add, Type::String, Node::of(""), std::move(operand));
    }
    if (!convertsToString(operand.type)) {
        return fail(
            CodeError::Kind::Type,
            phrase("'str' takes an int or a bool, but this is {}; {}", withArticle(operand.type),
                   operand.type == Type::Float ? phrase("round(...) it first") : phrase("leave 'str' out")),
            argument.span);
    }
    return makeNode(Op::ToString, Type::String, std::move(operand));
}

Node ExpressionTyper::eventField(const Syntax& syntax) {
    if (syntax.name == "name") {
        return {Op::EventName, Type::String};
    }
    if (syntax.name == "sender") {
        return {Op::EventSender, Type::Agent};
    }
    if (syntax.name == "dt") {
        return {Op::EventDt, Type::Int};
    }
    const int param = m_scope.findParam(syntax.name);
    if (param < 0) {
        return fail(CodeError::Kind::UnknownName, m_scope.unknownParam(syntax.name), syntax.nameSpan);
    }
    return {Op::Param, m_scope.definition().params[param].type, param};
}

std::optional<int> ExpressionTyper::listNamedBy(const Syntax& syntax) {
    const std::optional<Symbol> symbol = syntax.kind == Syntax::Kind::Name ? use(syntax.name) : std::nullopt;
    if (symbol && symbol->kind == Symbol::Kind::Constant &&
        m_scope.definition().constants[symbol->index].isList) {
        return symbol->index;
    }
    return std::nullopt;
}

Node ExpressionTyper::item(const Syntax& syntax) {
    const std::optional<int> list = listNamedBy(syntax.children[0]);
    if (!list) {
        infer(syntax.children[0]);
        fail(CodeError::Kind::Type,
             phrase("only a list has items to pick with [...]; name a constant that is a list"),
             syntax.children[0].span);
        return infer(syntax.children[1]);
    }
    Node node = makeNode(Op::Item, m_scope.definition().constants[*list].type,
                         expect(syntax.children[1], Type::Int, phrase("a place in a list")));
    node.index = *list;
    return node;
}

Node ExpressionTyper::unary(const Syntax& syntax) {
    if (syntax.name == "!") {
        return makeNode(Op::Not, Type::Bool,
                        expect(syntax.children[0], Type::Bool, phrase("what follows 'not'")));
    }
    Node operand = number(syntax.children[0], "-");
    const Type type = operand.type;
    return makeNode(Op::Negate, type, std::move(operand));
}

Node ExpressionTyper::binary(const Syntax& syntax) {
    const Op op = operatorFor(syntax.name);
    if (op == Op::And || op == Op::Or) {
        Node node{op, Type::Bool};
        for (const Syntax& operand : syntax.children) {
            node.args.push_back(
                expect(operand, Type::Bool,
                       op == Op::And ? phrase("each side of 'and'") : phrase("each side of 'or'")));
        }
        return node;
    }
    const bool isEquality = op == Op::Equal || op == Op::NotEqual;
    const auto operand = [&](const Syntax& side) {
        return isEquality || op == Op::Add ? infer(side) : number(side, syntax.name);
    };
    Node left = operand(syntax.children[0]);
    Node right = operand(syntax.children[1]);
    const ValueType leftType = typeOf(left);
    const ValueType rightType = typeOf(right);
    const bool isJoinable = isNumeric(left.type) || leftType == Type::String;
    if (!unify(left, right) || (op == Op::Add && !isJoinable)) {
        return fail(CodeError::Kind::Type,
                    isEquality ? phrase("{} and {} cannot be compared; make both sides the same type",
                                        described(leftType), described(rightType))
                               : phrase("{} and {} cannot be added; + takes two numbers or two strings, and "
                                        "str(...) makes a string",
                                        described(leftType), described(rightType)),
                    syntax.nameSpan);
    }
    const Type type = op <= Op::GreaterEqual ? Type::Bool : left.type;
    return makeNode(op, type, std::move(left), std::move(right));
}

Node ExpressionTyper::conditional(const Syntax& syntax) {
    Node condition = expect(syntax.children[0], Type::Bool, phrase("what comes before '?'"));
    Node yes = infer(syntax.children[1]);
    Node no = infer(syntax.children[2]);
    if (!unify(yes, no)) {
        return fail(CodeError::Kind::Type,
                    phrase("one answer is {} and the other {}; make them the same type",
                           described(typeOf(yes)), described(typeOf(no))),
                    syntax.children[2].span);
    }
    const Type type = yes.type;
    return makeNode(Op::Conditional, type, std::move(condition), std::move(yes), std::move(no));
}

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
    findUnknownNames(syntax);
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
    if (call.name == "resumed") {
        return {Op::Resumed, Type::Bool};
    }
    if (arguments.empty()) {
        return call.name == "self" ? Node{Op::Self, Type::Agent} : Node::of(Value::nobody());
    }
    if (call.name == "elapsed") {
        return elapsed(call);
    }
    if (call.name == "len") {
        return length(arguments[0]);
    }
    if (call.name == "str") {
        return asString(arguments[0]);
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

} // namespace statewick::inline charts
