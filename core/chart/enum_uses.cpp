#include "core/chart/enum_uses.h"

namespace statewick::inline charts {

void visitFieldsOfType(Chart& chart, const std::string& enumName,
                       const std::function<void(const Place&, Declaration&)>& visit) {
    // Every field of a built-in type has no enum's name.
    if (enumName.empty()) {
        return;
    }
    for (const DeclarationKind kind : declarationKinds) {
        int position = 0;
        for (Declaration& declaration : chart.editDeclared(kind)) {
            const Element element = Element::declaration(kind, position++);
            if (declaration.enumName == enumName) {
                visit({element, kind == DeclarationKind::Host ? "returns" : "type"}, declaration);
            }
            for (int param = 0; std::cmp_less(param, declaration.params.size()); ++param) {
                if (declaration.params[param].enumName == enumName) {
                    visit({.element = element, .key = "type", .param = param}, declaration.params[param]);
                }
            }
        }
    }
}

void visitValuesOfType(Chart& chart, OtherCharts others, const std::string& enumName,
                       const std::function<void(const Place&, Json&)>& visit) {
    const auto visitItems = [&visit](const Place& place, Json& value) {
        if (!value.isArray()) {
            return visit(place, value);
        }
        Json::Array items = value.items();
        for (Json& item : items) {
            visit(place, item);
        }
        value = std::move(items);
    };
    visitFieldsOfType(chart, enumName, [&](Place place, Declaration& field) {
        place.key = "value";
        if (field.value) {
            visitItems(place, *field.value);
        }
    });
    const auto isOfType = [&](DeclarationKind kind, const std::string& name) {
        const Declaration* declaration = findDeclared(chart, others, kind, name);
        return declaration && !enumName.empty() && declaration->enumName == enumName;
    };
    int position = 0;
    for (Variant& variant : chart.variants.edit()) {
        Place place{Element::variant(position++), "values"};
        for (Json::Member& member : variant.values) {
            if (isOfType(DeclarationKind::Constant, member.key) ||
                isOfType(DeclarationKind::Variable, member.key)) {
                visitItems(place, member.value);
            }
            ++place.item;
        }
    }
}

} // namespace statewick::inline charts
