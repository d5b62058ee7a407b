#include "core/base/json.h"

#include "core/base/decimal.h"
#include "core/base/phrase.h"

#include <charconv>
#include <cmath>
#include <limits>

namespace statewick {
namespace {

void writeJsonString(std::string& out, std::string_view text) {
    out += '"';
    for (const char byte : text) {
        if (byte == '"' || byte == '\\') {
            out += '\\';
            out += byte;
        } else if (byte == '\n') {
            out += "\\n";
        } else if (byte == '\t') {
            out += "\\t";
        } else if (static_cast<unsigned char>(byte) < ' ') {
            constexpr std::string_view digits = "0123456789abcdef";
            out += "\\u00";
            out += digits[byte >> 4];
            out += digits[byte & 15];
        } else {
            out += byte;
        }
    }
    out += '"';
}

} // namespace

Json::Json() = default;
Json::Json(bool value) : m_content(value) {}
Json::Json(int value) : Json(std::int64_t{value}) {}
Json::Json(std::string text) : m_content(std::move(text)) {}
Json::Json(std::string_view text) : Json(std::string(text)) {}
Json::Json(const char* text) : Json(std::string(text)) {}
Json::Json(std::int64_t value) : m_content(Number{std::to_string(value)}) {}

Json::Json(double value) {
    if (!std::isfinite(value)) {
        return;
    }
    char buffer[32];
    std::string spelling(buffer, std::to_chars(std::begin(buffer), std::end(buffer), value).ptr);
    if (spelling.find_first_of(".e") == std::string::npos) {
        spelling += ".0";
    }
    m_content = Number{std::move(spelling)};
}

Json::Json(Array items) : m_content(std::move(items)) {}

Json::Json(Object members) : m_content(std::move(members)) {}

Json Json::number(std::string spelling) {
    Json json;
    json.m_content = Number{std::move(spelling)};
    return json;
}

Json Json::strings(const std::vector<std::string>& texts) {
    return Array(texts.begin(), texts.end());
}

bool Json::isSpelledAsFloat() const {
    return isNumber() && text().find_first_of(".eE") != std::string::npos;
}

std::string_view Json::kindName() const {
    constexpr std::string_view names[] = {"null",
                                          phraseForLater("true or false"),
                                          phraseForLater("a number"),
                                          phraseForLater("text"),
                                          phraseForLater("a list"),
                                          phraseForLater("an object")};
    return names[m_content.index()];
}

bool Json::isTrue() const {
    return isBool() && std::get<bool>(m_content);
}

std::optional<double> Json::toDouble() const {
    return isNumber() ? parseDecimal(text()) : std::nullopt;
}

std::optional<std::int32_t> Json::toInt() const {
    using Range = std::numeric_limits<std::int32_t>;
    const std::optional<double> value = toDouble();
    if (!value || *value != std::trunc(*value) || *value < (Range::min)() || *value > (Range::max)()) {
        return std::nullopt;
    }
    return static_cast<std::int32_t>(*value);
}

const std::string& Json::text() const {
    static const std::string none;
    if (const auto* number = std::get_if<Number>(&m_content)) {
        return number->spelling;
    }
    return isString() ? std::get<std::string>(m_content) : none;
}

const Json::Array& Json::items() const {
    static const Array none;
    return isArray() ? std::get<Array>(m_content) : none;
}

const Json::Object& Json::members() const {
    static const Object none;
    return isObject() ? std::get<Object>(m_content) : none;
}

const Json* Json::find(std::string_view key) const {
    for (const Member& member : members()) {
        if (member.key == key) {
            return &member.value;
        }
    }
    return nullptr;
}

void Json::append(Json item) {
    if (!isArray()) {
        m_content.emplace<Array>();
    }
    std::get<Array>(m_content).push_back(std::move(item));
}

void Json::add(std::string key, Json value) {
    if (!isObject()) {
        m_content.emplace<Object>();
    }
    std::get<Object>(m_content).push_back({std::move(key), std::move(value)});
}

bool Json::operator==(const Json& other) const {
    return m_content == other.m_content;
}

void writeJson(std::string& out, const Json& json, JsonSpacing spacing) {
    const std::string_view comma = spacing == JsonSpacing::Spaced ? ", " : ",";
    std::string_view separator;
    if (json.isArray()) {
        out += '[';
        for (const Json& item : json.items()) {
            out += separator;
            writeJson(out, item, spacing);
            separator = comma;
        }
        out += ']';
    } else if (json.isObject()) {
        out += '{';
        for (const Json::Member& member : json.members()) {
            out += separator;
            writeJsonString(out, member.key);
            out += spacing == JsonSpacing::Spaced ? ": " : ":";
            writeJson(out, member.value, spacing);
            separator = comma;
        }
        out += '}';
    } else if (json.isString()) {
        writeJsonString(out, json.text());
    } else if (json.isNumber()) {
        out += json.text();
    } else if (json.isBool()) {
        out += json.isTrue() ? "true" : "false";
    } else {
        out += "null";
    }
}

std::string toText(const Json& json, JsonSpacing spacing) {
    std::string out;
    writeJson(out, json, spacing);
    return out;
}

} // namespace statewick
