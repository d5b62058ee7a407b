#include "core/chart/declaration_json.h"

#include "core/base/phrase.h"

namespace statewick::inline charts {
namespace {

/// Which keys a declaration may have, beside its name and note.
struct DeclarationShape {
    const char* what;
    const char* typeKey = nullptr;
    bool hasRange = false;
    bool hasParams = false;
    bool hasId = false;
    bool hasPrivate = false;
    const char* codeKey = nullptr;
};

constexpr DeclarationShape paramShape{.what = phraseForLater("a param"), .typeKey = "type", .hasRange = true};

const DeclarationShape& shapeOf(DeclarationKind kind) {
    static constexpr DeclarationShape shapes[] = {
        {.what = phraseForLater("a variable"), .typeKey = "type", .hasRange = true, .hasId = true},
        {.what = phraseForLater("a constant"), .typeKey = "type"},
        {.what = phraseForLater("an event"), .hasParams = true, .hasPrivate = true},
        {.what = phraseForLater("a host function"),
         .typeKey = "returns",
         .hasRange = true,
         .hasParams = true},
        {.what = phraseForLater("a guard"), .codeKey = "is"},
        {.what = phraseForLater("an action"), .codeKey = "do"}};
    return shapes[static_cast<std::size_t>(kind)];
}

std::optional<Json> takeJson(JsonFields& fields, std::string_view key) {
    const Json* value = fields.take(key);
    return value ? std::optional(*value) : std::nullopt;
}

Declaration readDeclaration(const Json& json, const DeclarationShape& shape, FirstError& complaint) {
    JsonFields fields(json, shape.what, complaint);
    fields.require("name");
    Declaration declaration{fields.text("name")};
    if (shape.hasId) {
        declaration.id = fields.text("id");
    }
    if (shape.typeKey) {
        declaration.type = fields.word<Type>(shape.typeKey);
        declaration.value = takeJson(fields, "value");
    }
    if (shape.hasRange) {
        declaration.min = takeJson(fields, "min");
        declaration.max = takeJson(fields, "max");
    }
    if (shape.hasParams) {
        for (const Json& param : fields.list("params")) {
            declaration.params.push_back(readDeclaration(param, paramShape, complaint));
        }
    }
    if (shape.hasPrivate) {
        declaration.isPrivate = fields.flag("private");
    }
    if (shape.codeKey) {
        const bool isBlock = &shape == &shapeOf(DeclarationKind::Action);
        declaration.code = isBlock ? takeBlock(fields, shape.codeKey) : takeExpression(fields, shape.codeKey);
    }
    if (!declaration.type && declaration.value && &shape != &shapeOf(DeclarationKind::Host)) {
        declaration.type = impliedType(*declaration.value);
    }
    declaration.note = fields.text("note");
    declaration.unknown = fields.rest();
    return declaration;
}

Json writeDeclaration(const Declaration& declaration, const DeclarationShape& shape) {
    Json json;
    json.add("name", declaration.name);
    if (shape.hasParams && !declaration.params.empty()) {
        Json params;
        for (const Declaration& param : declaration.params) {
            params.append(writeDeclaration(param, paramShape));
        }
        json.add("params", std::move(params));
    }
    if (shape.typeKey && declaration.type) {
        json.add(shape.typeKey, wordFor(*declaration.type));
    }
    if (shape.typeKey && declaration.value) {
        json.add("value", *declaration.value);
    }
    if (shape.hasRange && declaration.min) {
        json.add("min", *declaration.min);
    }
    if (shape.hasRange && declaration.max) {
        json.add("max", *declaration.max);
    }
    if (shape.hasPrivate && declaration.isPrivate) {
        json.add("private", true);
    }
    if (&shape == &shapeOf(DeclarationKind::Action)) {
        addBlock(json, shape.codeKey, declaration.code);
    } else if (shape.codeKey) {
        addText(json, shape.codeKey, declaration.code);
    }
    addText(json, "note", declaration.note);
    addUnknown(json, declaration.unknown);
    if (shape.hasId) {
        addText(json, "id", declaration.id);
    }
    return json;
}

} // namespace

Declaration declarationFromJson(const Json& json, DeclarationKind kind, FirstError& complaint) {
    if (kind == DeclarationKind::Event && json.isString()) {
        return {json.text()};
    }
    return readDeclaration(json, shapeOf(kind), complaint);
}

Json toJson(const Declaration& declaration, DeclarationKind kind) {
    Json json = writeDeclaration(declaration, shapeOf(kind));
    return kind == DeclarationKind::Event && json.members().size() == 1 ? Json(declaration.name) : json;
}

std::string takeBlock(JsonFields& fields, std::string_view key) {
    return join(fields.texts(key), "\n");
}

std::string takeExpression(JsonFields& fields, std::string_view key) {
    const Json* value = fields.take(key);
    if (value && (value->isBool() || value->isNumber())) {
        return toText(*value);
    }
    return fields.text(key);
}

void addText(Json& object, std::string key, const std::string& text) {
    if (!text.empty()) {
        object.add(std::move(key), text);
    }
}

void addTexts(Json& object, std::string key, const std::vector<std::string>& texts) {
    if (!texts.empty()) {
        object.add(std::move(key), texts.size() == 1 ? Json(texts.front()) : Json::strings(texts));
    }
}

void addBlock(Json& object, std::string key, const std::string& block) {
    if (!block.empty()) {
        addTexts(object, std::move(key), split(block, '\n'));
    }
}

void addUnknown(Json& object, const Json::Object& unknown) {
    for (const Json::Member& member : unknown) {
        object.add(member.key, member.value);
    }
}

} // namespace statewick::inline charts
