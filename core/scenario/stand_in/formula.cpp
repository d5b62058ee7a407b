#include "core/scenario/stand_in/formula.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/expr/expression_typer.h"
#include "core/expr/parser.h"

#include <algorithm>

namespace statewick::inline analysis {
namespace {

/// Takes what other machines must compute out of an expression, and leaves a variable for each.
class ReadingFinder {
public:
    ReadingFinder(const FormulaNames& names, Formula& formula)
        : m_names(names), m_ownScope(names.own), m_widened(names.own), m_formula(formula) {}

    /// The own chart with those variables, and with the enums that they need.
    const Definition& widened() const { return m_widened; }
    const std::optional<CodeError>& error() const { return m_error; }

    void visit(Syntax& syntax) {
        const bool isFree = !m_ownScope.find(syntax.name);
        if (syntax.kind == Syntax::Kind::Name) {
            visitName(syntax, isFree);
        } else if (syntax.kind == Syntax::Kind::Member && isFree) {
            const Syntax& after = syntax.children[0];
            readIn(syntax.name,
                   {Syntax::Kind::Name, after.span, std::string(after.literal.text()), after.span}, syntax);
        } else if (syntax.kind == Syntax::Kind::InState) {
            visitInState(syntax);
        } else if (syntax.kind != Syntax::Kind::Call || !isFree || !m_names.agent ||
                   !visitWorldCall(syntax)) {
            for (Syntax& child : syntax.children) {
                visit(child);
            }
        }
    }

private:
    using Kind = Formula::Reading::Kind;

    void fail(std::string message, Span span) {
        m_error = m_error.value_or(CodeError{CodeError::Kind::UnknownName, std::move(message), span});
    }

    /// A task's param hides a declaration of the same name.
    void visitName(Syntax& name, bool isFree) {
        const std::vector<Definition::Field> none;
        const std::vector<Definition::Field>& params = m_names.task ? m_names.task->params : none;
        if (const auto param = std::ranges::find(params, name.name, &Definition::Field::name);
            param != params.end()) {
            replace(name, {Kind::Argument, {}, {.index = static_cast<int>(param - params.begin())}}, *param);
        } else if (isFree && name.name == "time") {
            replace(name, {Kind::Time}, Type::Int);
        }
    }

    void visitInState(Syntax& test) {
        const std::size_t slash = test.name.find('/');
        if (slash != std::string::npos && m_names.own.tree.find(test.name).state == noState) {
            readIn(test.name.substr(0, slash),
                   {Syntax::Kind::InState, test.span, test.name.substr(slash + 1), test.nameSpan}, test);
        }
    }

    /// Leaves `whole` as it is unless `subject` names a machine.
    void readIn(std::string subject, const Syntax& part, Syntax& whole) {
        const Definition* agent = m_names.agent ? m_names.agent(subject) : nullptr;
        const bool isGame = subject == "game" && (m_names.game || !agent);
        if (isGame && !m_names.game) {
            fail(phrase("there is no stand-in to read; name its chart as the 'game'"), whole.span);
        } else if (isGame || agent) {
            const Definition& other = isGame ? *m_names.game : *agent;
            Node node = typed(part, other);
            const ValueType type = borrowed(other, typeOf(other, node));
            replace(whole, {isGame ? Kind::Game : Kind::Agent, std::move(subject), std::move(node)}, type);
        }
    }

    bool visitWorldCall(Syntax& call) {
        const bool isAlive = call.name == "alive";
        const bool isSum = call.name == "sum";
        if (!isAlive && !isSum && call.name != "count") {
            return false;
        }
        const std::size_t count = call.children.size();
        if (count < (isSum ? 2U : 1U) || count > (isAlive ? 1U : 2U)) {
            fail(phrase("write it as in {}", isAlive ? "alive(fox)"
                                             : isSum ? "sum(creature, energy)"
                                                     : "count(creature), count(creature, in(Idle))"),
                 call.span);
            return true;
        }
        const Syntax& named = call.children[0];
        std::string subject =
            named.kind == Syntax::Kind::Name ? named.name : std::string(named.literal.text());
        const Definition* other = isAlive ? m_names.agent(subject) : m_names.agentTemplate(subject);
        if (!other) {
            fail(isAlive ? phrase("the world has no agent {}; name one of its file", quote(subject))
                         : phrase("the world has no template {}; name one", quote(subject)),
                 named.span);
            return true;
        }
        Node node = count == 2 ? typed(call.children[1], *other) : Node::of(true);
        if (isSum ? !isNumeric(node.type) : node.type != Type::Bool) {
            fail(isSum ? phrase("'sum' adds numbers; write one")
                       : phrase("'count' takes a condition; write one"),
                 call.children[1].span);
        }
        const Type type = isAlive ? Type::Bool : isSum ? node.type : Type::Int;
        replace(call, {isAlive ? Kind::Alive : Kind::Sum, std::move(subject), std::move(node)}, type);
        return true;
    }

    Node typed(const Syntax& part, const Definition& other) {
        const Scope scope(other);
        ExpressionTyper typer(scope, {.isScenario = true});
        Node node = typer.infer(part);
        m_error = m_error ? m_error : typer.error();
        return node;
    }

    /// Enums go by their names. One that the own chart lacks is added to it.
    ValueType borrowed(const Definition& other, ValueType type) {
        if (type.enumeration < 0) {
            return type;
        }
        const Definition::Enumeration& wanted = other.enums[type.enumeration];
        const auto position =
            std::ranges::find(m_widened.enums, wanted.name, &Definition::Enumeration::name) -
            m_widened.enums.begin();
        if (position == std::ssize(m_widened.enums)) {
            m_widened.enums.push_back(wanted);
        }
        return {type.type, static_cast<int>(position)};
    }

    void replace(Syntax& syntax, Formula::Reading reading, ValueType type) {
        // No name that a user writes begins so.
        const std::string name = '#' + std::to_string(m_formula.readings.size());
        m_widened.variables.push_back({.name = name, .type = type.type, .enumeration = type.enumeration});
        m_formula.readings.push_back(std::move(reading));
        syntax = {Syntax::Kind::Name, syntax.span, name, syntax.span};
    }

    const FormulaNames& m_names;
    Scope m_ownScope;
    Definition m_widened;
    Formula& m_formula;
    std::optional<CodeError> m_error;
};

template <class Read>
std::optional<Error> fillReadings(Node& node, const Formula& formula, const Read& read) {
    if (node.op == Op::Variable && node.index >= formula.firstReading) {
        const Result<Value> value = read(formula.readings[node.index - formula.firstReading]);
        if (!value) {
            return value.error();
        }
        node = Node::of(*value);
    }
    for (Node& argument : node.args) {
        if (std::optional<Error> failure = fillReadings(argument, formula, read)) {
            return failure;
        }
    }
    return std::nullopt;
}

bool hasOp(const Formula& formula, Op op) {
    bool isFound = false;
    const auto look = [&](const Node& node) { isFound = isFound || node.op == op; };
    forEachNode(formula.tree, look);
    for (const Formula::Reading& reading : formula.readings) {
        forEachNode(reading.node, look);
    }
    return isFound;
}

} // namespace

bool Formula::asksForElapsed() const {
    return hasOp(*this, Op::Elapsed);
}

bool Formula::followsTheClock() const {
    // A named guard may hold an `elapsed`, and so may the one that answers a query.
    return asksForElapsed() || hasOp(*this, Op::Guard) || hasOp(*this, Op::Query) ||
           std::ranges::count(readings, Reading::Kind::Time, &Reading::kind) > 0;
}

Result<Formula, CodeError> compileFormula(std::string_view text, std::optional<Type> type,
                                          std::string_view role, const FormulaNames& names) {
    Result<Syntax, CodeError> syntax = parseCode(text, CodeKind::Expression);
    if (!syntax) {
        return syntax.error();
    }
    Formula formula{{}, static_cast<int>(names.own.variables.size())};
    ReadingFinder finder(names, formula);
    finder.visit(*syntax);
    const Scope scope(finder.widened());
    ExpressionTyper typer(scope, {.isScenario = true});
    formula.tree = type ? typer.expect(*syntax, *type, role) : typer.infer(*syntax);
    if (const std::optional<CodeError> error = finder.error() ? finder.error() : typer.error()) {
        return *error;
    }
    return formula;
}

Result<Node> withReadings(const Formula& formula,
                          const std::function<Result<Value>(const Formula::Reading&)>& read) {
    Node tree = formula.tree;
    if (std::optional<Error> failure = fillReadings(tree, formula, read)) {
        return std::move(*failure);
    }
    return tree;
}

} // namespace statewick::inline analysis
