#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace statewick {

/// A JSON tree that keeps the order of keys, the spelling of numbers, and where each value stood in its text.
class Json {
public:
    struct Member;
    using Array = std::vector<Json>;
    using Object = std::vector<Member>;

    // The constructors are defined in json.cpp, because Member is still incomplete here.
    Json();
    Json(bool value);
    Json(int value);
    Json(std::int64_t value);
    /// JSON cannot spell an infinity or NaN: they become null.
    Json(double value);
    Json(std::string text);
    Json(std::string_view text);
    Json(const char* text);
    Json(Array items);
    Json(Object members);

    /// A number that is written exactly as `spelling`.
    static Json number(std::string spelling);
    static Json strings(const std::vector<std::string>& texts);

    bool isNull() const { return std::holds_alternative<std::monostate>(m_content); }
    bool isBool() const { return std::holds_alternative<bool>(m_content); }
    bool isNumber() const { return std::holds_alternative<Number>(m_content); }
    bool isString() const { return std::holds_alternative<std::string>(m_content); }
    bool isArray() const { return std::holds_alternative<Array>(m_content); }
    bool isObject() const { return std::holds_alternative<Object>(m_content); }
    /// Whether this is a number written with a point or an exponent.
    bool isSpelledAsFloat() const;
    /// "a list", "text" and so on, for messages.
    std::string_view kindName() const;

    // A value of another kind reads as false, empty or absent.
    bool isTrue() const;
    std::optional<double> toDouble() const;
    std::optional<std::int32_t> toInt() const;
    /// A string's content, or a number's spelling.
    const std::string& text() const;
    const Array& items() const;
    const Object& members() const;
    const Json* find(std::string_view key) const;

    /// Appends to an array; anything else becomes one first.
    void append(Json item);
    /// Appends to an object; anything else becomes one first.
    void add(std::string key, Json value);

    /// Where the value starts in the text that it was parsed from, in bytes.
    std::size_t offset() const { return m_offset; }
    void setOffset(std::size_t offset) { m_offset = static_cast<std::uint32_t>(offset); }

    /// Compares content, and ignores offsets.
    bool operator==(const Json& other) const;

private:
    struct Number {
        std::string spelling;
        bool operator==(const Number&) const = default;
    };

    std::variant<std::monostate, bool, Number, std::string, Array, Object> m_content;
    std::uint32_t m_offset = 0;
};

struct Json::Member {
    std::string key;
    Json value;
    std::size_t keyOffset = 0;

    bool operator==(const Member& other) const { return key == other.key && value == other.value; }
};

enum class JsonSpacing { Tight, Spaced };

/// Writes on one line, with the same bytes in every locale.
void writeJson(std::string& out, const Json& json, JsonSpacing spacing = JsonSpacing::Tight);
std::string toText(const Json& json, JsonSpacing spacing = JsonSpacing::Tight);

} // namespace statewick
