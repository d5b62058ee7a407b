#include "core/chart/chart.h"

#include "core/base/phrase.h"

namespace statewick::inline charts {

std::optional<std::string_view> wildcardScope(std::string_view source) {
    if (source == "*") {
        return std::string_view();
    }
    if (source.size() > 2 && source.ends_with("/*")) {
        return source.substr(0, source.size() - 2);
    }
    return std::nullopt;
}

std::string wildcardFor(std::string_view scope) {
    return scope.empty() ? "*" : std::string(scope) + "/*";
}

std::string_view nounFor(DeclarationKind kind) {
    constexpr std::string_view nouns[] = {phraseForLater("enum"),      phraseForLater("variable"),
                                          phraseForLater("constant"),  phraseForLater("event"),
                                          phraseForLater("game call"), phraseForLater("guard"),
                                          phraseForLater("action")};
    return nouns[static_cast<std::size_t>(kind)];
}

std::string Declaration::typeName() const {
    return enumName.empty() && type ? std::string(wordFor(*type)) : enumName;
}

void Declaration::setTypeName(const std::string& word) {
    type = fromWord<Type>(word);
    enumName = type ? std::string() : word;
    if (!enumName.empty()) {
        type = Type::String;
    }
}

std::optional<Type> impliedType(const Json& value) {
    if (value.isArray()) {
        std::optional<Type> common;
        for (const Json& item : value.items()) {
            // One float among ints makes a list of floats.
            if (!common || (common == Type::Int && item.isSpelledAsFloat())) {
                common = item.isArray() ? std::nullopt : impliedType(item);
            }
        }
        return common;
    }
    if (value.isNumber()) {
        return value.isSpelledAsFloat() ? Type::Float : Type::Int;
    }
    if (value.isString()) {
        return Type::String;
    }
    return value.isBool() ? std::optional(Type::Bool) : std::nullopt;
}

bool haveSameLogic(Chart first, const Chart& second) {
    first.layout = second.layout;
    return first == second;
}

} // namespace statewick::inline charts
