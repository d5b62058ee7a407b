#include "core/tuning/copy_constants.h"

#include "core/base/text.h"
#include "core/compile/sharing.h"
#include "core/expr/enumerations.h"

#include <algorithm>

namespace statewick::inline tuning {
namespace {

std::string codeOfValue(const Declaration& constant, const Json& value) {
    if (value.isArray()) {
        std::vector<std::string> items;
        std::ranges::transform(value.items(), std::back_inserter(items),
                               [&constant](const Json& item) { return codeOfValue(constant, item); });
        return '[' + join(items, ", ") + ']';
    }
    if (!constant.enumName.empty()) {
        return constant.enumName + '.' + spellEnumValue(value.text());
    }
    const std::optional<Value> typed = valueFromJson(value, constant.type.value_or(Type::Int));
    return typed ? toLiteral(*typed) : toText(value);
}

} // namespace

std::vector<CopyConstant> copyConstantsOf(const Compilation& compilation, const State& includer) {
    std::vector<CopyConstant> constants;
    const auto add = [&constants](CopyConstant constant) {
        if (std::ranges::count(constants, constant.name, &CopyConstant::name) == 0) {
            constants.push_back(std::move(constant));
        }
    };
    const auto part = std::ranges::find_if(compilation.parts, [&includer](const Part& each) {
        return each.scopes.size() == 1 && each.anchor == Element::state(includer.id);
    });
    if (part != compilation.parts.end()) {
        const ChartFile& included = compilation.files[part->file];
        for (const Chart& chart : {included.chart, declarationsLentTo(included)}) {
            for (const Declaration& constant : chart.declared(DeclarationKind::Constant)) {
                add({constant.name, codeOfValue(constant, constant.value.value_or(Json()))});
            }
        }
    }
    for (const Setting& setting : includer.with) {
        add({setting.constant});
    }
    return constants;
}

} // namespace statewick::inline tuning
