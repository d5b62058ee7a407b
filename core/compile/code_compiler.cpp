#include "core/compile/code_compiler.h"

#include <algorithm>

namespace statewick::inline analysis {
namespace {

DeclarationKind declarationKindOf(Symbol::Kind kind) {
    constexpr DeclarationKind kinds[] = {DeclarationKind::Variable, DeclarationKind::Constant,
                                         DeclarationKind::Host,     DeclarationKind::Guard,
                                         DeclarationKind::Action,   DeclarationKind::Enum};
    return kinds[static_cast<std::size_t>(kind)];
}

const char* codeKeyOf(DeclarationKind kind) {
    return kind == DeclarationKind::Guard ? "is" : "do";
}

} // namespace

CodeCompiler::CodeCompiler(Compilation& compilation)
    : m_compilation(compilation), m_scope(compilation.definition), m_measure(compilation.definition) {}

ProblemCode CodeCompiler::codeOf(const CodeError& error) {
    constexpr ProblemCode codes[] = {ProblemCode::Syntax, ProblemCode::Type, ProblemCode::UnknownName};
    return codes[static_cast<std::size_t>(error.kind)];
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
    const std::vector<int>& declaring = origin.declaringParts;
    if (declaring.size() < 2) {
        return symbol.index;
    }
    if (!std::ranges::binary_search(declaring, part)) {
        // A chart and one that was extracted from it are one copy, and their ids have one prefix.
        const auto ofSameCopy = std::ranges::find_if(declaring, [&](int other) {
            return m_compilation.parts[other].idPrefix == m_compilation.parts[part].idPrefix;
        });
        part = ofSameCopy == declaring.end() ? origin.part : *ofSameCopy;
    }
    if (part == origin.part) {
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
        const Expectation expectation =
            copy.kind == DeclarationKind::Guard ? Expectation::guard() : Expectation::block();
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

} // namespace statewick::inline analysis
