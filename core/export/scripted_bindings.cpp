// The bindings for GDScript, Lua, TypeScript and JavaScript.
#include "core/export/binding_names.h"
#include "core/export/bindings.h"

#include <fmt/format.h>

namespace statewick::inline exports {
namespace {

std::string gdscriptMethod(const Definition::HostFunction& function, const std::string& name) {
    // An agent is a String or null.
    constexpr ParamStyle params{
        {": bool", ": int", ": float", ": String", ": Variant"}, "_{name}{type}", NameCase::Snake, "p"};
    constexpr TypeWords results{" -> bool", " -> int", " -> float", " -> String", " -> Variant"};
    constexpr TypeWords zeros{"false", "0", "0.0", "\"\"", "null"};
    const std::string ending =
        function.result ? fmt::format("\t\treturn {}\n", spell(function.result->type, zeros)) : "";
    return fmt::format("\n\tfunc {0}({1}){2}:\n\t\tpush_error(\"The host does not implement {0}\")\n{3}",
                       name, declareParams(function.params, params),
                       function.result ? spell(function.result->type, results) : " -> void", ending);
}

std::string scriptKey(const std::string& name) {
    return isPlainKey(name) ? name : stringLiteral(name, SourceLanguage::Script);
}

std::string scriptConstants(const NameGroup& group, ScriptFile file) {
    const std::string owner = identifierFor(group.noun + 's', NameCase::Pascal);
    const std::vector<std::string> names = distinctIdentifiers(group.texts, NameCase::Pascal);
    std::string lines;
    for (std::size_t index = 0; index < names.size(); ++index) {
        lines += fmt::format("    {}{}: {},\n", file == ScriptFile::Declarations ? "readonly " : "",
                             names[index], stringLiteral(group.texts[index], SourceLanguage::Script));
    }
    if (file == ScriptFile::Declarations) {
        return fmt::format("\nexport declare const {}: {{\n{}}};\n", owner, lines);
    }
    return fmt::format("\nexport const {} = {{\n{}}}{};\n", owner, lines,
                       file == ScriptFile::TypeScript ? " as const" : "");
}

std::string scriptInterfaces(const Definition& definition) {
    constexpr ParamStyle params{
        {"boolean", "number", "number", "string", "string | null"}, "{name}: {type}", NameCase::Camel};
    std::string text = "\n/** The params that each event is sent with. */\nexport interface EventParams {\n";
    for (const Definition::Event& event : definition.events) {
        std::string fields;
        for (const Definition::Field& param : event.params) {
            fields += fmt::format(" {}{}: {};", scriptKey(param.name), param.value ? "?" : "",
                                  spell(param.type, params.types));
        }
        text += fmt::format("    {}: {{{}{}}};\n", scriptKey(event.name), fields, fields.empty() ? "" : " ");
    }
    text += "}\n\n/** What the game implements. An agent is its name, and nobody is null. */\nexport "
            "interface Host {\n";
    for (const Definition::HostFunction& function : definition.host) {
        text += fmt::format("    {}: ({}) => {};\n", scriptKey(function.name),
                            declareParams(function.params, params),
                            function.result ? spell(function.result->type, params.types) : "void");
    }
    return text + "}\n";
}

} // namespace

// Every name has a prefix, since Godot gives a meaning to hundreds of plain words, and to more in each
// version.
std::string writeGdscriptBindings(const Definition& definition) {
    std::string text = fmt::format("# {}\nextends RefCounted\n", generatedNotice);
    for (const NameGroup& group : nameGroupsOf(definition)) {
        const std::vector<std::string> names =
            distinctIdentifiers(group.texts, NameCase::UpperSnake, group.noun);
        text += names.empty() ? "" : "\n";
        for (std::size_t index = 0; index < names.size(); ++index) {
            text += fmt::format("const {}: String = {}\n", names[index],
                                stringLiteral(group.texts[index], SourceLanguage::Gdscript));
        }
    }
    std::vector<std::string> names;
    for (const Definition::HostFunction& function : definition.host) {
        names.push_back((function.result ? "ask " : "do ") + function.name);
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
    const std::string host = identifierFor(definition.name, NameCase::Pascal) + "Host";
    std::string text = fmt::format(
        "-- {}\n\n--- What the game implements. An agent is its name, and nobody is false.\n---@class {}\n",
        generatedNotice, host);
    for (const Definition::HostFunction& function : definition.host) {
        text += fmt::format("---@field {} fun(self: {}{}{}){}{}\n", luaKey(function.name), host,
                            function.params.empty() ? "" : ", ", declareParams(function.params, params),
                            function.result ? ": " : "",
                            function.result ? spell(function.result->type, params.types) : "");
    }
    text += "\nreturn {\n";
    for (const NameGroup& group : nameGroupsOf(definition)) {
        const std::vector<std::string> names = distinctIdentifiers(group.texts, NameCase::UpperSnake);
        text += fmt::format("  {}s = {{\n", group.noun);
        for (std::size_t index = 0; index < names.size(); ++index) {
            text += fmt::format("    {} = {},\n", names[index],
                                stringLiteral(group.texts[index], SourceLanguage::Lua));
        }
        text += "  },\n";
    }
    return text + "}\n";
}

std::string writeScriptBindings(const Definition& definition, ScriptFile file) {
    std::string text = fmt::format("// {}\n", generatedNotice);
    for (const NameGroup& group : nameGroupsOf(definition)) {
        text += scriptConstants(group, file);
    }
    return file == ScriptFile::Module ? text : text + scriptInterfaces(definition);
}

} // namespace statewick::inline exports
