#include "core/check/fix_makers.h"

#include "core/assist/guessing.h"
#include "core/base/phrase.h"
#include "core/chart/edits/param_edits.h"
#include "core/chart/edits/tuning_edits.h"

#include <algorithm>

namespace statewick::inline analysis {
namespace {

/// The uses stay with whatever else has the name.
void addNumberedName(FixList& list, const Declaration& owner) {
    const std::optional<int> param = list.place().param;
    const std::string& taken = param ? owner.params[*param].name : owner.name;
    const DeclarationKind kind = list.element().declarationKind;
    const auto isTaken = [&](const std::string& name) {
        return param ? hasParam(owner, name) : declaresName(list.index.chart(), kind, name);
    };
    int number = 2;
    while (isTaken(taken + std::to_string(number))) {
        ++number;
    }
    const std::string name = taken + std::to_string(number);
    list.changeDeclaration(phrase("Rename to {}", name),
                           [name](Declaration& changed) { changed.name = name; });
}

void addMerge(FixList& list, const Declaration& written) {
    const std::vector<Declaration>& events = list.index.chart().declared(DeclarationKind::Event);
    const auto other = std::ranges::find(events, list.problem.clue.other, &Declaration::name);
    if (other == events.end() || other->params != written.params) {
        return;
    }
    const auto merge = [&list](const std::string& from, std::ptrdiff_t position, const std::string& into) {
        list.add(phrase("Use {} for both", into), [=](const ChartIndex& now) {
            const Chart renamed = withUsesRenamed(now.chart(), DeclarationKind::Event, from, into);
            return removeDeclaration(renamed, DeclarationKind::Event, static_cast<int>(position));
        });
    };
    merge(written.name, list.element().index, other->name);
    merge(other->name, other - events.begin(), written.name);
}

void addValueFixes(FixList& list, const Declaration& written) {
    const std::string& key = list.place().key;
    const bool isConstant = list.element().declarationKind == DeclarationKind::Constant;
    const std::vector<Definition::Enumeration>& enums = list.checked.definition.enums;
    const auto enumeration = std::ranges::find(enums, written.enumName, &Definition::Enumeration::name);
    if (key == "value" && written.value && !written.enumName.empty() && enumeration != enums.end()) {
        addEnumValueFixes(list, *enumeration, *written.value, [&list](std::string title, const Json& value) {
            list.changeDeclaration(std::move(title),
                                   [value](Declaration& changed) { changed.value = value; });
        });
    }
    if (key == "translate") {
        list.changeDeclaration(phrase("Do not translate it"),
                               [](Declaration& changed) { changed.isTranslated = false; });
    } else if (key == "type" && !written.type) {
        list.changeDeclaration(phrase("Make it an int"),
                               [](Declaration& changed) { changed.type = Type::Int; });
    } else if (key == "min" || key == "max") {
        list.changeDeclaration(phrase("Remove the min and the max"), [](Declaration& changed) {
            changed.min.reset();
            changed.max.reset();
        });
    } else if (key == "value" && !isConstant) {
        list.changeDeclaration(phrase("Remove the value"), [](Declaration& changed) {
            changed.value.reset();
            changed.min = changed.type ? changed.min : std::nullopt;
            changed.max = changed.type ? changed.max : std::nullopt;
        });
    } else if (key == "name" && isConstant) {
        const bool hasValues = enumeration != enums.end() && !enumeration->values.empty();
        const Type type = written.type.value_or(Type::Int);
        const Json value = hasValues ? Json(enumeration->values.front().name) : toJson(Value::zero(type));
        list.changeDeclaration(phrase("Give it a value"), [type, value](Declaration& changed) {
            changed.type = type;
            changed.value = value;
        });
    }
}

void addChangesFixes(FixList& list, const Declaration& written) {
    if (list.problem.code == ProblemCode::BadStructure) {
        return list.changeDeclaration(phrase("Remove the 'changes'"),
                                      [](Declaration& changed) { changed.changes.clear(); });
    }
    const std::string& wrong = written.changes[list.place().item];
    if (const std::string& nearest = list.problem.clue.other; !nearest.empty()) {
        list.changeDeclaration(phrase("Change to {}", nearest), [wrong, nearest](Declaration& changed) {
            std::ranges::replace(changed.changes, wrong, nearest);
        });
    }
    list.changeDeclaration(phrase("Remove {}", wrong),
                           [wrong](Declaration& changed) { std::erase(changed.changes, wrong); });
}

} // namespace

void addDeclarationFixes(FixList& list) {
    const Element& element = list.element();
    const Declaration& written = list.index.chart().declared(element.declarationKind)[element.index];
    const std::optional<int> param = list.place().param;
    if (list.problem.code == ProblemCode::Unused) {
        list.removeElement(phrase("Delete {}", written.name));
    } else if (list.problem.code == ProblemCode::UnhandledEvent) {
        addUnhandledEventFix(list, written);
    } else if (list.problem.code == ProblemCode::UnmarkedInput) {
        addInputFixes(list, written);
    } else if (list.place().key == "changes") {
        addChangesFixes(list, written);
    } else if (list.problem.code == ProblemCode::UnknownName) {
        addUnknownTypeFixes(list, param ? written.params[*param] : written);
    } else if (list.isAbout(ProblemCode::BadStructure, "task") ||
               list.isAbout(ProblemCode::BadStructure, "canFail")) {
        addTaskDeclarationFixes(list, written);
    } else if (list.isAbout(ProblemCode::BadStructure, "name") &&
               element.declarationKind == DeclarationKind::Enum && !written.name.empty() &&
               written.params.empty()) {
        list.changeChart(phrase("Give it a value"),
                         [position = element.index, name = written.name](Chart& chart) {
                             std::vector<Declaration> values = guessEnum(chart, name).params;
                             chart.editDeclared(DeclarationKind::Enum)[position].params = std::move(values);
                         });
    } else if (list.problem.code == ProblemCode::DuplicateName) {
        addNumberedName(list, written);
        if (!param) {
            list.removeElement(phrase("Delete this one"));
        }
    } else if (list.problem.code == ProblemCode::SimilarNames) {
        addMerge(list, written);
    } else if (list.problem.code == ProblemCode::Type) {
        addValueFixes(list, param ? written.params[*param] : written);
    } else if (list.isAbout(ProblemCode::BadStructure, "min")) {
        list.changeDeclaration(phrase("Swap them"),
                               [](Declaration& changed) { std::swap(changed.min, changed.max); });
    }
}

} // namespace statewick::inline analysis
