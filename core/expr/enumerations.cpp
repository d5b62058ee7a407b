#include "core/expr/enumerations.h"

#include "core/base/phrase.h"
#include "core/expr/lexer.h"

namespace statewick::inline charts {

Node enumLiteral(int enumeration, Value value) {
    Node node = Node::of(std::move(value));
    node.index = enumeration + 1;
    return node;
}

Node literalOf(const Definition::Field& field, Value value) {
    return enumLiteral(field.enumeration, std::move(value));
}

ValueType typeOf(const Definition& definition, const Node& expression) {
    if (expression.type != Type::String) {
        return expression.type;
    }
    switch (expression.op) {
    case Op::Literal:
        return {Type::String, expression.index - 1};
    case Op::Variable:
        return definition.variables[expression.index];
    case Op::Constant:
    case Op::Item:
        return definition.constants[expression.index];
    case Op::Param:
        return definition.params[expression.index];
    case Op::Query:
        return *definition.host[expression.index].result;
    case Op::Conditional:
        return typeOf(definition, expression.args[1]);
    default:
        return Type::String;
    }
}

std::string describeType(const Definition& definition, ValueType type) {
    return type.enumeration < 0 ? withArticle(type.type)
                                : phrase("a value of {}", definition.enums[type.enumeration].name);
}

std::string typeNameOf(const Definition& definition, ValueType type) {
    return type.enumeration < 0 ? std::string(wordFor(type.type)) : definition.enums[type.enumeration].name;
}

std::string spellEnumValue(const std::string& name) {
    const std::vector<Token> tokens = tokenize(name);
    return tokens.size() == 2 && tokens[0].kind == Token::Kind::Word && tokens[0].text == name
               ? name
               : toLiteral(name);
}

std::string spellValue(const Definition& definition, ValueType type, const Value& value) {
    if (type.enumeration < 0) {
        return toLiteral(value);
    }
    return definition.enums[type.enumeration].name + '.' + spellEnumValue(std::string(value.text()));
}

} // namespace statewick::inline charts
