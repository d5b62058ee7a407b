#include "core/assist/guessing.h"

#include "core/assist/token_context.h"
#include "core/base/phrase.h"
#include "core/chart/code_places.h"
#include "core/chart/edits/param_edits.h"
#include "core/expr/argument_names.h"
#include "core/expr/lexer.h"
#include "core/expr/mentions.h"
#include "core/expr/parser.h"
#include "core/expr/suggest.h"

#include <algorithm>

namespace statewick::inline analysis {
namespace {

using SyntaxPath = std::span<const Syntax* const>;

using MaybeType = std::optional<ValueType>;

/// What an undeclared list holds, if nothing says.
constexpr Type usualItemType = Type::String;

class Guesser {
public:
    Guesser(const Expectation& expectation, const Scope& scope)
        : m_wanted(expectation.type), m_scope(scope), m_names(scope.definition()) {}

    /// The type that the place of the last piece of the path calls for, if it calls for one.
    MaybeType wantedType(SyntaxPath path) {
        if (path.size() == 1) {
            return m_wanted;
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
            return position == 0 ? Type::Bool : answerType(outer, position);
        case Kind::Assign:
            return typeGivenBy(holder.children[1 - position]);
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

    Declaration typed(const std::string& name, ValueType type) const {
        Declaration declaration{name};
        declaration.setTypeName(isUndeclared(type)
                                    ? m_undeclaredEnums[type.enumeration - m_names.enums.size()]
                                    : typeNameOf(m_names, type));
        return declaration;
    }

    /// Those of a call, or of an event that is sent.
    std::vector<Declaration> paramsFor(const Syntax& use) {
        std::vector<Declaration> params;
        if (use.kind == Kind::Call) {
            std::vector<std::string> names;
            std::ranges::transform(use.children, std::back_inserter(names), [](const Syntax& argument) {
                return argument.kind == Kind::Member && isIdentifier(lowerCaseAscii(argument.name))
                           ? lowerCaseAscii(argument.name)
                           : nameSuggestedBy(argument);
            });
            for (const std::string& name : distinctParamNames(std::move(names))) {
                params.push_back(typed(name, typeGivenBy(use.children[params.size()]).value_or(Type::Int)));
            }
        }
        for (const Syntax& argument : use.children) {
            if (argument.kind == Kind::Argument) {
                params.push_back(paramFor(argument));
            }
        }
        return params;
    }

    Declaration paramFor(const Syntax& argument) {
        const ValueType given = typeGivenBy(argument.children[0]).value_or(Type::Int);
        return typed(argument.name, paramType(argument.name).value_or(given));
    }

    std::vector<MissingDeclaration> guessValue(const Syntax& use, const Syntax* holder,
                                               MaybeType wanted) const {
        const bool isFirstChild = holder && &use == holder->children.data();
        if (isFirstChild && holder->kind == Kind::Index) {
            Declaration list = typed(use.name, wanted.value_or(usualItemType));
            list.value = Json(Json::Array());
            return {{DeclarationKind::Constant, std::move(list)}};
        }
        const ValueType type = wanted.value_or(Type::Int);
        std::vector<MissingDeclaration> guesses{{DeclarationKind::Variable, typed(use.name, type)}};
        if (isFirstChild && holder->kind == Kind::Assign) {
            return guesses;
        }
        guesses.push_back({DeclarationKind::Host, typed(use.name, type)});
        if (type == Type::Bool) {
            guesses.push_back({DeclarationKind::Guard, {.name = use.name, .code = "true"}});
        } else if (type != Type::Agent && !isUndeclared(type)) {
            guesses.push_back({DeclarationKind::Constant, typed(use.name, type)});
            guesses.back().declaration.value = firstValue(type);
        }
        return guesses;
    }

private:
    using Kind = Syntax::Kind;

    bool isUndeclared(ValueType type) const {
        return std::cmp_greater_equal(type.enumeration, m_names.enums.size());
    }

    Json firstValue(ValueType type) const {
        const bool hasValues = type.enumeration >= 0 && !m_names.enums[type.enumeration].values.empty();
        return hasValues ? Json(m_names.enums[type.enumeration].values.front().name)
                         : toJson(Value::zero(type.type));
    }

    /// Nothing if it is itself an unknown name. Further in, an unknown name counts as an int.
    MaybeType typeOf(const Syntax& syntax) {
        if (syntax.kind == Kind::Member && !m_scope.find(syntax.name)) {
            m_undeclaredEnums.push_back(syntax.name);
            return ValueType(Type::String,
                             static_cast<int>(m_names.enums.size() + m_undeclaredEnums.size() - 1));
        }
        ExpressionTyper typer(m_scope, {});
        const ValueType type = charts::typeOf(m_names, typer.infer(syntax));
        const bool isUnknown = typer.error() && typer.errors().front().span == syntax.nameSpan;
        return isUnknown ? std::nullopt : MaybeType(type);
    }

    /// For a value that is stored or passed. What takes it must agree with a list that is declared with it.
    MaybeType typeGivenBy(const Syntax& value) {
        const bool isOfUnknownList = value.kind == Kind::Index && !m_scope.find(value.children[0].name);
        return isOfUnknownList ? usualItemType : typeOf(value);
    }

    Type numberFor(SyntaxPath path) {
        return wantedType(path) == ValueType(Type::Float) ? Type::Float : Type::Int;
    }

    ValueType answerType(SyntaxPath path, std::size_t position) {
        const MaybeType other = typeOf(path.back()->children[3 - position]);
        return other ? *other : wantedType(path).value_or(Type::Int);
    }

    MaybeType operandType(SyntaxPath path, std::size_t position) {
        const Syntax& binary = *path.back();
        if (binary.name == "&&" || binary.name == "||") {
            return Type::Bool;
        }
        const bool isArithmetic = binary.name.find_first_of("+-*/%") != std::string::npos;
        const MaybeType partner = typeOf(binary.children[1 - position]);
        return isArithmetic && partner.value_or(Type::Int) == Type::Int ? numberFor(path) : partner;
    }

    MaybeType argumentType(const Syntax& call, std::size_t position) const {
        const std::optional<Symbol> symbol = m_scope.find(call.name);
        if (symbol && symbol->kind == Symbol::Kind::Host &&
            position < m_names.host[symbol->index].params.size()) {
            return ValueType(m_names.host[symbol->index].params[position]);
        }
        if (call.name == "chance" || call.name == "round" || call.name == "int") {
            return Type::Float;
        }
        return call.name == "len" ? MaybeType(Type::String) : std::nullopt;
    }

    /// A param's name has one type in a chart.
    MaybeType paramType(const std::string& name) const {
        const int param = m_scope.findParam(name);
        return param < 0 ? std::nullopt : MaybeType(m_names.params[param]);
    }

    MaybeType m_wanted;
    const Scope& m_scope;
    const Definition& m_names;
    /// The enums that the code names before they are declared. Their indices follow those of the declared
    /// ones.
    std::vector<std::string> m_undeclaredEnums;
};

void addValuesGivenBy(const Declaration& declaration, Declaration& enumeration) {
    if (declaration.enumName == enumeration.name && declaration.value) {
        const Json& value = *declaration.value;
        for (const Json& item : value.isArray() ? std::span(value.items()) : std::span(&value, 1)) {
            if (item.isString() && !item.text().empty() && !hasParam(enumeration, item.text())) {
                enumeration.params.push_back({item.text()});
            }
        }
    }
    for (const Declaration& param : declaration.params) {
        addValuesGivenBy(param, enumeration);
    }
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

std::vector<MissingDeclaration> guessDeclarations(const std::vector<const Syntax*>& path,
                                                  const Expectation& expectation, const Scope& scope,
                                                  const std::vector<std::string>& events) {
    using Kind = Syntax::Kind;
    Guesser guesser(expectation, scope);
    const Syntax& use = *path.back();
    const Syntax* holder = path.size() > 1 ? path[path.size() - 2] : nullptr;
    const MaybeType wanted = guesser.wantedType(path);
    std::vector<MissingDeclaration> guesses;
    if (use.kind == Kind::Raise || use.kind == Kind::Send) {
        guesses.push_back({DeclarationKind::Event, {.name = use.name, .params = guesser.paramsFor(use)}});
    } else if (!isIdentifier(use.name)) {
        return guesses;
    } else if (expectation.isTask && !holder) {
        guesses.push_back(
            {DeclarationKind::Host, {.name = use.name, .params = guesser.paramsFor(use), .isTask = true}});
    } else if (use.kind == Kind::Argument && holder) {
        guesses.push_back(
            {DeclarationKind::Event, {.name = holder->name, .params = {guesser.paramFor(use)}}});
    } else if (use.kind == Kind::EventField) {
        const Declaration param = guesser.typed(use.name, wanted.value_or(Type::Int));
        for (const std::string& event : events) {
            guesses.push_back({DeclarationKind::Event, {.name = event, .params = {param}}});
        }
    } else if (use.kind == Kind::Call) {
        const bool isStatement = holder && holder->kind == Kind::Block;
        Declaration call =
            isStatement ? Declaration{use.name} : guesser.typed(use.name, wanted.value_or(Type::Int));
        call.params = guesser.paramsFor(use);
        guesses.push_back({DeclarationKind::Host, call});
        if (use.children.empty() && isStatement) {
            guesses.push_back({DeclarationKind::Action, {use.name}});
        } else if (use.children.empty() && call.type == Type::Bool) {
            guesses.push_back({DeclarationKind::Guard, {.name = use.name, .code = "true"}});
        }
    } else if (use.kind == Kind::Name) {
        guesses = guesser.guessValue(use, holder, wanted);
    }
    return guesses;
}

Declaration guessEnum(const Chart& chart, const std::string& name, std::string_view typed) {
    Declaration enumeration{name};
    for (const DeclarationKind kind : declarationKinds) {
        for (const Declaration& declaration : chart.declared(kind)) {
            addValuesGivenBy(declaration, enumeration);
        }
    }
    const auto addNamedIn = [&](std::string_view code, CodeKind kind) {
        for (const Mention& mention :
             findMentions(code.find(name) == std::string_view::npos ? "" : code, kind)) {
            if (mention.kind == Mention::Kind::EnumValue && mention.event == name && !mention.name.empty() &&
                !hasParam(enumeration, mention.name)) {
                enumeration.params.push_back({mention.name});
            }
        }
    };
    visitCode(ChartIndex(chart),
              [&](const Place&, const std::string& code, CodeKind kind) { addNamedIn(code, kind); });
    addNamedIn(typed, CodeKind::Block);
    if (enumeration.params.empty()) {
        enumeration.params.push_back({"none"});
    }
    return enumeration;
}

int enumWantedAfter(std::string_view start, const Expectation& expectation, const Scope& scope) {
    // The code is finished with a name that stands for the value, in each way that may let it parse.
    const std::string blank = "blank_";
    const std::string closers = closingBrackets(tokenize(start));
    const std::size_t firstBrace = std::min(closers.find('}'), closers.size());
    const std::string otherBranch = " : " + blank + closers;
    for (const std::string& ending : {closers, otherBranch, std::string(closers).insert(firstBrace, " {}")}) {
        const auto syntax = parseCode(std::string(start).append(blank).append(ending), expectation.kind);
        const auto path = syntax ? pathToName(*syntax, {start.size(), start.size() + blank.size()})
                                 : std::vector<const Syntax*>();
        if (!path.empty()) {
            const int wanted = Guesser(expectation, scope).wantedType(path).value_or(Type::Int).enumeration;
            return std::cmp_less(wanted, scope.definition().enums.size()) ? wanted : -1;
        }
    }
    return -1;
}

std::string describeGuess(const MissingDeclaration& guess) {
    const Declaration& declaration = guess.declaration;
    const std::string type = declaration.typeName();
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
        if (declaration.isTask) {
            return phrase("game task");
        }
        return declaration.type ? phrase("{} game query", type) : phrase("game command");
    case DeclarationKind::Guard:
        return phrase("named guard");
    case DeclarationKind::Action:
        break;
    }
    return phrase("named action");
}

} // namespace statewick::inline analysis
