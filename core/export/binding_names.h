#pragma once

#include "core/export/source_text.h"
#include "core/runtime/definition/definition.h"

// What the bindings of every language name.
namespace statewick::inline exports {

/// The paths of the states, or the names of the events, the variables or the variants.
struct NameGroup {
    /// "state", "event", "variable" or "variant".
    std::string noun;
    std::vector<std::string> texts;
};

std::vector<NameGroup> nameGroupsOf(const Definition& definition);

/// How a language spells each Type.
struct TypeWords {
    std::string_view boolean, integer, real, string, agent;
};

std::string_view spell(Type type, const TypeWords& words);

/// How a language spells each of a chart's enums. With none, their values are plain strings.
using EnumWords = std::vector<std::string>;
std::string spell(const Definition::Field& field, const TypeWords& words, const EnumWords& enums);

template <class Named>
std::vector<std::string> namesOf(const std::vector<Named>& items) {
    std::vector<std::string> names;
    names.reserve(items.size());
    for (const Named& item : items) {
        names.push_back(item.name);
    }
    return names;
}

/// How a language declares params.
struct ParamStyle {
    TypeWords types;
    /// A format string with `{name}` and `{type}`.
    std::string_view pattern;
    NameCase nameCase;
    std::string_view prefix = {};
};

/// Such as "text: string, volume: number".
std::string declareParams(const std::vector<Definition::Field>& params, const ParamStyle& style,
                          const EnumWords& enums = {});

/// A list of params or arguments with a task's handle, or its token, after the chart's.
std::string withLast(const std::string& list, std::string_view last, bool isWanted);

/// Writes the code that reads each argument of a game call. `readers` have `{}` for its position.
std::string readArguments(const std::vector<Definition::Field>& params, const TypeWords& readers,
                          const EnumWords& enumReaders = {});

} // namespace statewick::inline exports
