#include "editor/inspector/common_fields.h"

#include "core/chart/edits/declaration_edits.h"
#include "core/chart/usages.h"
#include "editor/assist/usage_list.h"
#include "editor/display/element_display.h"
#include "editor/inspector/value_text.h"

#include <algorithm>
#include <array>

namespace statewick {
namespace {

using JsonField = std::optional<Json> Declaration::*;

/// In the order of typeNames().
constexpr std::array offeredTypes{Type::Bool, Type::Int, Type::Float, Type::String, Type::Agent};

/// -1 if it has no type.
int positionOfType(const Declaration& declaration) {
    const auto found = std::find(offeredTypes.begin(), offeredTypes.end(), declaration.type);
    return found == offeredTypes.end() ? -1 : static_cast<int>(found - offeredTypes.begin());
}

QStringList typeNames() {
    return {Form::tr("bool: true or false"), Form::tr("int: a whole number"), Form::tr("float: a number"),
            Form::tr("string: text"), Form::tr("agent: another machine")};
}

bool holdsList(const Declaration& declaration) {
    return declaration.value && declaration.value->isArray();
}

std::optional<Json> convertedValue(const Json& value, Type type) {
    const Result<Json> converted =
        value.isArray() ? listFromText(listToText(value), type) : valueFromText(valueToText(value), type);
    return converted ? std::optional(*converted) : std::nullopt;
}

/// Keeps the values that still make sense.
void setType(Declaration& declaration, std::optional<Type> type, bool needsValue) {
    const bool wasList = holdsList(declaration);
    declaration.type = type;
    for (const JsonField field : {&Declaration::value, &Declaration::min, &Declaration::max}) {
        const bool applies = type && declaration.*field && (field == &Declaration::value || isNumeric(*type));
        declaration.*field = applies ? convertedValue(*(declaration.*field), *type) : std::nullopt;
    }
    if (needsValue && type && !declaration.value) {
        declaration.value = wasList ? Json(Json::Array()) : toJson(Value::zero(*type));
    }
}

/// Builds the fields that variables, constants, params and queries share.
struct TypedFields {
    ChartForm& form;
    Subject<Declaration> subject;
    std::optional<int> param = {};
    bool isConstant = false;

    void addType() const {
        const auto set = [needsValue = isConstant](Declaration& part, int type) {
            setType(part, offeredTypes[type], needsValue);
        };
        form.addChoice({Form::tr("Type"), "type", {}, {}, param}, typeNames(),
                       subject.custom<int>(positionOfType, set));
    }

    void addJson(const QString& label, const char* key, JsonField field, const QString& help) const {
        const auto get = [field](const Declaration& part) {
            return part.*field ? valueToText(*(part.*field)) : std::string();
        };
        const auto set = [field, needsValue = isConstant](Declaration& part,
                                                          const std::string& text) -> std::optional<Error> {
            const Result<Json> value = valueFromText(text, part.type.value_or(Type::Int));
            if (text.empty() && !needsValue) {
                (part.*field).reset();
            } else if (value) {
                part.*field = *value;
            } else {
                return value.error();
            }
            return std::nullopt;
        };
        const auto applies = [field, isConstant = isConstant](const Declaration& part) {
            if (field == &Declaration::value) {
                return (part.type || part.value) && !(isConstant && holdsList(part));
            }
            return part.*field || (part.type && isNumeric(*part.type));
        };
        form.addText({label, key, help, subject.when(applies), param}, Form::Text::Line,
                     subject.custom<std::string>(get, set));
    }

    void addValueAndRange(const QString& valueLabel, const QString& whenAbsent) const {
        addJson(valueLabel, "value", &Declaration::value, whenAbsent);
        addJson(Form::tr("Min"), "min", &Declaration::min, Form::tr("No limit"));
        addJson(Form::tr("Max"), "max", &Declaration::max, Form::tr("No limit"));
    }
};

void addConstantFields(ChartForm& form, const Subject<Declaration>& constant) {
    const TypedFields fields{form, constant, {}, true};
    fields.addType();
    const auto setIsList = [](Declaration& part, bool isList) -> std::optional<Error> {
        const Json zero = toJson(Value::zero(part.type.value_or(Type::Int)));
        const Json old = part.value.value_or(zero);
        if (!isList && old.items().size() > 1) {
            return Error{
                Form::tr("this would lose all items but the first; remove the others from the list first")
                    .toStdString()};
        }
        if (isList) {
            part.value = old == zero ? Json::Array() : Json::Array(1, old);
        } else {
            part.value = old.items().empty() ? zero : old.items().front();
        }
        return std::nullopt;
    };
    form.addCheck(
        {Form::tr("A list"), {}, Form::tr("Pick an item with name[0], and count them with len(name).")},
        constant.custom<bool>(holdsList, setIsList));
    fields.addJson(Form::tr("Value"), "value", &Declaration::value, {});
    const auto setItems = [](Declaration& part, const std::string& text) -> std::optional<Error> {
        const Result<Json> list = listFromText(text, part.type.value_or(Type::Int));
        if (!list) {
            return list.error();
        }
        part.value = *list;
        return std::nullopt;
    };
    const auto itemsText = [](const Declaration& part) { return listToText(part.value.value_or(Json())); };
    form.addText({Form::tr("Items"), "value", Form::tr("One to a line"), constant.when(holdsList)},
                 Form::Text::Prose, constant.custom<std::string>(itemsText, setItems));
}

void addName(ChartForm& form, const QString& label, const Subject<Declaration>& subject,
             std::optional<int> param) {
    form.addText({label, "name", {}, {}, param}, Form::Text::Name,
                 subject.custom<std::string>(
                     [](const Declaration& part) { return part.name; },
                     [](Declaration& part, const std::string& name) { part.name = trimmed(name); }));
}

void addParam(ChartForm& form, const Subject<Declaration>& owner, int index) {
    const auto read = [owner, index] {
        const std::vector<Declaration> params = owner.read().params;
        return std::cmp_less(index, params.size()) ? params[index] : Declaration();
    };
    const auto edit = [owner, index](const std::optional<Declaration>& param) {
        Declaration changed = owner.read();
        if (std::cmp_less(index, changed.params.size()) && param) {
            changed.params[index] = *param;
        } else if (std::cmp_less(index, changed.params.size())) {
            changed.params.erase(changed.params.begin() + index);
        }
        return owner.write(changed);
    };
    const Subject<Declaration> param{read, edit};
    form.addHeading(Form::tr("Param %1").arg(index + 1));
    addName(form, Form::tr("Param name"), param, index);
    const TypedFields fields{form, param, index};
    fields.addType();
    fields.addValueAndRange(Form::tr("If left out"), Form::tr("It must be given"));
    form.addText({Form::tr("Param note"), "note", {}, {}, index}, Form::Text::Prose,
                 param.bind(&Declaration::note));
    addUnknownKeys(form, param.bind(&Declaration::unknown), index);
    form.addButtons({Form::tr("Params"), {}}, {},
                    {{Form::tr("Remove this param"), "remove", [edit] { return edit(std::nullopt); }}});
}

void addParams(ChartForm& form, const Subject<Declaration>& owner) {
    for (int index = 0; std::cmp_less(index, owner.read().params.size()); ++index) {
        addParam(form, owner, index);
    }
    const auto add = [owner] {
        Declaration changed = owner.read();
        std::string name = "value";
        for (int number = 2;
             std::ranges::find(changed.params, name, &Declaration::name) != changed.params.end(); ++number) {
            name = "value" + std::to_string(number);
        }
        changed.params.push_back({.name = name, .type = Type::Int});
        return owner.write(changed);
    };
    form.addButtons({Form::tr("Params"), {}}, {}, {{Form::tr("Add a param"), "add", add}});
}

void addHostFields(ChartForm& form, const Subject<Declaration>& function) {
    const auto get = [](const Declaration& part) { return positionOfType(part) + 1; };
    const auto set = [](Declaration& part, int choice) {
        setType(part, choice == 0 ? std::nullopt : std::optional(offeredTypes[choice - 1]), false);
    };
    form.addChoice({Form::tr("Answers with"), "returns"},
                   QStringList(Form::tr("Nothing: a command")) + typeNames(), function.custom<int>(get, set));
    TypedFields{form, function}.addValueAndRange(Form::tr("Answer in the simulator"),
                                                 Form::tr("0, false or empty"));
}

void addUsages(ChartForm& form, const Element& element) {
    ChartDocument& document = form.document();
    const auto text = [&document, element] {
        const std::size_t count = findUsages(document.index(), element).size();
        if (count < 2) {
            return count == 0 ? Form::tr("Not used in this chart") : Form::tr("Used in 1 place");
        }
        return Form::tr("Used in %1 places").arg(count);
    };
    form.addCommand({Form::tr("Find usages"), {}, Form::tr("Lists where it is used.")}, "find-usages", text,
                    [&document, element](QWidget& button) { showUsages(button, document, element); });
}

} // namespace

void fillDeclarationForm(ChartForm& form, DeclarationKind kind, int index) {
    ChartDocument& document = form.document();
    const auto read = [&document, kind, index] {
        const std::vector<Declaration>& declared = document.chart().declared(kind);
        return std::cmp_less(index, declared.size()) ? declared[index] : Declaration();
    };
    const auto write = [&document, kind, index](const Declaration& changed) {
        return updateDeclaration(document.chart(), kind, index, changed);
    };
    const Subject<Declaration> declaration{read, write};

    form.addNote(wordsFor(kind).about);
    addName(form, Form::tr("Name"), declaration, {});
    addUsages(form, Element::declaration(kind, index));
    switch (kind) {
    case DeclarationKind::Enum:
        break;
    case DeclarationKind::Variable:
        TypedFields{form, declaration}.addType();
        TypedFields{form, declaration}.addValueAndRange(Form::tr("Starts as"), Form::tr("0, false or empty"));
        break;
    case DeclarationKind::Constant:
        addConstantFields(form, declaration);
        break;
    case DeclarationKind::Event:
        form.addCheck(
            {Form::tr("Private"), "private", Form::tr("Only the chart sends it; the game may not.")},
            declaration.bind(&Declaration::isPrivate));
        break;
    case DeclarationKind::Host:
        addHostFields(form, declaration);
        break;
    case DeclarationKind::Guard:
        form.addText({Form::tr("Holds if"), "is", "hp > 3"}, Form::Text::Expression,
                     declaration.bind(&Declaration::code));
        break;
    case DeclarationKind::Action:
        form.addText({Form::tr("Do"), "do", "hp -= 1"}, Form::Text::Block,
                     declaration.bind(&Declaration::code));
        break;
    }
    addNoteField(form, declaration.bind(&Declaration::note));
    addUnknownKeys(form, declaration.bind(&Declaration::unknown));
    if (kind == DeclarationKind::Event || kind == DeclarationKind::Host) {
        addParams(form, declaration);
    }
}

} // namespace statewick
