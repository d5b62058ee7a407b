#pragma once

#include "core/base/json.h"
#include "core/runtime/definition/vocabulary.h"

#include <atomic>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace statewick {

/// A scalar of the chart language, in 16 bytes. Text is shared, so copying never allocates.
class Value {
public:
    Value() = default;
    Value(bool value) : m_type(Type::Bool), m_content{.integer = value ? 1 : 0} {}
    Value(std::int32_t value) : m_type(Type::Int), m_content{.integer = value} {}
    Value(double value) : m_type(Type::Float), m_content{.real = value} {}
    Value(std::string text);
    Value(const char* text) : Value(std::string(text)) {}

    static Value agent(std::string name);
    static Value nobody() { return {Type::Agent, nullptr}; }
    /// False, 0, "" or nobody.
    static Value zero(Type type);
    /// The other way round from asFloat(). A string or an agent gets its zero.
    static Value ofNumber(Type type, double number) {
        return type == Type::Float  ? Value(number)
               : type == Type::Int  ? Value(static_cast<std::int32_t>(number))
               : type == Type::Bool ? Value(number != 0)
                                    : zero(type);
    }

    Value(const Value& other) : m_type(other.m_type), m_content(other.m_content) {
        if (holdsText()) {
            m_content.text->owners.fetch_add(1, std::memory_order_relaxed);
        }
    }
    Value(Value&& other) noexcept
        : m_type(std::exchange(other.m_type, Type::Bool)), m_content(other.m_content) {}
    Value& operator=(const Value& other) {
        if (holdsText() || other.holdsText()) [[unlikely]] {
            Value copy(other);
            std::swap(m_type, copy.m_type);
            std::swap(m_content, copy.m_content);
        } else {
            m_type = other.m_type;
            m_content = other.m_content;
        }
        return *this;
    }
    Value& operator=(Value&& other) noexcept {
        if (this == &other) {
            return *this;
        }
        if (holdsText()) {
            release(m_content.text);
        }
        m_type = std::exchange(other.m_type, Type::Bool);
        m_content = other.m_content;
        return *this;
    }
    ~Value() {
        if (holdsText()) {
            release(m_content.text);
        }
    }

    Type type() const { return m_type; }
    bool asBool() const { return m_content.integer != 0; }
    /// Reads an int, or a bool as 0 or 1.
    std::int32_t asInt() const { return static_cast<std::int32_t>(m_content.integer); }
    /// Reads a float or an int.
    double asFloat() const { return m_type == Type::Float ? m_content.real : asInt(); }
    /// A string's content or an agent's name.
    std::string_view text() const { return holdsText() ? m_content.text->content : std::string_view(); }
    bool isNobody() const { return m_type == Type::Agent && m_content.text == nullptr; }

    /// Overwrites an int or a bool, and keeps its type.
    void replaceInteger(std::int32_t value) { m_content.integer = value; }

    /// This value as `type`, if it is one or widens to it.
    std::optional<Value> as(Type type) const;

    bool operator==(const Value& other) const;

private:
    struct SharedText {
        std::string content;
        std::atomic<int> owners = 1;
    };
    union Content {
        /// As wide as the union: a copy that reads more than was just written stalls the processor.
        std::int64_t integer;
        double real;
        SharedText* text;
    };

    Value(Type type, SharedText* text) : m_type(type), m_content{.text = text} {}
    bool holdsText() const { return isStringOrAgent(m_type) && m_content.text != nullptr; }
    static void release(SharedText* text);

    Type m_type = Type::Bool;
    Content m_content{.text = nullptr};
};

/// An agent is written as its name, and nobody as null.
Json toJson(const Value& value);
std::optional<Value> valueFromJson(const Json& json, Type type);

/// The value as a scenario or an expression would spell it.
std::string toLiteral(const Value& value);

/// "an int", "a string" and so on, for messages.
std::string withArticle(Type type);

} // namespace statewick
