#include "core/export/binding_names.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace statewick::inline exports {

std::vector<NameGroup> nameGroupsOf(const Definition& definition) {
    std::vector<std::string> paths;
    for (StateIndex state = rootState + 1; state < definition.tree.size(); ++state) {
        paths.push_back(definition.tree.path(state));
    }
    return {{"state", std::move(paths)},
            {"event", namesOf(definition.events)},
            {"variable", namesOf(definition.variables)}};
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

std::string declareParams(const std::vector<Definition::Field>& params, const ParamStyle& style) {
    std::vector<std::string> parts = distinctIdentifiers(namesOf(params), style.nameCase, style.prefix);
    for (std::size_t index = 0; index < params.size(); ++index) {
        parts[index] = fmt::format(fmt::runtime(style.pattern), fmt::arg("name", parts[index]),
                                   fmt::arg("type", spell(params[index].type, style.types)));
    }
    return join(parts, ", ");
}

std::string readArguments(const std::vector<Definition::Field>& params, const TypeWords& readers) {
    std::vector<std::string> parts;
    parts.reserve(params.size());
    for (const Definition::Field& param : params) {
        parts.push_back(fmt::format(fmt::runtime(spell(param.type, readers)), parts.size()));
    }
    return join(parts, ", ");
}

} // namespace statewick::inline exports
