#pragma once

#include "core/compile/compilation.h"
#include "core/expr/typing.h"
#include "core/runtime/definition/code_measure.h"

#include <map>

namespace statewick::inline analysis {

/// Compiles the code of a chart, and turns its mistakes into problems. Declarations must be in place.
class CodeCompiler {
public:
    explicit CodeCompiler(Compilation& compilation);

    const Scope& scope() const { return m_scope; }

    /// Compiles the named guards and actions. Call it before compile().
    void compileNamed();

    /// Null for blank text. Wrong code gives a tree that does nothing, so that the other checks can go on.
    template <class AnyOrigin>
    SharedCode compile(const std::string& text, const Expectation& expectation, const AnyOrigin& origin,
                       const char* key, int item = 0) {
        if (trimmed(text).empty()) {
            return nullptr;
        }
        SharedCode code = translate(text, expectation, origin, key, item);
        compileCopies();
        measure(*code, origin, key);
        return code;
    }

private:
    /// A named guard or action to compile for one part, since in() means another state in each.
    struct Copy {
        DeclarationKind kind;
        int declared;
        int part;
        int index;
    };

    template <class AnyOrigin>
    SharedCode translate(const std::string& text, const Expectation& expectation, const AnyOrigin& origin,
                         const char* key, int item = 0) {
        Result<Node, CodeErrors> tree = compileCode(text, expectation, m_scope, optionsFor(origin.part));
        if (tree) {
            return std::make_shared<Code>(Code{text, std::move(*tree)});
        }
        for (const CodeError& error : tree.error()) {
            m_compilation.report(codeOf(error), origin, {{}, key, item, error.span.begin}, error.message);
        }
        return std::make_shared<Code>(Code{text, {}});
    }

    template <class AnyOrigin>
    void measure(const Code& code, const AnyOrigin& origin, const char* key) {
        if (std::optional<std::string> complaint = m_measure.audit(code)) {
            m_compilation.report(ProblemCode::BadStructure, origin, atKey(key), std::move(*complaint));
        }
    }

    static ProblemCode codeOf(const CodeError& error);
    TypingOptions optionsFor(int part);
    int use(const Symbol& symbol, int part);
    std::vector<Definition::NamedCode>& namedList(DeclarationKind kind);
    void compileCopies();

    Compilation& m_compilation;
    Scope m_scope;
    CodeMeasure m_measure;
    std::map<std::tuple<DeclarationKind, int, int>, int> m_copyIndices;
    std::vector<Copy> m_uncompiled;
};

} // namespace statewick::inline analysis
