#include "core/tuning/value_text.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/expr/parser.h"
#include "core/import/model/words.h"

#include <algorithm>

namespace statewick::inline tuning {
namespace {

/// A field shows a line break as \n, and so a backslash as two.
std::string unescaped(const std::string& text) {
    std::string plain;
    for (std::size_t offset = 0; offset < text.size(); ++offset) {
        const bool isEscape = text[offset] == '\\' && (text[offset + 1] == 'n' || text[offset + 1] == '\\');
        offset += isEscape ? 1 : 0;
        plain += isEscape && text[offset] == 'n' ? '\n' : text[offset];
    }
    return plain;
}

std::string wantedFor(Type type) {
    if (type == Type::Bool) {
        return phrase("type true or false");
    }
    return type == Type::Int ? phrase("type a whole number, or a time such as 2s")
                             : phrase("type a number, such as 0.5");
}

} // namespace

Result<Json> valueFromText(const std::string& text, Type type) {
    if (isStringOrAgent(type)) {
        return type == Type::Agent && text.empty() ? Json() : Json(unescaped(text));
    }
    const Result<Syntax, CodeError> syntax = parseCode(text, CodeKind::Expression);
    const bool isLiteral = syntax && syntax->kind == Syntax::Kind::Literal;
    if (const std::optional<Value> value = isLiteral ? syntax->literal.as(type) : std::nullopt) {
        return toJson(*value);
    }
    return Error{phrase("{} is not {}; {}", quote(text), withArticle(type), wantedFor(type))};
}

std::string valueToText(const Json& value) {
    if (!value.isString()) {
        return value.isNull() ? std::string() : toText(value);
    }
    return importing::withReplaced(importing::withReplaced(value.text(), "\\", "\\\\"), "\n", "\\n");
}

Result<Json> listFromText(const std::string& text, Type type) {
    std::vector<std::string> lines = split(text, '\n');
    if (lines.back().empty()) {
        lines.pop_back();
    }
    Json list = Json::Array();
    for (const std::string& line : lines) {
        if (!isStringOrAgent(type) && trimmed(line).empty()) {
            continue;
        }
        Result<Json> item = valueFromText(line, type);
        if (!item) {
            return item;
        }
        list.append(std::move(*item));
    }
    return list;
}

std::string listToText(const Json& list) {
    std::vector<std::string> lines;
    std::ranges::transform(list.items(), std::back_inserter(lines), valueToText);
    return join(lines, "\n") + (!lines.empty() && lines.back().empty() ? "\n" : "");
}

} // namespace statewick::inline tuning
