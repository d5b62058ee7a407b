#pragma once

#include "core/expr/scope.h"
#include "core/expr/syntax.h"

#include <functional>

namespace statewick {

struct TypingOptions {
    /// The including states around the code, innermost first.
    std::span<const StateIndex> stateScopes = {};
    /// Hears of each declaration that is used, and gives the index to compile it as.
    std::function<int(const Symbol&)> use = {};
    /// In a scenario, an agent is written as a string.
    bool stringsAreAgents = false;
    /// A module has no states of its own, but may name those of the charts that use it.
    bool toleratesUnknownStates = false;
};

/// Resolves the names of an expression and checks its types. It keeps the first error, and after one
/// returns placeholders.
class ExpressionTyper {
public:
    ExpressionTyper(const Scope& scope, TypingOptions options)
        : m_scope(scope), m_options(std::move(options)) {}

    Node infer(const Syntax& syntax);
    /// `role` says what needs that type, as in "a guard".
    Node expect(const Syntax& syntax, Type type, std::string_view role);
    /// Every argument of a host function, with defaults for those left out.
    std::vector<Node> hostArguments(const Syntax& call, const Definition::HostFunction& function);

    /// Looks a name up, and tells the options' `use` of it.
    std::optional<Symbol> use(const std::string& name);
    const Scope& scope() const { return m_scope; }

    Node fail(CodeError::Kind kind, std::string message, Span span);
    Node failUnknown(const Syntax& syntax, CodeError::Role role);
    const std::optional<CodeError>& error() const { return m_error; }

private:
    Node named(const Syntax& syntax);
    Node declared(const Syntax& syntax, const Symbol& symbol);
    Node builtIn(const Syntax& call);
    Node numericBuiltIn(const Syntax& call);
    Node inState(const Syntax& syntax);
    Node eventField(const Syntax& syntax);
    Node item(const Syntax& syntax);
    Node unary(const Syntax& syntax);
    Node binary(const Syntax& syntax);
    Node conditional(const Syntax& syntax);
    Node number(const Syntax& syntax, std::string_view role);
    /// Gives both one type, if widening can.
    bool unify(Node& left, Node& right) const;
    void convert(Node& node, Type type) const;
    /// The index of the list constant that `syntax` names, if it is one.
    std::optional<int> listNamedBy(const Syntax& syntax);

    const Scope& m_scope;
    TypingOptions m_options;
    std::optional<CodeError> m_error;
};

/// Whether a declaration of this name would hide one.
bool isBuiltInFunction(std::string_view name);

/// A node with the given operands.
template <class... Operands>
Node makeNode(Op op, Type type, Operands... operands) {
    Node node{op, type};
    node.args.reserve(sizeof...(operands));
    (node.args.push_back(std::move(operands)), ...);
    return node;
}

} // namespace statewick
