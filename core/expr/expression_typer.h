#pragma once

#include "core/expr/enumerations.h"
#include "core/expr/scope.h"
#include "core/expr/syntax.h"

#include <functional>

namespace statewick::inline charts {

/// What differs between the places where code is compiled.
struct TypingOptions {
    /// The including states around the code, innermost first.
    std::span<const StateIndex> stateScopes = {};
    /// Called for each declaration that the code uses. Returns the index to compile it as.
    std::function<int(const Symbol&)> use = {};
    /// A scenario writes an agent as a string, may do so for an enum's value, and may name `Jab.swings`.
    bool isScenario = false;
    /// A module has no states of its own, but may name those of the charts that use it.
    bool toleratesUnknownStates = false;
};

/// Resolves the names of an expression and checks its types. After an error it returns placeholders, whose
/// types mean nothing, so from then on it keeps only unknown names.
class ExpressionTyper {
public:
    ExpressionTyper(const Scope& scope, TypingOptions options)
        : m_scope(scope), m_options(std::move(options)) {}

    Node infer(const Syntax& syntax);
    /// Compiles an expression that must have `type`. `role` names it in messages, as in "a guard".
    Node expect(const Syntax& syntax, ValueType type, std::string_view role);
    /// Every argument of a game call, with defaults for those left out.
    std::vector<Node> hostArguments(const Syntax& call, const Definition::HostFunction& function);

    /// Looks a name up, and tells the options' `use` of it.
    std::optional<Symbol> use(const std::string& name);
    const Scope& scope() const { return m_scope; }

    Node fail(CodeError::Kind kind, std::string message, Span span);
    /// Records that a name, a call, a `raise` or a `send` names nothing that is declared.
    Node failUnknown(const Syntax& syntax);
    /// Reports the unknown names inside code that an error keeps from being compiled.
    void findUnknownNames(const Syntax& holder);
    std::optional<CodeError> error() const;
    const std::vector<CodeError>& errors() const { return m_errors; }

private:
    Node named(const Syntax& syntax);
    Node declared(const Syntax& syntax, const Symbol& symbol);
    Node builtIn(const Syntax& call);
    Node numericBuiltIn(const Syntax& call);
    Node inState(const Syntax& syntax);
    Node elapsed(const Syntax& call);
    StateIndex stateNamed(std::string_view reference, Span span);
    Node member(const Syntax& syntax);
    Node length(const Syntax& argument);
    Node asString(const Syntax& argument);
    /// Has the text go through the translator, wherever it comes from a literal or a constant.
    Node translated(Node text) const;
    Node eventField(const Syntax& syntax);
    Node item(const Syntax& syntax);
    Node unary(const Syntax& syntax);
    Node binary(const Syntax& syntax);
    Node conditional(const Syntax& syntax);
    Node number(const Syntax& syntax, std::string_view role);
    /// Converts one operand to the type of the other, if it can. Returns whether they then agree.
    bool unify(Node& left, Node& right) const;
    void convert(Node& node, ValueType type) const;
    ValueType typeOf(const Node& node) const { return charts::typeOf(m_scope.definition(), node); }
    std::string described(ValueType type) const { return describeType(m_scope.definition(), type); }
    std::string conversionAdvice(ValueType found, ValueType wanted) const;
    /// The index of the list constant that `syntax` names, if it is one.
    std::optional<int> listNamedBy(const Syntax& syntax);

    const Scope& m_scope;
    TypingOptions m_options;
    std::vector<CodeError> m_errors;
};

/// A function of the language itself, such as `min`.
struct BuiltIn {
    std::string_view name;
    std::size_t arguments;
    std::string_view example;
};

std::span<const BuiltIn> builtInFunctions();

bool isBuiltInFunction(std::string_view name);

/// Whether `str(...)` takes a value of this type.
constexpr bool convertsToString(Type type) {
    return type == Type::Bool || type == Type::Int;
}

/// A node with the given operands.
template <class... Operands>
Node makeNode(Op op, Type type, Operands... operands) {
    Node node{op, type};
    node.args.reserve(sizeof...(operands));
    (node.args.push_back(std::move(operands)), ...);
    return node;
}

} // namespace statewick::inline charts
