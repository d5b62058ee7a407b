#include "core/assist/guessing.h"

#include "core/base/phrase.h"
#include "core/expr/argument_names.h"
#include "core/expr/lexer.h"

#include <algorithm>

namespace statewick::inline analysis {
namespace {

using SyntaxPath = std::span<const Syntax* const>;

class Guesser {
public:
    Guesser(CodeRole role, const Scope& scope) : m_role(role), m_scope(scope), m_names(scope.definition()) {}

    /// The type that the place of the last piece of the path calls for, if it calls for one.
    std::optional<Type> wantedType(SyntaxPath path) const {
        if (path.size() == 1) {
            const std::optional<ValueType> wanted = expectationFor(m_role).type;
            return wanted ? std::optional(wanted->type) : std::nullopt;
        }
        const SyntaxPath outer = path.first(path.size() - 1);
        const Syntax& holder = *outer.back();
        const auto position = static_cast<std::size_t>(path.back() - holder.children.data());
        switch (holder.kind) {
        case Kind::Unary:
            return holder.name == "!" ? Type::Bool : numberFor(outer);
        case Kind::Binary:
            return operandType(outer, position);
        case Kind::Conditional:
            return position == 0 ? Type::Bool
                                 : typeOf(holder.children[3 - position]).value_or(numberFor(outer));
        case Kind::Assign:
            return typeOf(holder.children[1 - position]);
        case Kind::Index:
            return position == 0 ? wantedType(outer) : Type::Int;
        case Kind::Call:
            return argumentType(holder, position);
        case Kind::Argument:
            return paramType(holder.name);
        case Kind::If:
            return Type::Bool;
        case Kind::Recipient:
            return Type::Agent;
        default:
            return std::nullopt;
        }
    }

    /// Those of a call, or of an event that is sent.
    std::vector<Declaration> paramsFor(const Syntax& use) const {
        std::vector<Declaration> params;
        if (use.kind == Kind::Call) {
            std::vector<std::string> names;
            std::ranges::transform(use.children, std::back_inserter(names), nameSuggestedBy);
            for (const std::string& name : distinctParamNames(std::move(names))) {
                const Type type = typeOf(use.children[params.size()]).value_or(Type::Int);
                params.push_back({.name = name, .type = type});
            }
        }
        for (const Syntax& argument : use.children) {
            if (argument.kind == Kind::Argument) {
                params.push_back(paramFor(argument));
            }
        }
        return params;
    }

    Declaration paramFor(const Syntax& argument) const {
        const Type given = typeOf(argument.children[0]).value_or(Type::Int);
        return {.name = argument.name, .type = paramType(argument.name).value_or(given)};
    }

private:
    using Kind = Syntax::Kind;

    /// Nothing if it is itself an unknown name. Further in, an unknown name counts as an int.
    std::optional<Type> typeOf(const Syntax& syntax) const {
        ExpressionTyper typer(m_scope, {});
        const Type type = typer.infer(syntax).type;
        const bool isUnknown = typer.error() && typer.errors().front().span == syntax.nameSpan;
        return isUnknown ? std::nullopt : std::optional(type);
    }

    Type numberFor(SyntaxPath path) const {
        return wantedType(path) == Type::Float ? Type::Float : Type::Int;
    }

    std::optional<Type> operandType(SyntaxPath path, std::size_t position) const {
        const Syntax& binary = *path.back();
        if (binary.name == "&&" || binary.name == "||") {
            return Type::Bool;
        }
        const bool isArithmetic = binary.name.find_first_of("+-*/%") != std::string::npos;
        const std::optional<Type> partner = typeOf(binary.children[1 - position]);
        return isArithmetic && partner.value_or(Type::Int) == Type::Int ? numberFor(path) : partner;
    }

    std::optional<Type> argumentType(const Syntax& call, std::size_t position) const {
        const std::optional<Symbol> symbol = m_scope.find(call.name);
        if (symbol && symbol->kind == Symbol::Kind::Host &&
            position < m_names.host[symbol->index].params.size()) {
            return m_names.host[symbol->index].params[position].type;
        }
        if (call.name == "chance" || call.name == "round" || call.name == "int") {
            return Type::Float;
        }
        return call.name == "len" ? std::optional(Type::String) : std::nullopt;
    }

    /// A param's name has one type in a chart.
    std::optional<Type> paramType(const std::string& name) const {
        const int param = m_scope.findParam(name);
        return param < 0 ? std::nullopt : std::optional(m_names.params[param].type);
    }

    CodeRole m_role;
    const Scope& m_scope;
    const Definition& m_names;
};

std::vector<MissingDeclaration> guessValue(const Syntax& use, const Syntax* holder,
                                           std::optional<Type> wanted) {
    const bool isFirstChild = holder && &use == holder->children.data();
    if (isFirstChild && holder->kind == Syntax::Kind::Index) {
        return {{DeclarationKind::Constant,
                 {.name = use.name, .type = wanted.value_or(Type::String), .value = Json(Json::Array())}}};
    }
    const Declaration typed{.name = use.name, .type = wanted.value_or(Type::Int)};
    std::vector<MissingDeclaration> guesses{{DeclarationKind::Variable, typed}};
    if (isFirstChild && holder->kind == Syntax::Kind::Assign) {
        return guesses;
    }
    guesses.push_back({DeclarationKind::Host, typed});
    if (wanted == Type::Bool) {
        guesses.push_back({DeclarationKind::Guard, {.name = use.name, .code = "true"}});
    } else if (wanted != Type::Agent) {
        guesses.push_back({DeclarationKind::Constant, typed});
        guesses.back().declaration.value = toJson(Value::zero(wanted.value_or(Type::Int)));
    }
    return guesses;
}

} // namespace

std::vector<const Syntax*> pathToName(const Syntax& code, Span nameSpan) {
    if (code.nameSpan == nameSpan) {
        return {&code};
    }
    for (const Syntax& child : code.children) {
        if (std::vector<const Syntax*> path = pathToName(child, nameSpan); !path.empty()) {
            path.insert(path.begin(), &code);
            return path;
        }
    }
    return {};
}

std::vector<MissingDeclaration> guessDeclarations(const std::vector<const Syntax*>& path, CodeRole role,
                                                  const Scope& scope,
                                                  const std::vector<std::string>& events) {
    using Kind = Syntax::Kind;
    const Guesser guesser(role, scope);
    const Syntax& use = *path.back();
    const Syntax* holder = path.size() > 1 ? path[path.size() - 2] : nullptr;
    const std::optional<Type> wanted = guesser.wantedType(path);
    std::vector<MissingDeclaration> guesses;
    if (use.kind == Kind::Raise || use.kind == Kind::Send) {
        guesses.push_back({DeclarationKind::Event, {.name = use.name, .params = guesser.paramsFor(use)}});
    } else if (!isIdentifier(use.name)) {
        return guesses;
    } else if (use.kind == Kind::Argument && holder) {
        guesses.push_back(
            {DeclarationKind::Event, {.name = holder->name, .params = {guesser.paramFor(use)}}});
    } else if (use.kind == Kind::EventField) {
        const Declaration param{.name = use.name, .type = wanted.value_or(Type::Int)};
        for (const std::string& event : events) {
            guesses.push_back({DeclarationKind::Event, {.name = event, .params = {param}}});
        }
    } else if (use.kind == Kind::Call) {
        const bool isStatement = holder && holder->kind == Kind::Block;
        const std::optional<Type> answer =
            isStatement ? std::nullopt : std::optional(wanted.value_or(Type::Int));
        guesses.push_back(
            {DeclarationKind::Host, {.name = use.name, .type = answer, .params = guesser.paramsFor(use)}});
        if (use.children.empty() && isStatement) {
            guesses.push_back({DeclarationKind::Action, {use.name}});
        } else if (use.children.empty() && answer == Type::Bool) {
            guesses.push_back({DeclarationKind::Guard, {.name = use.name, .code = "true"}});
        }
    } else if (use.kind == Kind::Name) {
        guesses = guessValue(use, holder, wanted);
    }
    return guesses;
}

std::string describeGuess(const MissingDeclaration& guess) {
    const Declaration& declaration = guess.declaration;
    const std::string_view type = wordFor(declaration.type.value_or(Type::Int));
    switch (guess.kind) {
    case DeclarationKind::Enum:
        return phrase("enum");
    case DeclarationKind::Variable:
        return phrase("{} variable", type);
    case DeclarationKind::Constant:
        return declaration.value && declaration.value->isArray() ? phrase("{} list", type)
                                                                 : phrase("{} constant", type);
    case DeclarationKind::Event:
        return phrase("event");
    case DeclarationKind::Host:
        return declaration.type ? phrase("{} game query", type) : phrase("game command");
    case DeclarationKind::Guard:
        return phrase("named guard");
    case DeclarationKind::Action:
        break;
    }
    return phrase("named action");
}

} // namespace statewick::inline analysis
