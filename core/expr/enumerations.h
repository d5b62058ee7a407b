#pragma once

#include "core/runtime/definition/definition.h"

// To a runtime, an enum's value is a string. Only the compiler tells the two apart.
namespace statewick::inline charts {

/// A built-in type, or an enum.
struct ValueType {
    Type type = Type::Int;
    int enumeration = -1;

    ValueType(Type builtIn, int enumIndex = -1) : type(builtIn), enumeration(enumIndex) {}
    ValueType(const Definition::Field& field) : ValueType(field.type, field.enumeration) {}
    ValueType(const Definition::Constant& constant) : ValueType(constant.type, constant.enumeration) {}
    bool operator==(const ValueType&) const = default;
};

/// A literal that remembers its enum, in its index. An export does not keep that.
Node enumLiteral(int enumeration, Value value);
/// The literal for a value of a field.
Node literalOf(const Definition::Field& field, Value value);
ValueType typeOf(const Definition& definition, const Node& expression);

/// "an int", or "a value of Mood".
std::string describeType(const Definition& definition, ValueType type);
/// "int", or "Mood".
std::string typeNameOf(const Definition& definition, ValueType type);
/// What follows the dot: the name, in quotes if it is no plain word.
std::string spellEnumValue(const std::string& name);
/// The value as code spells it, which for an enum is `Mood.angry`.
std::string spellValue(const Definition& definition, ValueType type, const Value& value);

} // namespace statewick::inline charts
