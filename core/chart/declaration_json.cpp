#include "core/chart/declaration_json.h"

#include "core/base/phrase.h"
#include "core/chart/format_version.h"

namespace statewick::inline charts {
namespace {

/// Which keys a declaration may have, beside its name and note.
struct DeclarationShape {
    const char* what;
    const char* typeKey = nullptr;
    bool hasRange = false;
    /// The first format in which it has an id, or 0.
    int idSince = 0;
    /// Whether a text stands for one that has only a name.
    bool mayBeName = false;
    const char* listKey = nullptr;
    const DeclarationShape* listed = nullptr;
    bool hasPrivate = false;
    bool hasInputAndLocal = false;
    bool hasTask = false;
    bool hasTranslate = false;
    const char* codeKey = nullptr;

    bool hasId(int version) const { return idSince > 0 && version >= idSince; }
};

constexpr DeclarationShape enumValueShape{
    .what = phraseForLater("an enum's value"), .idSince = 2, .mayBeName = true};
constexpr DeclarationShape eventParamShape{
    .what = phraseForLater("a param"), .typeKey = "type", .hasRange = true, .idSince = 2};
constexpr DeclarationShape hostParamShape{
    .what = phraseForLater("a param"), .typeKey = "type", .hasRange = true, .hasTranslate = true};

const DeclarationShape& shapeOf(DeclarationKind kind) {
    static constexpr DeclarationShape shapes[] = {
        {.what = phraseForLater("an enum"), .listKey = "values", .listed = &enumValueShape},
        {.what = phraseForLater("a variable"),
         .typeKey = "type",
         .hasRange = true,
         .idSince = 1,
         .hasInputAndLocal = true},
        {.what = phraseForLater("a constant"), .typeKey = "type"},
        {.what = phraseForLater("an event"),
         .idSince = 2,
         .mayBeName = true,
         .listKey = "params",
         .listed = &eventParamShape,
         .hasPrivate = true},
        {.what = phraseForLater("a host function"),
         .typeKey = "returns",
         .hasRange = true,
         .listKey = "params",
         .listed = &hostParamShape,
         .hasTask = true},
        {.what = phraseForLater("a guard"), .codeKey = "is"},
        {.what = phraseForLater("an action"), .codeKey = "do"}};
    return shapes[static_cast<std::size_t>(kind)];
}

std::optional<Json> takeJson(JsonFields& fields, std::string_view key) {
    const Json* value = fields.take(key);
    return value ? std::optional(*value) : std::nullopt;
}

InputKind takeInput(JsonFields& fields) {
    const Json* input = fields.take("input");
    if (!input || input->isNull() || input->isBool()) {
        return input && input->isTrue() ? InputKind::Always : InputKind::None;
    }
    if (input->text() != "start") {
        fields.refuse("input", *input, phrase("true, or \"start\""));
    }
    return InputKind::Start;
}

void readNewerKeys(JsonFields& fields, const DeclarationShape& shape, Declaration& declaration) {
    if (shape.hasInputAndLocal) {
        declaration.input = takeInput(fields);
        declaration.isLocal = fields.flag("local");
    }
    if (shape.hasTask) {
        declaration.isTask = fields.flag("task");
        const Json* canFail = fields.take("canFail");
        declaration.canFail = !canFail || canFail->isNull() || fields.flag("canFail");
        declaration.changes = fields.texts("changes");
    }
    declaration.isTranslated = shape.hasTranslate && fields.flag("translate");
}

Declaration readDeclaration(const Json& json, const DeclarationShape& shape, FirstError& complaint,
                            int version) {
    if (shape.mayBeName && json.isString()) {
        return {json.text()};
    }
    JsonFields fields(json, shape.what, complaint);
    fields.require("name");
    Declaration declaration{fields.text("name")};
    if (shape.hasId(version)) {
        declaration.id = fields.text("id");
    }
    if (shape.typeKey && version > 1) {
        declaration.setTypeName(fields.text(shape.typeKey));
    } else if (shape.typeKey) {
        declaration.type = fields.word<Type>(shape.typeKey);
    }
    if (shape.typeKey) {
        declaration.value = takeJson(fields, "value");
    }
    if (shape.hasRange) {
        declaration.min = takeJson(fields, "min");
        declaration.max = takeJson(fields, "max");
    }
    if (shape.listKey) {
        for (const Json& item : fields.list(shape.listKey)) {
            declaration.params.push_back(readDeclaration(item, *shape.listed, complaint, version));
        }
    }
    declaration.isPrivate = shape.hasPrivate && fields.flag("private");
    if (version > 1) {
        readNewerKeys(fields, shape, declaration);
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

std::string_view newerKeysOf(const DeclarationShape& shape) {
    if (shape.hasInputAndLocal) {
        return "input local";
    }
    if (shape.hasTask || shape.hasTranslate) {
        return shape.hasTask ? "task canFail changes" : "translate";
    }
    return shape.idSince > 0 ? "id" : "";
}

void addFlags(Json& json, const Declaration& declaration, const DeclarationShape& shape) {
    const auto addIf = [&json](bool isWanted, const char* key, Json value = true) {
        if (isWanted) {
            json.add(key, std::move(value));
        }
    };
    addIf(shape.hasPrivate && declaration.isPrivate, "private");
    addIf(shape.hasInputAndLocal && declaration.input != InputKind::None, "input",
          declaration.input == InputKind::Start ? Json("start") : Json(true));
    addIf(shape.hasInputAndLocal && declaration.isLocal, "local");
    addIf(shape.hasTask && declaration.isTask, "task");
    addIf(shape.hasTask && !declaration.canFail, "canFail", false);
    addIf(shape.hasTask && !declaration.changes.empty(), "changes", Json::strings(declaration.changes));
    addIf(shape.hasTranslate && declaration.isTranslated, "translate");
}

Json writeDeclaration(const Declaration& declaration, const DeclarationShape& shape, int version) {
    Json json;
    json.add("name", declaration.name);
    if (shape.listKey && !declaration.params.empty()) {
        Json list;
        for (const Declaration& item : declaration.params) {
            list.append(writeDeclaration(item, *shape.listed, version));
        }
        json.add(shape.listKey, std::move(list));
    }
    if (shape.typeKey) {
        addText(json, shape.typeKey, declaration.typeName());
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
    addFlags(json, declaration, shape);
    if (&shape == &shapeOf(DeclarationKind::Action)) {
        addBlock(json, shape.codeKey, declaration.code);
    } else if (shape.codeKey) {
        addText(json, shape.codeKey, declaration.code);
    }
    addText(json, "note", declaration.note);
    addUnknown(json, unknownKeysIn(version, declaration.unknown, newerKeysOf(shape)));
    if (shape.hasId(version)) {
        addText(json, "id", declaration.repeatedId.empty() ? declaration.id : declaration.repeatedId);
    }
    return shape.mayBeName && json.members().size() == 1 ? Json(declaration.name) : json;
}

} // namespace

Declaration declarationFromJson(const Json& json, DeclarationKind kind, FirstError& complaint, int version) {
    return readDeclaration(json, shapeOf(kind), complaint, version);
}

Json toJson(const Declaration& declaration, DeclarationKind kind, int version) {
    return writeDeclaration(declaration, shapeOf(kind), version);
}

Variant variantFromJson(const Json& json, FirstError& complaint) {
    JsonFields fields(json, phraseForLater("a variant"), complaint);
    fields.require("name");
    return {fields.text("name"), takeMembers(fields, "values"), fields.text("note"), fields.rest()};
}

Json toJson(const Variant& variant) {
    Json json;
    json.add("name", variant.name);
    json.add("values", variant.values);
    addText(json, "note", variant.note);
    addUnknown(json, variant.unknown);
    return json;
}

Json::Object takeMembers(JsonFields& fields, std::string_view key) {
    const Json* value = fields.take(key);
    if (value && !value->isNull() && !value->isObject()) {
        fields.refuse(key, *value, phrase("an object, such as {}", R"({"speed": 3})"));
    }
    return value ? value->members() : Json::Object();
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
