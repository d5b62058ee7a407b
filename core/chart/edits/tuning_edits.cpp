#include "core/chart/edits/tuning_edits.h"

#include "core/base/bounds.h"
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/chart/code_places.h"
#include "core/chart/edits/declaration_edits.h"
#include "core/chart/placeholders.h"
#include "core/expr/lexer.h"
#include "core/expr/mentions.h"

#include <algorithm>

namespace statewick::inline charts {
namespace {

template <class Item>
bool hasPosition(const std::vector<Item>& items, int index) {
    return index >= 0 && std::cmp_less(index, items.size());
}

/// Goes by tokens, so that half-typed code counts too.
bool isAssignedAnywhere(const ChartIndex& index, const std::string& name) {
    const auto assigns = [&name](const Token& token, const Token& next) {
        return token.is(name) && (next.is("=") || next.is("+=") || next.is("-="));
    };
    bool isAssigned = false;
    visitCode(index, [&](const Place&, const std::string& code, CodeKind kind) {
        if (!isAssigned && kind == CodeKind::Block && code.find(name) != std::string::npos) {
            const std::vector<Token> tokens = tokenize(code);
            isAssigned = std::ranges::adjacent_find(tokens, assigns) != tokens.end();
        }
    });
    return isAssigned;
}

const State* includerThatNeeds(const ChartIndex& index, const std::string& constant) {
    const auto isConstant = [&constant](const Mention& mention) {
        return mention.kind == Mention::Kind::Declaration && mention.name == constant;
    };
    for (StateIndex state = 1; state < index.tree().size(); ++state) {
        for (const Setting& setting : index.state(state).with) {
            if (setting.constant == constant ||
                std::ranges::any_of(findMentions(setting.code, CodeKind::Expression), isConstant)) {
                return &index.state(state);
            }
        }
    }
    return nullptr;
}

std::optional<Json> firstValueOf(const Chart& chart, const Declaration& variable) {
    if (variable.value && !variable.value->isNull()) {
        return variable.value;
    }
    if (variable.enumName.empty()) {
        return variable.type ? std::optional(toJson(Value::zero(*variable.type))) : std::nullopt;
    }
    const std::vector<Declaration>& enums = chart.declared(DeclarationKind::Enum);
    const auto type = std::ranges::find(enums, variable.enumName, &Declaration::name);
    if (type == enums.end() || type->params.empty()) {
        return std::nullopt;
    }
    return Json(type->params.front().name);
}

bool hasVariantCalled(const Chart& chart, const std::string& name) {
    return std::ranges::count(*chart.variants, name, &Variant::name) > 0;
}

Result<Chart> withVariantInserted(const Chart& chart, std::ptrdiff_t position, Variant variant) {
    if (chart.variants->size() >= bounds::variants) {
        return Error{phrase("the chart is at the limit of 1,000 variants; remove some")};
    }
    const std::string stem = variant.name;
    for (int number = 2; hasVariantCalled(chart, variant.name); ++number) {
        variant.name = stem + std::to_string(number);
    }
    Chart result = chart;
    std::vector<Variant>& variants = result.variants.edit();
    variants.insert(variants.begin() + position, std::move(variant));
    return result;
}

} // namespace

Result<Chart> withVariableMadeConstant(const Chart& chart, int index) {
    if (!hasPosition(chart.declared(DeclarationKind::Variable), index)) {
        return chart;
    }
    const Declaration& variable = chart.declared(DeclarationKind::Variable)[index];
    if (isAssignedAnywhere(ChartIndex(chart), variable.name)) {
        return Error{phrase("the chart changes {}, and a constant never changes; remove the code that sets "
                            "it first",
                            quote(variable.name))};
    }
    Declaration constant{.name = variable.name,
                         .type = variable.type,
                         .value = firstValueOf(chart, variable),
                         .note = variable.note,
                         .unknown = variable.unknown,
                         .enumName = variable.enumName};
    if (!constant.value) {
        return Error{phrase("a constant needs a value; give {} one first", quote(variable.name))};
    }
    Chart result = chart;
    std::vector<Declaration>& variables = result.editDeclared(DeclarationKind::Variable);
    variables.erase(variables.begin() + index);
    return addDeclaration(result, DeclarationKind::Constant, std::move(constant));
}

Result<Chart> withConstantMadeVariable(const Chart& chart, int index, OtherCharts others) {
    if (!hasPosition(chart.declared(DeclarationKind::Constant), index)) {
        return chart;
    }
    Declaration variable = chart.declared(DeclarationKind::Constant)[index];
    if (variable.value && variable.value->isArray()) {
        return Error{phrase("{} is a list, and a variable holds one value; leave it a constant",
                            quote(variable.name))};
    }
    const ChartIndex chartIndex(chart);
    if (const State* includer = includerThatNeeds(chartIndex, variable.name)) {
        return Error{phrase("{} needs {} for the values of its included chart, which are fixed before the "
                            "machine runs; change those first",
                            quote(includer->name), quote(variable.name))};
    }
    if (isTranslatedConstant(chart, others, variable.name)) {
        return Error{phrase("the text of {} is translated, and a variable's never is; leave it a constant",
                            quote(variable.name))};
    }
    variable.id = randomId();
    Chart result = chart;
    std::vector<Declaration>& constants = result.editDeclared(DeclarationKind::Constant);
    constants.erase(constants.begin() + index);
    return addDeclaration(result, DeclarationKind::Variable, std::move(variable));
}

Result<Chart> withVariantAdded(const Chart& chart, const std::string& name) {
    if (trimmed(name).empty()) {
        return Error{phrase("it needs a name; type one")};
    }
    return withVariantInserted(chart, std::ssize(*chart.variants), {name});
}

Result<Chart> withVariantDuplicated(const Chart& chart, int index) {
    if (!hasPosition(*chart.variants, index)) {
        return chart;
    }
    return withVariantInserted(chart, index + 1, (*chart.variants)[index]);
}

Result<Chart> withVariantRenamed(const Chart& chart, int index, const std::string& name) {
    if (!hasPosition(*chart.variants, index) || (*chart.variants)[index].name == name) {
        return chart;
    }
    if (trimmed(name).empty()) {
        return Error{phrase("it needs a name; type one")};
    }
    if (hasVariantCalled(chart, name)) {
        return Error{phrase("another variant is called {}; choose another name", quote(name))};
    }
    Chart result = chart;
    result.variants.edit()[index].name = name;
    return result;
}

Chart withoutVariant(const Chart& chart, int index) {
    Chart result = chart;
    if (hasPosition(*chart.variants, index)) {
        std::vector<Variant>& variants = result.variants.edit();
        variants.erase(variants.begin() + index);
    }
    return result;
}

Chart withVariantValue(const Chart& chart, int index, const std::string& name, std::optional<Json> value) {
    Chart result = chart;
    if (!hasPosition(*chart.variants, index)) {
        return result;
    }
    Json::Object& values = result.variants.edit()[index].values;
    const auto member = std::ranges::find(values, name, &Json::Member::key);
    if (!value) {
        std::erase_if(values, [&name](const Json::Member& each) { return each.key == name; });
    } else if (member == values.end()) {
        values.push_back({name, std::move(*value)});
    } else {
        member->value = std::move(*value);
    }
    return result;
}

} // namespace statewick::inline charts
