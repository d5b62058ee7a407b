#include "editor/inspector/typed_fields.h"

#include "core/tuning/value_rules.h"
#include "core/tuning/value_text.h"
#include "editor/widgets/qt_strings.h"

#include <algorithm>

namespace statewick {
namespace {

using JsonField = std::optional<Json> Declaration::*;

struct OfferedType {
    std::string name;
    QString text;
};

std::vector<OfferedType> offeredTypes(const ChartForm& form) {
    std::vector<OfferedType> types{{"bool", Form::tr("bool: true or false")},
                                   {"int", Form::tr("int: a whole number")},
                                   {"float", Form::tr("float: a number")},
                                   {"string", Form::tr("string: text")},
                                   {"agent", Form::tr("agent: another machine")}};
    for (const std::string& name : enumNamesIn(form.document().chart(), form.document().otherCharts())) {
        types.push_back({name, Form::tr("%1: an enum").arg(toQString(name))});
    }
    return types;
}

/// Keeps the values that still make sense.
void setType(const ChartForm& form, Declaration& declaration, const std::string& typeName, bool needsValue) {
    if (typeName == declaration.typeName()) {
        return;
    }
    declaration.setTypeName(typeName);
    declaration.isTranslated = false;
    ValueRules rules = ValueRules::of(declaration, form.document().chart(), form.document().otherCharts());
    rules.min = rules.max = std::nullopt;
    for (const JsonField field : {&Declaration::value, &Declaration::min, &Declaration::max}) {
        const bool applies = declaration.*field && (field == &Declaration::value || isNumeric(rules.type));
        const Result<Json> converted = applies ? rules.read(typedTextOf(*(declaration.*field))) : Error();
        declaration.*field = converted ? std::optional(*converted) : std::nullopt;
    }
    if (needsValue && !declaration.value) {
        declaration.value = rules.isList ? Json(Json::Array()) : rules.implicitValue();
    }
}

void addJsonField(const TypedFields& fields, Form::Field described, JsonField field,
                  bool (*applies)(const Declaration&, bool isConstant)) {
    const auto get = [field](const Declaration& part) {
        return part.*field ? valueToText(*(part.*field)) : std::string();
    };
    const auto set = [field, needsValue = fields.isConstant](
                         Declaration& part, const std::string& text) -> std::optional<Error> {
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
    described.param = fields.param;
    described.isShown =
        fields.subject.when([applies, isConstant = fields.isConstant](const Declaration& part) {
            return applies(part, isConstant);
        });
    fields.form.addText(described, Form::Text::Line, fields.subject.custom<std::string>(get, set));
}

void addEnumValueField(const TypedFields& fields, const QString& label, const QString& whenAbsent) {
    const ChartForm& form = fields.form;
    // All but a constant may have no value, which is the first option.
    const int first = fields.isConstant ? 0 : 1;
    const auto options = [&form, read = fields.subject.read, first, whenAbsent] {
        QStringList texts(first, whenAbsent);
        std::ranges::transform(choicesFor(form, read()), std::back_inserter(texts), toQString);
        return texts;
    };
    const auto get = [&form, first](const Declaration& part) {
        if (!part.value || part.value->isNull()) {
            return first - 1;
        }
        const std::vector<std::string> values = choicesFor(form, part);
        const auto found = std::ranges::find(values, part.value->text());
        return found == values.end() ? -1 : first + static_cast<int>(found - values.begin());
    };
    const auto set = [&form, first](Declaration& part, int option) {
        const std::vector<std::string> values = choicesFor(form, part);
        const bool isValue = option >= first && option - first < std::ssize(values);
        part.value = isValue ? std::optional(Json(values[option - first])) : std::nullopt;
    };
    const auto applies = [isConstant = fields.isConstant](const Declaration& part) {
        return !part.enumName.empty() && !(isConstant && holdsList(part));
    };
    fields.form.addChangingChoice({label, "value", {}, fields.subject.when(applies), fields.param}, options,
                                  fields.subject.custom<int>(get, set));
}

} // namespace

bool holdsList(const Declaration& declaration) {
    return declaration.value && declaration.value->isArray();
}

std::vector<std::string> choicesFor(const ChartForm& form, const Declaration& declaration) {
    return declaration.enumName.empty()
               ? std::vector<std::string>()
               : enumValuesOf(form.document().chart(), form.document().otherCharts(), declaration.enumName);
}

void TypedFields::addType(const QString& label, const char* key, std::function<bool()> isShown) const {
    const auto options = [&owner = form] {
        QStringList texts;
        std::ranges::transform(offeredTypes(owner), std::back_inserter(texts), &OfferedType::text);
        return texts;
    };
    const auto get = [&owner = form](const Declaration& part) {
        const std::vector<OfferedType> types = offeredTypes(owner);
        const auto found = std::ranges::find(types, part.typeName(), &OfferedType::name);
        return found == types.end() ? -1 : static_cast<int>(found - types.begin());
    };
    const auto set = [&owner = form, needsValue = isConstant](Declaration& part, int option) {
        if (const std::vector<OfferedType> types = offeredTypes(owner); std::cmp_less(option, types.size())) {
            setType(owner, part, types[option].name, needsValue);
        }
    };
    form.addChangingChoice({label, key, {}, std::move(isShown), param}, options,
                           subject.custom<int>(get, set));
}

void TypedFields::addValue(const QString& label, const QString& whenAbsent,
                           const QString& enumWhenAbsent) const {
    addJsonField(*this, {label, "value", whenAbsent}, &Declaration::value,
                 [](const Declaration& part, bool mayBeList) {
                     return (part.type || part.value) && part.enumName.empty() &&
                            !(mayBeList && holdsList(part));
                 });
    addEnumValueField(*this, label, enumWhenAbsent);
}

void TypedFields::addRange() const {
    addJsonField(
        *this, {Form::tr("Min"), "min", Form::tr("No limit")}, &Declaration::min,
        [](const Declaration& part, bool) { return part.min || (part.type && isNumeric(*part.type)); });
    addJsonField(
        *this, {Form::tr("Max"), "max", Form::tr("No limit")}, &Declaration::max,
        [](const Declaration& part, bool) { return part.max || (part.type && isNumeric(*part.type)); });
}

void TypedFields::addItems() const {
    const auto setText = [](Declaration& part, const std::string& text) -> std::optional<Error> {
        const Result<Json> list = listFromText(text, part.type.value_or(Type::Int));
        if (!list) {
            return list.error();
        }
        part.value = *list;
        return std::nullopt;
    };
    const auto getText = [](const Declaration& part) { return listToText(part.value.value_or(Json())); };
    const auto isTyped = [](const Declaration& part) { return holdsList(part) && part.enumName.empty(); };
    form.addText({Form::tr("Items"), "value", Form::tr("One to a line"), subject.when(isTyped)},
                 Form::Text::Prose, subject.custom<std::string>(getText, setText));

    const auto isChosen = [](const Declaration& part) { return holdsList(part) && !part.enumName.empty(); };
    const auto getNames = [isChosen](const Declaration& part) {
        References names;
        if (isChosen(part)) {
            std::ranges::transform(part.value->items(), std::back_inserter(names), valueToText);
        }
        return names;
    };
    const auto setNames = [](Declaration& part, const References& names) {
        part.value = Json::strings(names);
    };
    form.addChips(
        {Form::tr("Items"), "value", {}, subject.when(isChosen)},
        subject.custom<References>(getNames, setNames),
        [&owner = form, read = subject.read] { return choicesFor(owner, read()); }, toQString,
        Form::tr("No items"));
}

} // namespace statewick
