#pragma once

#include "core/base/json_fields.h"
#include "core/chart/chart.h"

namespace statewick::inline charts {

Declaration declarationFromJson(const Json& json, DeclarationKind kind, FirstError& complaint,
                                int version = chartFormatVersion);
Json toJson(const Declaration& declaration, DeclarationKind kind, int version = chartFormatVersion);

Variant variantFromJson(const Json& json, FirstError& complaint);
Json toJson(const Variant& variant);

/// A block is text or a list of lines. An expression is text or a JSON scalar.
std::string takeBlock(JsonFields& fields, std::string_view key);
std::string takeExpression(JsonFields& fields, std::string_view key);
/// The members of an object.
Json::Object takeMembers(JsonFields& fields, std::string_view key);

// Each of these writes nothing for an empty value.
void addText(Json& object, std::string key, const std::string& text);
/// One text, or a list of several.
void addTexts(Json& object, std::string key, const std::vector<std::string>& texts);
void addBlock(Json& object, std::string key, const std::string& block);
void addUnknown(Json& object, const Json::Object& unknown);

} // namespace statewick::inline charts
