#include "core/export/binding_names.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace statewick::inline exports {

std::vector<NameGroup> nameGroupsOf(const Definition& definition) {
    std::vector<std::string> paths;
    for (StateIndex state = rootState + 1; state < definition.tree.size(); ++state) {
        paths.push_back(definition.tree.path(state));
    }
    std::vector<NameGroup> groups{{"state", std::move(paths)},
                                  {"event", namesOf(definition.events)},
                                  {"variable", namesOf(definition.variables)}};
    if (!definition.variants.empty()) {
        groups.push_back({"variant", namesOf(definition.variants)});
    }
    return groups;
}

std::string_view spell(Type type, const TypeWords& words) {
    switch (type) {
    case Type::Bool:
        return words.boolean;
    case Type::Int:
        return words.integer;
    case Type::Float:
        return words.real;
    case Type::String:
        return words.string;
    case Type::Agent:
        break;
    }
    return words.agent;
}

std::string spell(const Definition::Field& field, const TypeWords& words, const EnumWords& enums) {
    return field.enumeration >= 0 && !enums.empty() ? enums[field.enumeration]
                                                    : std::string(spell(field.type, words));
}

std::string declareParams(const std::vector<Definition::Field>& params, const ParamStyle& style,
                          const EnumWords& enums) {
    std::vector<std::string> parts = distinctIdentifiers(namesOf(params), style.nameCase, style.prefix);
    for (std::size_t index = 0; index < params.size(); ++index) {
        parts[index] = fmt::format(fmt::runtime(style.pattern), fmt::arg("name", parts[index]),
                                   fmt::arg("type", spell(params[index], style.types, enums)));
    }
    return join(parts, ", ");
}

std::string withLast(const std::string& list, std::string_view last, bool isWanted) {
    return isWanted ? fmt::format("{}{}{}", list, list.empty() ? "" : ", ", last) : list;
}

std::string readArguments(const std::vector<Definition::Field>& params, const TypeWords& readers,
                          const EnumWords& enumReaders) {
    std::vector<std::string> parts;
    parts.reserve(params.size());
    for (const Definition::Field& param : params) {
        parts.push_back(fmt::format(fmt::runtime(spell(param, readers, enumReaders)), parts.size()));
    }
    return join(parts, ", ");
}

} // namespace statewick::inline exports
