#include "core/runtime/definition/value.h"

#include "core/base/phrase.h"

#include <cmath>

namespace statewick {

Value::Value(std::string text)
    : Value(Type::String, text.empty() ? nullptr : new SharedText{std::move(text)}) {}

Value Value::agent(std::string name) {
    return {Type::Agent, new SharedText{std::move(name)}};
}

Value Value::zero(Type type) {
    switch (type) {
    case Type::Bool:
        return false;
    case Type::Int:
        return 0;
    case Type::Float:
        return 0.0;
    case Type::String:
    case Type::Agent:
        break;
    }
    return {type, nullptr};
}

void Value::release(SharedText* text) {
    if (text->owners.fetch_sub(1, std::memory_order_acq_rel) == 1) {
        delete text;
    }
}

std::optional<Value> Value::as(Type type) const {
    if (type == m_type) {
        return *this;
    }
    if (type == Type::Float && m_type == Type::Int) {
        return Value(asFloat());
    }
    return std::nullopt;
}

bool Value::operator==(const Value& other) const {
    if (m_type != other.m_type) {
        return false;
    }
    switch (m_type) {
    case Type::Bool:
    case Type::Int:
        return asInt() == other.asInt();
    case Type::Float:
        return asFloat() == other.asFloat();
    case Type::String:
    case Type::Agent:
        break;
    }
    return m_content.text == other.m_content.text ||
           (isNobody() == other.isNobody() && text() == other.text());
}

Json toJson(const Value& value) {
    switch (value.type()) {
    case Type::Bool:
        return value.asBool();
    case Type::Int:
        return value.asInt();
    case Type::Float:
        return value.asFloat();
    case Type::String:
    case Type::Agent:
        break;
    }
    return value.isNobody() ? Json() : Json(value.text());
}

std::optional<Value> valueFromJson(const Json& json, Type type) {
    switch (type) {
    case Type::Bool:
        return json.isBool() ? std::optional<Value>(json.isTrue()) : std::nullopt;
    case Type::Int:
        return json.toInt();
    case Type::Float:
        return json.toDouble();
    case Type::String:
        return json.isString() ? std::optional<Value>(json.text()) : std::nullopt;
    case Type::Agent:
        if (json.isNull()) {
            return Value::nobody();
        }
        return json.isString() ? std::optional(Value::agent(json.text())) : std::nullopt;
    }
    return std::nullopt;
}

std::string toLiteral(const Value& value) {
    if (value.isNobody()) {
        return "nobody";
    }
    if (value.type() == Type::Float && !std::isfinite(value.asFloat())) {
        return std::to_string(value.asFloat());
    }
    if (!isStringOrAgent(value.type())) {
        return toText(toJson(value));
    }
    std::string literal = "\"";
    for (const char byte : value.text()) {
        if (byte == '\n') {
            literal += "\\n";
        } else if (byte == '\t') {
            literal += "\\t";
        } else {
            literal += byte == '"' || byte == '\\' ? "\\" : "";
            literal += byte;
        }
    }
    return literal + '"';
}

std::string withArticle(Type type) {
    switch (type) {
    case Type::Bool:
        return phrase("a bool");
    case Type::Int:
        return phrase("an int");
    case Type::Float:
        return phrase("a float");
    case Type::String:
        return phrase("a string");
    case Type::Agent:
        break;
    }
    return phrase("an agent");
}

} // namespace statewick
