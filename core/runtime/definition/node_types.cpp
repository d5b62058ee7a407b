#include "core/runtime/definition/node_types.h"

#include <algorithm>

namespace statewick {
namespace {

class NodeVerifier {
public:
    NodeVerifier(const Definition& definition, const Node& node) : m_definition(definition), m_node(node) {}

    bool expression() const { return m_node.op <= Op::Self ? source() : operation(); }

    bool command(bool isTask) const {
        const auto* function = indexed(m_definition.host);
        return function && !function->result && function->isTask == isTask &&
               takesParams(function->params, 0);
    }

    bool statement() const {
        const auto isStatement = [this](const Node& node) {
            return isWellTypedStatement(m_definition, node);
        };
        switch (m_node.op) {
        case Op::Block:
            return std::ranges::all_of(m_node.args, isStatement);
        case Op::Assign:
            return indexed(m_definition.variables) && takes({indexed(m_definition.variables)->type});
        case Op::Command:
            return command(false);
        case Op::Action:
            return indexed(m_definition.actions) && takes({});
        case Op::Raise:
            return indexed(m_definition.events) && takesParams(indexed(m_definition.events)->params, 0);
        case Op::Send:
            return indexed(m_definition.events) && takesParams(indexed(m_definition.events)->params, 2) &&
                   isAbsentOr(m_node.args.size() - 2, Type::Int) &&
                   isAbsentOr(m_node.args.size() - 1, Type::Agent);
        case Op::Cancel:
            return takes({});
        case Op::If:
            return branches();
        case Op::Log:
            return takes({firstType()});
        default:
            return false;
        }
    }

private:
    template <class Item>
    const Item* indexed(const std::vector<Item>& items) const {
        return m_node.index >= 0 && std::cmp_less(m_node.index, items.size()) ? &items[m_node.index]
                                                                              : nullptr;
    }

    bool gives(Type type) const { return m_node.type == type; }
    Type firstType() const { return m_node.args.empty() ? Type::Bool : m_node.args[0].type; }
    bool argumentIs(std::size_t position, Type type) const {
        return isWellTypedExpression(m_definition, m_node.args[position], type);
    }
    bool isAbsentOr(std::size_t position, Type type) const {
        return m_node.args[position].op == Op::Absent || argumentIs(position, type);
    }

    bool takes(const std::vector<Type>& types, std::size_t extra = 0) const {
        bool fits = m_node.args.size() == types.size() + extra;
        for (std::size_t position = 0; fits && position < types.size(); ++position) {
            fits = argumentIs(position, types[position]);
        }
        return fits;
    }

    bool takesParams(const std::vector<Definition::Field>& params, std::size_t extra) const {
        std::vector<Type> types(params.size());
        std::ranges::transform(params, types.begin(), &Definition::Field::type);
        return takes(types, extra);
    }

    bool branches() const {
        const std::size_t count = m_node.args.size();
        bool fits = count >= 2;
        for (std::size_t position = 0; fits && position < count; ++position) {
            const bool isCondition = position % 2 == 0 && position + 1 < count;
            fits = isCondition ? argumentIs(position, Type::Bool)
                               : isWellTypedStatement(m_definition, m_node.args[position]);
        }
        return fits;
    }

    /// Literals, and what reads the machine or the game.
    bool source() const {
        switch (m_node.op) {
        case Op::Literal:
            return gives(m_node.literal.type()) && takes({});
        case Op::Variable:
        case Op::Param: {
            const auto* field =
                indexed(m_node.op == Op::Param ? m_definition.params : m_definition.variables);
            return field && gives(field->type) && takes({});
        }
        case Op::Constant:
        case Op::Item: {
            const auto* constant = indexed(m_definition.constants);
            return constant && gives(constant->type) && constant->isList == (m_node.op == Op::Item) &&
                   (constant->isList ? takes({Type::Int}) : takes({}));
        }
        case Op::InState:
            return indexed(m_definition.states) && gives(Type::Bool) && takes({});
        case Op::Elapsed:
            return indexed(m_definition.states) && gives(Type::Int) && takes({});
        case Op::Count:
            return indexed(m_definition.constants) && gives(Type::Int) && takes({});
        case Op::Resumed:
            return gives(Type::Bool) && takes({});
        case Op::Query: {
            const auto* function = indexed(m_definition.host);
            return function && function->result && gives(function->result->type) &&
                   takesParams(function->params, 0);
        }
        case Op::Guard:
            return indexed(m_definition.guards) && gives(Type::Bool) && takes({});
        case Op::EventName:
            return gives(Type::String) && takes({});
        case Op::EventDt:
            return gives(Type::Int) && takes({});
        default:
            return gives(Type::Agent) && takes({});
        }
    }

    bool operation() const {
        const Type type = m_node.type;
        switch (m_node.op) {
        case Op::Not:
            return gives(Type::Bool) && takes({type});
        case Op::And:
        case Op::Or:
            return gives(Type::Bool) && m_node.args.size() >= 2 &&
                   takes(std::vector(m_node.args.size(), type));
        case Op::Equal:
        case Op::NotEqual:
            return gives(Type::Bool) && takes({firstType(), firstType()});
        case Op::Less:
        case Op::LessEqual:
        case Op::Greater:
        case Op::GreaterEqual:
            return gives(Type::Bool) && isNumeric(firstType()) && takes({firstType(), firstType()});
        case Op::Negate:
        case Op::Abs:
            return isNumeric(type) && takes({type});
        case Op::Add:
            return (isNumeric(type) || gives(Type::String)) && takes({type, type});
        case Op::Conditional:
            return takes({Type::Bool, type, type});
        case Op::ToFloat:
            return gives(Type::Float) && takes({Type::Int});
        case Op::Truncate:
        case Op::Round:
            return gives(Type::Int) && takes({Type::Float});
        case Op::Length:
            return gives(Type::Int) && takes({Type::String});
        case Op::ToString:
            return gives(Type::String) && isIntOrBool(firstType()) && takes({firstType()});
        case Op::Translate:
            return gives(Type::String) && !m_node.args.empty() &&
                   takes(std::vector(m_node.args.size(), type)) &&
                   std::all_of(m_node.args.begin() + 1, m_node.args.end(),
                               [](const Node& prefix) { return prefix.op == Op::Literal; });
        case Op::Random:
            return gives(Type::Int) && takes({type, type});
        case Op::Chance:
            return gives(Type::Bool) && takes({Type::Float});
        default:
            return isNumeric(type) && takes({type, type});
        }
    }

    const Definition& m_definition;
    const Node& m_node;
};

} // namespace

bool isWellTypedExpression(const Definition& definition, const Node& node, Type type) {
    return isExpression(node.op) && node.type == type && NodeVerifier(definition, node).expression();
}

bool isWellTypedStatement(const Definition& definition, const Node& node) {
    return NodeVerifier(definition, node).statement();
}

bool isWellTypedTask(const Definition& definition, const Node& node) {
    return node.op == Op::Command && NodeVerifier(definition, node).command(true);
}

} // namespace statewick
