// The bindings for GDScript, Lua, TypeScript and JavaScript.
#include "core/base/text.h"
#include "core/export/binding_names.h"
#include "core/export/bindings.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace statewick::inline exports {
namespace {

std::string gdscriptMethod(const Definition::HostFunction& function, const std::string& name) {
    // An agent is a String or null.
    constexpr ParamStyle params{
        {": bool", ": int", ": float", ": String", ": Variant"}, "_{name}{type}", NameCase::Snake, "p"};
    constexpr TypeWords results{" -> bool", " -> int", " -> float", " -> String", " -> Variant"};
    constexpr TypeWords zeros{"false", "0", "0.0", "\"\"", "null"};
    std::string_view result = function.result ? spell(function.result->type, results) : " -> void";
    std::string_view zero = function.result ? spell(function.result->type, zeros) : "";
    // A task gives its outcome, or null if it leaves that to its handle.
    if (function.isTask) {
        result = results.agent;
        zero = zeros.boolean;
    }
    return fmt::format("\n\tfunc {0}({1}){2}:\n\t\tpush_error(\"The host does not implement {0}\")\n{3}",
                       name,
                       withLast(declareParams(function.params, params), "_task: RefCounted", function.isTask),
                       result, zero.empty() ? "" : fmt::format("\t\treturn {}\n", zero));
}

/// Constants that are named `PREFIX_TEXT`.
std::string gdscriptConstants(const std::vector<std::string>& labels, std::string_view prefix,
                              const std::vector<std::string>& texts) {
    const std::vector<std::string> names = distinctIdentifiers(labels, NameCase::UpperSnake, prefix);
    std::string lines = names.empty() ? "" : "\n";
    for (std::size_t index = 0; index < names.size(); ++index) {
        lines += fmt::format("const {}: String = {}\n", names[index],
                             stringLiteral(texts[index], SourceLanguage::Gdscript));
    }
    return lines;
}

/// GDScript's enums are numbers, so each comes with the texts that a machine takes.
std::string gdscriptEnums(const Definition& definition) {
    const std::vector<std::string> enums = namesOf(definition.enums);
    const std::vector<std::string> types = distinctIdentifiers(enums, NameCase::Pascal, "enum");
    const std::vector<std::string> lists = distinctIdentifiers(enums, NameCase::UpperSnake, "names");
    std::string lines;
    std::vector<std::string> labels;
    std::vector<std::string> texts;
    for (std::size_t index = 0; index < enums.size(); ++index) {
        const std::vector<std::string> values = namesOf(definition.enums[index].values);
        std::vector<std::string> literals;
        for (const std::string& value : values) {
            literals.push_back(stringLiteral(value, SourceLanguage::Gdscript));
            labels.push_back(fmt::format("{} {}", enums[index], value));
            texts.push_back(value);
        }
        lines += fmt::format(
            "\nenum {} {{ {} }}\nconst {}: Array[String] = [{}]\n", types[index],
            join(distinctIdentifiers(values, NameCase::UpperSnake, {}, {"PI", "TAU", "INF", "NAN"}), ", "),
            lists[index], join(literals, ", "));
    }
    return lines + gdscriptConstants(labels, "value", texts);
}

std::string luaConstants(const std::vector<std::string>& texts, std::string_view indent) {
    const std::vector<std::string> names = distinctIdentifiers(texts, NameCase::UpperSnake);
    std::string lines;
    for (std::size_t index = 0; index < names.size(); ++index) {
        lines += fmt::format("{}{} = {},\n", indent, names[index],
                             stringLiteral(texts[index], SourceLanguage::Lua));
    }
    return lines;
}

std::string scriptKey(const std::string& name) {
    return isPlainKey(name) ? name : stringLiteral(name, SourceLanguage::Script);
}

std::string scriptConstants(const std::string& owner, const std::vector<std::string>& texts,
                            ScriptFile file) {
    const std::vector<std::string> names = distinctIdentifiers(texts, NameCase::Pascal);
    std::string lines;
    for (std::size_t index = 0; index < names.size(); ++index) {
        lines += fmt::format("    {}{}: {},\n", file == ScriptFile::Declarations ? "readonly " : "",
                             names[index], stringLiteral(texts[index], SourceLanguage::Script));
    }
    if (file == ScriptFile::Declarations) {
        return fmt::format("\nexport declare const {}: {{\n{}}};\n", owner, lines);
    }
    return fmt::format("\nexport const {} = {{\n{}}}{};\n", owner, lines,
                       file == ScriptFile::TypeScript ? " as const" : "");
}

/// The bindings may be used without the runtime, so they declare its handle themselves.
constexpr std::string_view scriptTask = R"(
/** The handle that a task gets after the chart's arguments. */
export interface Task {
    readonly isRunning: boolean;
    readonly signal: typeof globalThis extends { AbortSignal: { prototype: infer Signal } } ? Signal : unknown;
    succeed(): void;
    fail(): void;
    onCancel(listener: () => void): void;
}
)";

constexpr TypeWords scriptTypes{"boolean", "number", "number", "string", "string | null"};

std::string scriptInterfaces(const Definition& definition, const EnumWords& enums) {
    constexpr ParamStyle params{scriptTypes, "{name}: {type}", NameCase::Camel};
    std::string text = "\n/** The params that each event is sent with. */\nexport interface EventParams {\n";
    for (const Definition::Event& event : definition.events) {
        std::string fields;
        for (const Definition::Field& param : event.params) {
            fields += fmt::format(" {}{}: {};", scriptKey(param.name), param.value ? "?" : "",
                                  spell(param, params.types, enums));
        }
        text += fmt::format("    {}: {{{}{}}};\n", scriptKey(event.name), fields, fields.empty() ? "" : " ");
    }
    text += "}\n\n/** What the game implements. An agent is its name, and nobody is null. */\nexport "
            "interface Host {\n";
    for (const Definition::HostFunction& function : definition.host) {
        const std::string nothing = function.isTask ? "PromiseLike<boolean | void> | boolean | void" : "void";
        text += fmt::format(
            "    {}: ({}) => {};\n", scriptKey(function.name),
            withLast(declareParams(function.params, params, enums), "_task: Task", function.isTask),
            function.result ? spell(*function.result, params.types, enums) : nothing);
    }
    text += "}\n";
    return text.append(std::ranges::any_of(definition.host, &Definition::HostFunction::isTask) ? scriptTask
                                                                                               : "");
}

std::string scriptUnion(const std::vector<std::string>& texts, std::string_view separator) {
    std::vector<std::string> literals;
    literals.reserve(texts.size());
    for (const std::string& text : texts) {
        literals.push_back(stringLiteral(text, SourceLanguage::Script));
    }
    return literals.empty() ? "never" : join(literals, separator);
}

/// Each path, and each tail of a path that fits only one state.
std::vector<std::string> referencesTo(const std::vector<std::string>& paths) {
    std::map<std::string, int> fits;
    for (const std::string& path : paths) {
        for (std::size_t slash = path.find('/'); slash != std::string::npos;
             slash = path.find('/', slash + 1)) {
            ++fits[path.substr(slash + 1)];
        }
    }
    for (const std::string& path : paths) {
        fits[path] = 1;
    }
    std::vector<std::string> references;
    for (const auto& [reference, count] : fits) {
        if (count == 1) {
            references.push_back(reference);
        }
    }
    return references;
}

std::string scriptChartTypes(const Definition& definition, const EnumWords& enums, const std::string& name) {
    std::vector<std::string> sendable;
    for (const Definition::Event& event : definition.events) {
        if (!event.isPrivate) {
            sendable.push_back(event.name);
        }
    }
    std::string variables;
    for (const Definition::Field& variable : definition.variables) {
        variables +=
            fmt::format("        {}: {};\n", scriptKey(variable.name), spell(variable, scriptTypes, enums));
    }
    return fmt::format(
        "\n/** With `new Chart<{0}>(text)`, the compiler checks every call of its machines. */\n"
        "export interface {0} {{\n    host: Host;\n"
        "    events: {{ [Name in {1}]: EventParams[Name] }}{2};\n"
        "    variables: {{\n{3}    }};\n    state:\n        | {4};\n}}\n",
        name, scriptUnion(sendable, " | "), definition.openEvents ? " & { [name: string]: {} }" : "",
        variables, scriptUnion(referencesTo(nameGroupsOf(definition).front().texts), "\n        | "));
}

} // namespace

// Every name has a prefix, since Godot gives a meaning to hundreds of plain words, and to more in each
// version.
std::string writeGdscriptBindings(const Definition& definition) {
    std::string text = fmt::format("# {}\nextends RefCounted\n", generatedNotice);
    for (const NameGroup& group : nameGroupsOf(definition)) {
        text += gdscriptConstants(group.texts, group.noun, group.texts);
    }
    text += gdscriptEnums(definition);
    std::vector<std::string> names;
    for (const Definition::HostFunction& function : definition.host) {
        names.push_back((function.result ? "ask " : function.isTask ? "run " : "do ") + function.name);
    }
    names = distinctIdentifiers(names, NameCase::Snake);
    std::string methods;
    text += "\n# Give this to a machine as its methods.\nconst METHODS: Dictionary = {\n";
    for (std::size_t index = 0; index < names.size(); ++index) {
        text +=
            fmt::format("\t{}: \"{}\",\n",
                        stringLiteral(definition.host[index].name, SourceLanguage::Gdscript), names[index]);
        methods += gdscriptMethod(definition.host[index], names[index]);
    }
    // A class may not have the name of one of the game's classes or autoloads, but a constant may.
    return fmt::format(
        "{}}}\n\n# What the game implements: extend this, or give a node the same methods.\n"
        "@warning_ignore(\"shadowed_global_identifier\")\nconst Host = SwHost\n\n\nclass SwHost:{}",
        text, methods.empty() ? "\n\tpass\n" : methods);
}

std::string writeLuaBindings(const Definition& definition) {
    constexpr ParamStyle params{
        {"boolean", "integer", "number", "string", "string|false"}, "{name}: {type}", NameCase::Snake};
    const std::string chart = identifierFor(definition.name, NameCase::Pascal);
    const std::string host = chart + "Host";
    const EnumWords keys = distinctIdentifiers(namesOf(definition.enums), NameCase::Pascal, {}, {"Host"});
    // The language server knows every type in a project by one global name.
    EnumWords enums;
    for (const std::string& key : keys) {
        enums.push_back(chart + key);
    }
    std::string text = fmt::format(
        "-- {}\n\n--- What the game implements. An agent is its name, and nobody is false.\n---@class {}\n",
        generatedNotice, host);
    for (const Definition::HostFunction& function : definition.host) {
        const std::string all =
            withLast(declareParams(function.params, params, enums), "_task: statewick.Task", function.isTask);
        const std::string nothing = function.isTask ? ": boolean?" : "";
        text += fmt::format("---@field {} fun(self: {}{}{}){}\n", luaKey(function.name), host,
                            all.empty() ? "" : ", ", all,
                            function.result ? ": " + spell(*function.result, params.types, enums) : nothing);
    }
    text += "\nreturn {\n";
    for (const NameGroup& group : nameGroupsOf(definition)) {
        text += fmt::format("  {}s = {{\n{}  }},\n", group.noun, luaConstants(group.texts, "    "));
    }
    std::string tables;
    for (std::size_t index = 0; index < enums.size(); ++index) {
        tables += fmt::format("    ---@enum {}\n    {} = {{\n{}    }},\n", enums[index], keys[index],
                              luaConstants(namesOf(definition.enums[index].values), "      "));
    }
    return text + (tables.empty() ? "" : fmt::format("  enums = {{\n{}  }},\n", tables)) + "}\n";
}

std::string writeScriptBindings(const Definition& definition, ScriptFile file) {
    std::string text = fmt::format("// {}\n", generatedNotice);
    for (const NameGroup& group : nameGroupsOf(definition)) {
        text += scriptConstants(identifierFor(group.noun + 's', NameCase::Pascal), group.texts, file);
    }
    // The last name gives way to an enum of the chart's.
    std::vector<std::string> types = namesOf(definition.enums);
    types.emplace_back("ChartTypes");
    const EnumWords enums = distinctIdentifiers(types, NameCase::Pascal, {},
                                                {"States", "Events", "Variables", "Variants", "EventParams",
                                                 "Host", "Task", "PromiseLike", "Object"});
    for (std::size_t index = 0; index < definition.enums.size(); ++index) {
        text += scriptConstants(enums[index], namesOf(definition.enums[index].values), file);
        if (file != ScriptFile::Module) {
            text += fmt::format("export type {0} = (typeof {0})[keyof typeof {0}];\n", enums[index]);
        }
    }
    return file == ScriptFile::Module ? text
                                      : text + scriptInterfaces(definition, enums) +
                                            scriptChartTypes(definition, enums, enums.back());
}

} // namespace statewick::inline exports
