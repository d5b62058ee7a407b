#include "core/tuning/value_rules.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/tuning/value_text.h"

#include <algorithm>

namespace statewick::inline tuning {
namespace {

std::vector<const Declaration*> enumsIn(const Chart& chart, OtherCharts others) {
    std::vector<const Declaration*> enums;
    const auto addFrom = [&enums](const Chart& each) {
        for (const Declaration& declared : each.declared(DeclarationKind::Enum)) {
            enums.push_back(&declared);
        }
    };
    addFrom(chart);
    for (const ChartFile& file : others) {
        addFrom(file.chart);
    }
    return enums;
}

} // namespace

std::vector<std::string> enumNamesIn(const Chart& chart, OtherCharts others) {
    std::vector<std::string> names;
    for (const Declaration* each : enumsIn(chart, others)) {
        if (std::ranges::count(names, each->name) == 0) {
            names.push_back(each->name);
        }
    }
    return names;
}

std::vector<std::string> enumValuesOf(const Chart& chart, OtherCharts others, const std::string& enumName) {
    std::vector<std::string> values;
    if (const Declaration* found = findDeclared(chart, others, DeclarationKind::Enum, enumName)) {
        std::ranges::transform(found->params, std::back_inserter(values), &Declaration::name);
    }
    return values;
}

ValueRules ValueRules::of(const Declaration& declaration, const Chart& chart, OtherCharts others) {
    ValueRules rules{declaration.type.value_or(Type::Int), declaration.value && declaration.value->isArray(),
                     declaration.enumName};
    if (!rules.enumName.empty()) {
        rules.enumValues = enumValuesOf(chart, others, rules.enumName);
    }
    if (isNumeric(rules.type)) {
        rules.min = valueFromJson(declaration.min.value_or(Json()), rules.type);
        rules.max = valueFromJson(declaration.max.value_or(Json()), rules.type);
    }
    return rules;
}

Json ValueRules::implicitValue() const {
    const Definition::Field field{.name = {}, .type = type, .min = min, .max = max};
    return enumValues.empty() ? toJson(field.initialValue()) : Json(enumValues.front());
}

Result<Json> ValueRules::read(const std::string& text) const {
    Result<Json> value = isList ? listFromText(text, type) : valueFromText(text, type);
    if (const std::optional<Error> refusal = value ? refuse(*value) : std::nullopt) {
        return *refusal;
    }
    return value;
}

std::optional<Error> ValueRules::refuse(const Json& value) const {
    if (value.isArray() != isList) {
        return Error{isList ? phrase("this must be a list; type one item to a line")
                            : phrase("this cannot be a list; type one value")};
    }
    for (const Json& item : isList ? std::span(value.items()) : std::span(&value, 1)) {
        if (std::optional<Error> refusal = refuseItem(item)) {
            return refusal;
        }
    }
    return std::nullopt;
}

std::optional<Error> ValueRules::refuseItem(const Json& item) const {
    const std::optional<Value> value = valueFromJson(item, type);
    if (!enumName.empty() && (!value || std::ranges::count(enumValues, item.text()) == 0)) {
        if (enumValues.empty()) {
            return Error{
                phrase("{} has no values; declare that enum, with its values, first", quote(enumName))};
        }
        return Error{phrase("{} is not a value of {}; choose one of {}", quote(valueToText(item)), enumName,
                            join(enumValues, ", "))};
    }
    if (!value) {
        return Error{phrase("{} is not {}; type another value", quote(toText(item)), withArticle(type))};
    }
    if (min && value->asFloat() < min->asFloat()) {
        return Error{phrase("{} is below the min; type {} or more", toLiteral(*value), toLiteral(*min))};
    }
    if (max && value->asFloat() > max->asFloat()) {
        return Error{phrase("{} is above the max; type {} or less", toLiteral(*value), toLiteral(*max))};
    }
    return std::nullopt;
}

bool ValueRules::areSame(const Json& first, const Json& second) const {
    if (first.isArray() && second.isArray()) {
        return std::ranges::equal(first.items(), second.items(),
                                  [this](const Json& one, const Json& other) { return areSame(one, other); });
    }
    const std::optional<Value> value = valueFromJson(first, type);
    return value ? value == valueFromJson(second, type) : first == second;
}

std::string typedTextOf(const Json& value) {
    return value.isArray() ? listToText(value) : valueToText(value);
}

} // namespace statewick::inline tuning
