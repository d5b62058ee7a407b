#pragma once

#include "core/runtime/definition/definition.h"
#include "editor/inspector/value_input.h"

namespace statewick {

/// The values of the field's enum, if it has one.
inline std::vector<std::string> choicesFor(const Definition& definition, const Definition::Field& field) {
    std::vector<std::string> names;
    if (field.enumeration >= 0) {
        for (const Definition::Enumeration::Item& item : definition.enums[field.enumeration].values) {
            names.push_back(item.name);
        }
    }
    return names;
}

/// The control for a variable, a param or an answer, which for an enum is a drop-down list.
inline ValueInput* makeInputFor(const Definition& definition, const Definition::Field& field,
                                const std::string& name, const Value& value) {
    return new ValueInput(name, value, choicesFor(definition, field));
}

} // namespace statewick
