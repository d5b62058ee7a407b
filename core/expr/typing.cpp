#include "core/expr/typing.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/expr/parser.h"
#include "core/expr/suggest.h"

#include <algorithm>

namespace statewick::inline charts {
namespace {

class StatementTyper {
public:
    explicit StatementTyper(ExpressionTyper& expressions)
        : m_expressions(expressions), m_definition(expressions.scope().definition()) {}

    Node statement(const Syntax& syntax) {
        switch (syntax.kind) {
        case Syntax::Kind::Assign:
            return assignment(syntax);
        case Syntax::Kind::Call:
            return call(syntax);
        case Syntax::Kind::Raise:
        case Syntax::Kind::Send:
            return event(syntax);
        case Syntax::Kind::Cancel:
            return {.op = Op::Cancel, .literal = syntax.name};
        case Syntax::Kind::Log:
            return makeNode(Op::Log, Type::Bool, m_expressions.infer(syntax.children[0]));
        default:
            return compound(syntax);
        }
    }

    Node task(const Syntax& syntax) {
        if (syntax.kind != Syntax::Kind::Call && syntax.kind != Syntax::Kind::Name) {
            return m_expressions.fail(CodeError::Kind::Type,
                                      phrase("a task is one game call; write it as in walkTo(gate)"),
                                      syntax.span);
        }
        const std::optional<Symbol> symbol = m_expressions.use(syntax.name);
        if (!symbol) {
            return m_expressions.failUnknown(syntax);
        }
        if (symbol->kind != Symbol::Kind::Host || !m_definition.host[symbol->index].isTask) {
            return misuse(syntax, phrase("{} is no task; name a game call that is one, or make it one",
                                         quote(syntax.name)));
        }
        return {Op::Command, Type::Bool, symbol->index,
                m_expressions.hostArguments(syntax, m_definition.host[symbol->index])};
    }

private:
    Node misuse(const Syntax& syntax, std::string message) {
        return m_expressions.fail(CodeError::Kind::Type, std::move(message), syntax.nameSpan);
    }

    Node compound(const Syntax& syntax) {
        Node node{syntax.kind == Syntax::Kind::If ? Op::If : Op::Block};
        for (const Syntax& child : syntax.children) {
            const bool isCondition = node.op == Op::If && child.kind != Syntax::Kind::Block;
            node.args.push_back(isCondition
                                    ? m_expressions.expect(child, Type::Bool, phrase("what follows 'if'"))
                                    : statement(child));
        }
        return node;
    }

    Node assignment(const Syntax& syntax) {
        const Syntax& target = syntax.children[0];
        const std::optional<Symbol> symbol = m_expressions.use(target.name);
        if (!symbol) {
            m_expressions.failUnknown(target);
            return m_expressions.infer(syntax.children[1]);
        }
        if (symbol->kind != Symbol::Kind::Variable) {
            return misuse(target, phrase("{} cannot be changed; only a variable can", quote(target.name)));
        }
        const Definition::Field& variable = m_definition.variables[symbol->index];
        const Type type = variable.type;
        Node value =
            m_expressions.expect(syntax.children[1], variable, phrase("a value for {}", quote(target.name)));
        if (syntax.name != "=") {
            const bool adds = syntax.name == "+=";
            if (!isNumeric(type) && !(adds && ValueType(variable) == Type::String)) {
                return misuse(syntax, phrase("{} does not work on {}; use =", quote(syntax.name),
                                             describeType(m_definition, variable)));
            }
            value = makeNode(adds ? Op::Add : Op::Subtract, type, Node{Op::Variable, type, symbol->index},
                             std::move(value));
        }
        Node node = makeNode(Op::Assign, Type::Bool, std::move(value));
        node.index = symbol->index;
        return node;
    }

    Node call(const Syntax& syntax) {
        const std::optional<Symbol> symbol = m_expressions.use(syntax.name);
        if (!symbol && syntax.name == "log" && syntax.children.size() == 1) {
            return makeNode(Op::Log, Type::Bool, m_expressions.infer(syntax.children[0]));
        }
        if (!symbol) {
            constexpr std::string_view statementWords[] = {"raise", "send", "cancel", "log"};
            if (std::ranges::find(statementWords, syntax.name) != std::end(statementWords)) {
                return m_expressions.fail(CodeError::Kind::Syntax,
                                          phrase("{0} is unfinished; write it as in: {1} something",
                                                 quote(syntax.name), syntax.name),
                                          syntax.span);
            }
            return m_expressions.failUnknown(syntax);
        }
        if (symbol->kind == Symbol::Kind::Action) {
            return syntax.children.empty()
                       ? Node{.op = Op::Action, .index = symbol->index}
                       : misuse(syntax, phrase("{} is an action, which takes no arguments; leave them out",
                                               quote(syntax.name)));
        }
        if (symbol->kind != Symbol::Kind::Host || m_definition.host[symbol->index].result) {
            return misuse(
                syntax, phrase("{} is a value, and does nothing on its own; assign it, or test it with 'if'",
                               quote(syntax.name)));
        }
        if (m_definition.host[symbol->index].isTask) {
            return misuse(
                syntax, phrase("{} is a task, which runs while a state is active; make it that state's task",
                               quote(syntax.name)));
        }
        return {Op::Command, Type::Bool, symbol->index,
                m_expressions.hostArguments(syntax, m_definition.host[symbol->index])};
    }

    Node event(const Syntax& syntax) {
        const int index = m_expressions.scope().findEvent(syntax.name);
        if (index < 0) {
            return m_expressions.failUnknown(syntax);
        }
        Node node{syntax.kind == Syntax::Kind::Raise ? Op::Raise : Op::Send, Type::Bool, index,
                  params(syntax, m_definition.events[index])};
        if (node.op == Op::Raise) {
            return node;
        }
        const auto clause = [&](Syntax::Kind kind, Type type, std::string_view role) {
            const auto found = std::ranges::find(syntax.children, kind, &Syntax::kind);
            return found == syntax.children.end() ? Node()
                                                  : m_expressions.expect(found->children[0], type, role);
        };
        node.args.push_back(clause(Syntax::Kind::After, Type::Int, phrase("a delay")));
        node.args.push_back(clause(Syntax::Kind::Recipient, Type::Agent, phrase("what follows 'to'")));
        const auto label = std::ranges::find(syntax.children, Syntax::Kind::Label, &Syntax::kind);
        node.literal = label == syntax.children.end() ? std::string() : label->name;
        return node;
    }

    /// In their declared order, which is also the order in which they are evaluated.
    std::vector<Node> params(const Syntax& syntax, const Definition::Event& event) {
        std::vector<Node> nodes(event.params.size());
        for (const Syntax& argument : syntax.children) {
            if (argument.kind != Syntax::Kind::Argument) {
                continue;
            }
            const auto param = std::ranges::find(event.params, argument.name, &Definition::Field::name);
            if (param == event.params.end()) {
                failUnknownParam(argument, event);
                m_expressions.findUnknownNames(argument);
                continue;
            }
            Node& node = nodes[param - event.params.begin()];
            if (node.op != Op::Absent) {
                misuse(argument, phrase("{} is given twice; keep one", quote(argument.name)));
            }
            node = m_expressions.expect(argument.children[0], *param,
                                        phrase("the param {}", quote(param->name)));
        }
        for (std::size_t position = 0; position < nodes.size(); ++position) {
            const Definition::Field& param = event.params[position];
            if (nodes[position].op == Op::Absent) {
                nodes[position] =
                    param.value ? literalOf(param, *param.value)
                                : misuse(syntax, phrase("{} needs its param {}; add ({}: ...)",
                                                        quote(syntax.name), quote(param.name), param.name));
            }
        }
        return nodes;
    }

    void failUnknownParam(const Syntax& argument, const Definition::Event& event) {
        Suggestion suggestion(argument.name);
        for (const Definition::Field& param : event.params) {
            suggestion.consider(param.name);
        }
        m_expressions.fail(CodeError::Kind::UnknownName,
                           phrase("the event {} has no param {}; {}", quote(event.name), quote(argument.name),
                                  suggestion.advice(phrase("add it to the event, or leave it out"))),
                           argument.nameSpan);
    }

    ExpressionTyper& m_expressions;
    const Definition& m_definition;
};

} // namespace

Result<Node, CodeErrors> compileCode(std::string_view code, const Expectation& expectation,
                                     const Scope& scope, TypingOptions options) {
    const Result<Syntax, CodeError> syntax = parseCode(code, expectation.kind);
    if (!syntax) {
        return CodeErrors{syntax.error()};
    }
    ExpressionTyper typer(scope, std::move(options));
    Node node;
    if (expectation.kind == CodeKind::Block) {
        node = StatementTyper(typer).statement(*syntax);
    } else if (expectation.isTask) {
        node = StatementTyper(typer).task(*syntax);
    } else {
        node = expectation.type ? typer.expect(*syntax, *expectation.type, phraseOf(expectation.role))
                                : typer.infer(*syntax);
    }
    if (!typer.errors().empty()) {
        return typer.errors();
    }
    return node;
}

} // namespace statewick::inline charts
