#include "editor/inspector/common_fields.h"

#include "core/chart/edits/declaration_edits.h"
#include "core/chart/usages.h"
#include "editor/assist/usage_list.h"
#include "editor/display/element_display.h"
#include "editor/inspector/typed_fields.h"
#include "editor/widgets/qt_strings.h"

#include <algorithm>

namespace statewick {
namespace {

void addConstantFields(ChartForm& form, const Subject<Declaration>& constant) {
    const TypedFields fields{form, constant, {}, true};
    fields.addType();
    const auto setIsList = [&form](Declaration& part, bool isList) -> std::optional<Error> {
        const References choices = choicesFor(form, part);
        const Json zero =
            choices.empty() ? toJson(Value::zero(part.type.value_or(Type::Int))) : Json(choices.front());
        const Json old = part.value.value_or(zero);
        if (!isList && old.items().size() > 1) {
            return Error{
                Form::tr("this would lose all items but the first; remove the others from the list first")
                    .toStdString()};
        }
        if (isList) {
            part.value = old == zero && choices.empty() ? Json::Array() : Json::Array(1, old);
        } else {
            part.value = old.items().empty() ? zero : old.items().front();
        }
        return std::nullopt;
    };
    form.addCheck(
        {Form::tr("A list"), {}, Form::tr("Pick an item with name[0], and count them with len(name).")},
        constant.custom<bool>(holdsList, setIsList));
    fields.addValue(Form::tr("Value"), {}, {});
    fields.addItems();
}

bool isTakenForInput(const LiveCheck& check, const Declaration& variable) {
    const std::vector<Definition::Field>& variables = check.latest().definition.variables;
    const auto compiled = std::ranges::find(variables, variable.name, &Definition::Field::name);
    return variable.input == InputKind::None && compiled != variables.end() &&
           compiled->input == InputKind::Always;
}

void addVariableFields(ChartForm& form, const Subject<Declaration>& variable) {
    const TypedFields fields{form, variable};
    fields.addType();
    fields.addValue(Form::tr("Starts as"), Form::tr("0, false or empty"), Form::tr("The first value"));
    fields.addRange();
}

void addVariableOptions(ChartForm& form, const Subject<Declaration>& variable) {
    static constexpr InputKind inputs[] = {InputKind::None, InputKind::Always, InputKind::Start};
    const auto get = [](const Declaration& part) {
        return static_cast<int>(std::ranges::find(inputs, part.input) - std::begin(inputs));
    };
    form.addHeading(Form::tr("Options"));
    form.addChoice(
        {Form::tr("The game may set it"), "input",
         Form::tr("The verifier tries every value that the game may set.")},
        {Form::tr("No"), Form::tr("At any time"), Form::tr("At the start")},
        variable.custom<int>(get, [](Declaration& part, int option) { part.input = inputs[option]; }));
    form.addRemark([&check = form.check(), variable] {
        return isTakenForInput(check, variable.read())
                   ? Form::tr("The chart never sets it, so it counts as one that the game sets at any time.")
                   : QString();
    });
    form.addCheck(
        {Form::tr("Local: one for each copy"), "local",
         Form::tr(
             "Where this chart is included, each copy has its own, which the including chart cannot name.")},
        variable.bind(&Declaration::isLocal));
}

void addConversion(ChartForm& form, const Subject<Declaration>& subject, const Element& element) {
    const bool isVariable = element.declarationKind == DeclarationKind::Variable;
    form.addCommand({isVariable ? Form::tr("Make it a constant") : Form::tr("Make it a variable"),
                     {},
                     wordsFor(otherValueKind(element.declarationKind)).about,
                     subject.when(std::not_fn(holdsList))},
                    wordsFor(otherValueKind(element.declarationKind)).iconName, {},
                    [&document = form.document(), element](QWidget& button) {
                        // A name that is being typed must be applied while this is still what the form edits.
                        button.setFocus();
                        convertValueKind(document, element);
                    });
}

void addName(ChartForm& form, const QString& label, const Subject<Declaration>& subject,
             std::optional<int> param) {
    form.addText({label, "name", {}, {}, param}, Form::Text::Name,
                 subject.custom<std::string>(
                     [](const Declaration& part) { return part.name; },
                     [](Declaration& part, const std::string& name) { part.name = trimmed(name); }));
}

/// A param, or an enum's value.
Subject<Declaration> partOf(const Subject<Declaration>& owner, int index) {
    const auto read = [owner, index] {
        const std::vector<Declaration> params = owner.read().params;
        return std::cmp_less(index, params.size()) ? params[index] : Declaration();
    };
    const auto write = [owner, index](const Declaration& param) {
        Declaration changed = owner.read();
        if (std::cmp_less(index, changed.params.size())) {
            changed.params[index] = param;
        }
        return owner.write(changed);
    };
    return {read, write};
}

std::function<FormEdit()> removalOfPart(const Subject<Declaration>& owner, int index) {
    return [owner, index] {
        Declaration changed = owner.read();
        if (std::cmp_less(index, changed.params.size())) {
            changed.params.erase(changed.params.begin() + index);
        }
        return owner.write(changed);
    };
}

std::function<FormEdit()> additionOfPart(const Subject<Declaration>& owner, std::optional<Type> type) {
    return [owner, type] {
        Declaration changed = owner.read();
        std::string name = "value";
        for (int number = 2;
             std::ranges::find(changed.params, name, &Declaration::name) != changed.params.end(); ++number) {
            name = "value" + std::to_string(number);
        }
        changed.params.push_back({.name = name, .type = type});
        return owner.write(changed);
    };
}

void addParam(ChartForm& form, const Subject<Declaration>& owner, int index, bool isOfGameCall) {
    const Subject<Declaration> param = partOf(owner, index);
    form.addHeading(Form::tr("Param %1").arg(index + 1));
    addName(form, Form::tr("Param name"), param, index);
    const TypedFields fields{form, param, index};
    fields.addType();
    fields.addValue(Form::tr("If left out"), Form::tr("It must be given"), Form::tr("It must be given"));
    fields.addRange();
    if (isOfGameCall) {
        const auto isText = [](const Declaration& part) {
            return part.typeName() == "string" || part.isTranslated;
        };
        form.addCheck({Form::tr("Translate"), "translate",
                       Form::tr("The text is for players, so it goes to the translators. In it, {name} shows "
                                "a variable or a constant."),
                       param.when(isText), index},
                      param.bind(&Declaration::isTranslated));
    }
    form.addText({Form::tr("Param note"), "note", {}, {}, index}, Form::Text::Prose,
                 param.bind(&Declaration::note));
    addUnknownKeys(form, param.bind(&Declaration::unknown), index);
    form.addButtons({Form::tr("Params"), {}}, {},
                    {{Form::tr("Remove this param"), "remove", removalOfPart(owner, index)}});
}

void addParams(ChartForm& form, const Subject<Declaration>& owner, bool areOfGameCall) {
    for (int index = 0; std::cmp_less(index, owner.read().params.size()); ++index) {
        addParam(form, owner, index, areOfGameCall);
    }
    form.addButtons({Form::tr("Params"), {}}, {},
                    {{Form::tr("Add a param"), "add", additionOfPart(owner, Type::Int)}});
}

void addEnumValues(ChartForm& form, const Subject<Declaration>& owner) {
    for (int index = 0; std::cmp_less(index, owner.read().params.size()); ++index) {
        const Subject<Declaration> value = partOf(owner, index);
        addName(form, Form::tr("Value %1").arg(index + 1), value, index);
        form.addSideButton(
            {Form::tr("Remove value %1").arg(index + 1), "remove", removalOfPart(owner, index)});
        const auto hasNote = [](const Declaration& part) { return !part.note.empty(); };
        form.addText({Form::tr("Note on value %1").arg(index + 1), "note", {}, value.when(hasNote), index},
                     Form::Text::Prose, value.bind(&Declaration::note));
        addUnknownKeys(form, value.bind(&Declaration::unknown), index);
    }
    form.addButtons({Form::tr("Values"), {}}, {},
                    {{Form::tr("Add a value"), "add", additionOfPart(owner, std::nullopt)}});
}

/// In the order of the options.
enum class CallKind : std::uint8_t { Command, Query, Task };

void setCallKind(Declaration& function, int option) {
    const auto kind = static_cast<CallKind>(option);
    function.isTask = kind == CallKind::Task;
    function.canFail = function.canFail || !function.isTask;
    if (kind != CallKind::Query) {
        function.setTypeName({});
        function.value = function.min = function.max = std::nullopt;
    } else if (!function.type) {
        function.type = Type::Bool;
        function.changes.clear();
    }
}

void addChanges(ChartForm& form, const Subject<Declaration>& function) {
    const auto offers = [&document = form.document(), read = function.read] {
        const References chosen = read().changes;
        References queries;
        const auto offerThoseOf = [&](const Chart& chart) {
            for (const Declaration& call : chart.declared(DeclarationKind::Host)) {
                if (call.type &&
                    std::ranges::count(chosen, call.name) + std::ranges::count(queries, call.name) == 0) {
                    queries.push_back(call.name);
                }
            }
        };
        offerThoseOf(document.chart());
        std::ranges::for_each(document.otherCharts(), offerThoseOf, &ChartFile::chart);
        return queries;
    };
    form.addChips(
        {Form::tr("Changes the answer to"), "changes",
         Form::tr("Tells the verifier that a loop around this call can end."),
         function.when([](const Declaration& part) { return !part.type || !part.changes.empty(); })},
        function.bind(&Declaration::changes), offers, toQString, Form::tr("No query"));
}

void addHostFields(ChartForm& form, const Subject<Declaration>& function) {
    const auto get = [](const Declaration& part) {
        const CallKind atOnce = part.type ? CallKind::Query : CallKind::Command;
        return static_cast<int>(part.isTask ? CallKind::Task : atOnce);
    };
    form.addChoice(
        {Form::tr("Kind"), "task",
         Form::tr("A task, such as walking somewhere, goes in a state's Task field.")},
        {Form::tr("Command: done at once"), Form::tr("Query: gives an answer"), Form::tr("Task: takes time")},
        function.custom<int>(get, setCallKind));
    form.addCheck({Form::tr("Can fail"), "canFail",
                   Form::tr("Otherwise the game promises that it succeeds, and no state needs @failed."),
                   function.when([](const Declaration& part) { return part.isTask || !part.canFail; })},
                  function.bind(&Declaration::canFail));
    addChanges(form, function);
    const TypedFields fields{form, function};
    fields.addType(Form::tr("Answers with"), "returns",
                   function.when([](const Declaration& part) { return part.type.has_value(); }));
    fields.addValue(Form::tr("Answer in the simulator"), Form::tr("0, false or empty"),
                    Form::tr("The first value"));
    fields.addRange();
}

void addUsages(ChartForm& form, const Element& element) {
    ChartDocument& document = form.document();
    const auto text = [&document, element] {
        const std::size_t count = findUsages(document.index(), element, document.otherCharts()).size();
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
        return updateDeclaration(document.chart(), kind, index, changed, document.otherCharts());
    };
    const Subject<Declaration> declaration{read, write};

    form.addNote(wordsFor(kind).about);
    addName(form, Form::tr("Name"), declaration, {});
    addUsages(form, Element::declaration(kind, index));
    switch (kind) {
    case DeclarationKind::Enum:
        addEnumValues(form, declaration);
        break;
    case DeclarationKind::Variable:
        addVariableFields(form, declaration);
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
        addParams(form, declaration, kind == DeclarationKind::Host);
    }
    if (kind == DeclarationKind::Variable) {
        addVariableOptions(form, declaration);
    }
    if (kind == DeclarationKind::Variable || kind == DeclarationKind::Constant) {
        addConversion(form, declaration, Element::declaration(kind, index));
    }
}

} // namespace statewick
