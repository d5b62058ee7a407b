#include "core/compile/declared_values.h"

#include "core/base/phrase.h"
#include "core/base/text.h"

namespace statewick::inline analysis {

Result<Value, std::string> declaredValue(const Definition& definition, ValueType type, const Json& json,
                                         std::string_view key) {
    const std::optional<Value> value = valueFromJson(json, type.type);
    if (type.enumeration >= 0 && (!value || !definition.enums[type.enumeration].has(value->text()))) {
        return phrase("the {} {} is not {}; write one of {}", key,
                      quote(json.isString() ? json.text() : toText(json)), describeType(definition, type),
                      definition.enums[type.enumeration].listOfValues());
    }
    if (!value) {
        return phrase("the {} {} is not {}; change it, or change the type", key, quote(toText(json)),
                      withArticle(type.type));
    }
    return *value;
}

} // namespace statewick::inline analysis
