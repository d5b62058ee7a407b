#include "core/compile/code_compiler.h"

#include "core/expr/parser.h"

#include <algorithm>

namespace statewick {
namespace {

DeclarationKind declarationKindOf(Symbol::Kind kind) {
    constexpr DeclarationKind kinds[] = {DeclarationKind::Variable, DeclarationKind::Constant,
                                         DeclarationKind::Host, DeclarationKind::Guard,
                                         DeclarationKind::Action};
    return kinds[static_cast<std::size_t>(kind)];
}

const char* codeKeyOf(DeclarationKind kind) {
    return kind == DeclarationKind::Guard ? "is" : "do";
}

/// The innermost piece of syntax that has the name at `nameSpan`, and what holds it.
std::pair<const Syntax*, const Syntax*> findNamed(const Syntax& syntax, Span nameSpan,
                                                  const Syntax* holder = nullptr) {
    if (syntax.nameSpan == nameSpan) {
        return {&syntax, holder};
    }
    for (const Syntax& child : syntax.children) {
        if (const auto found = findNamed(child, nameSpan, &syntax); found.first) {
            return found;
        }
    }
    return {};
}

} // namespace

CodeCompiler::CodeCompiler(Compilation& compilation)
    : m_compilation(compilation), m_scope(compilation.definition), m_measure(compilation.definition) {}

ProblemCode CodeCompiler::codeOf(const CodeError& error) {
    constexpr ProblemCode codes[] = {ProblemCode::Syntax, ProblemCode::Type, ProblemCode::UnknownName};
    return codes[static_cast<std::size_t>(error.kind)];
}

/// Guesses a declaration from how the name is used: the types of its arguments, or of what it meets.
std::optional<MissingDeclaration> CodeCompiler::missingFor(const CodeError& error,
                                                           const std::string& text) const {
    if (error.missingName.empty() || isBuiltInEvent(error.missingName)) {
        return std::nullopt;
    }
    Result<Syntax, CodeError> parsed = parseCode(text, CodeKind::Expression);
    const bool isStatement =
        error.missingRole == CodeError::Role::Command || error.missingRole == CodeError::Role::Event;
    if (!parsed || isStatement) {
        parsed = parseCode(text, CodeKind::Block);
    }
    const auto [use, holder] =
        parsed ? findNamed(*parsed, error.span) : std::pair<const Syntax*, const Syntax*>();
    if (!use) {
        return std::nullopt;
    }
    const auto typeOf = [this](const Syntax& syntax) {
        return ExpressionTyper(m_scope, {}).infer(syntax).type;
    };
    Declaration declaration{error.missingName};
    for (const Syntax& argument : use->children) {
        if (argument.kind == Syntax::Kind::Argument) {
            declaration.params.push_back({.name = argument.name, .type = typeOf(argument.children[0])});
        } else if (use->kind == Syntax::Kind::Call) {
            const std::size_t count = declaration.params.size();
            declaration.params.push_back({.name = count == 0 ? "value" : "value" + std::to_string(count + 1),
                                          .type = typeOf(argument)});
        }
    }
    if (isStatement) {
        return MissingDeclaration{error.missingRole == CodeError::Role::Event ? DeclarationKind::Event
                                                                              : DeclarationKind::Host,
                                  declaration};
    }
    if (holder && holder->kind == Syntax::Kind::Index && use == holder->children.data()) {
        declaration.type = Type::String;
        declaration.value = Json(Json::Array());
        return MissingDeclaration{DeclarationKind::Constant, declaration};
    }
    const bool isAssigned = holder && holder->kind == Syntax::Kind::Assign && use == holder->children.data();
    if (!isAssigned && m_scope.findParam(error.missingName) >= 0) {
        return std::nullopt;
    }
    declaration.type = error.missingRole == CodeError::Role::Condition ? Type::Bool : Type::Int;
    const bool hasPartner =
        holder && (holder->kind == Syntax::Kind::Assign || holder->kind == Syntax::Kind::Binary);
    if (hasPartner && declaration.type == Type::Int) {
        declaration.type = typeOf(holder->children[use == holder->children.data() ? 1 : 0]);
    }
    return MissingDeclaration{
        use->kind == Syntax::Kind::Call ? DeclarationKind::Host : DeclarationKind::Variable, declaration};
}

TypingOptions CodeCompiler::optionsFor(int part) {
    return {.stateScopes = m_compilation.parts[part].scopes,
            .use = [this, part](const Symbol& symbol) { return use(symbol, part); },
            .toleratesUnknownStates = m_compilation.isModule()};
}

std::vector<Definition::NamedCode>& CodeCompiler::namedList(DeclarationKind kind) {
    return kind == DeclarationKind::Guard ? m_compilation.definition.guards
                                          : m_compilation.definition.actions;
}

/// A chart that is included twice needs its guards and actions twice: in(Open) means a different state in
/// each.
int CodeCompiler::use(const Symbol& symbol, int part) {
    const DeclarationKind kind = declarationKindOf(symbol.kind);
    DeclarationOrigin& origin = m_compilation.declared(kind)[symbol.index];
    origin.isUsed = true;
    if (origin.homes.size() < 2 || part == origin.part || !std::ranges::binary_search(origin.homes, part)) {
        return symbol.index;
    }
    std::vector<Definition::NamedCode>& named = namedList(kind);
    const auto [copy, isNew] =
        m_copyIndices.try_emplace({kind, symbol.index, part}, static_cast<int>(named.size()));
    if (isNew) {
        named.push_back({origin.written->name + '@' +
                         m_compilation.definition.tree.path(m_compilation.parts[part].root())});
        m_uncompiled.push_back({kind, symbol.index, part, copy->second});
    }
    return copy->second;
}

void CodeCompiler::compileCopies() {
    while (!m_uncompiled.empty()) {
        const Copy copy = m_uncompiled.back();
        m_uncompiled.pop_back();
        const DeclarationOrigin& declared = m_compilation.declared(copy.kind)[copy.declared];
        const Expectation expectation = copy.kind == DeclarationKind::Guard
                                            ? Expectation::of(Type::Bool, "a guard")
                                            : Expectation::block();
        const Origin origin{declared.file, declared.element, copy.part};
        SharedCode code = translate(declared.written->code, expectation, origin, codeKeyOf(copy.kind));
        namedList(copy.kind)[copy.index].code = std::move(code);
    }
}

void CodeCompiler::compileNamed() {
    constexpr DeclarationKind kinds[] = {DeclarationKind::Guard, DeclarationKind::Action};
    for (const DeclarationKind kind : kinds) {
        for (int index = 0; std::cmp_less(index, m_compilation.declared(kind).size()); ++index) {
            m_uncompiled.push_back({kind, index, m_compilation.declared(kind)[index].part, index});
        }
    }
    std::ranges::reverse(m_uncompiled);
    compileCopies();
    for (const DeclarationKind kind : kinds) {
        for (std::size_t index = 0; index < m_compilation.declared(kind).size(); ++index) {
            measure(*namedList(kind)[index].code, m_compilation.declared(kind)[index], codeKeyOf(kind));
        }
    }
}

} // namespace statewick
