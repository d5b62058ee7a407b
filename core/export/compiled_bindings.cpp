// The bindings for C++ and C#, which also tie their interface to the runtime.
#include "core/export/binding_names.h"
#include "core/export/bindings.h"

#include <fmt/format.h>

#include <algorithm>

namespace statewick::inline exports {
namespace {

constexpr std::string_view cppFile = R"(// {notice}
#pragma once

#include <statewick/host_functions.h>

namespace {scope} {{
{constants}
/// What the game implements. An agent is statewick::Value::agent(name), or statewick::Value::nobody().
class Host {{
public:
    virtual ~Host() = default;
{methods}}};

/// For statewick::GameMachine::create(). `host` must outlive the machines.
inline statewick::HostFunctions functionsOf([[maybe_unused]] Host& host) {{
    statewick::HostFunctions functions;
{links}    return functions;
}}

}} // namespace {scope}
)";

constexpr std::string_view csharpFile = R"(// {notice}
public static class {scope}
{{
{constants}    /// <summary>What the game implements. An agent is its name, and nobody is null.</summary>
    public interface IHost
    {{
{methods}    }}

    /// <summary>For the constructor of a machine.</summary>
    public static global::Statewick.Host Bind(IHost host)
    {{
        var functions = new global::Statewick.Host();
{links}        return functions;
    }}
}}
)";

std::string cppView(const std::string& text) {
    const std::string literal = stringLiteral(text, SourceLanguage::Cpp);
    return text.find('\0') == std::string::npos ? literal : fmt::format("{{{}, {}}}", literal, text.size());
}

constexpr std::string_view cppEnum = R"(
enum class {type} {{ {items} }};
/// The value as a machine takes it.
inline statewick::Value valueOf({type} value) {{
    constexpr std::string_view names[] = {{{names}}};
    return std::string(names[static_cast<int>(value)]);
}}
/// The value that a machine gave as text.
inline {type} to{type}(std::string_view name) {{
    int index = {last};
    while (index > 0 && valueOf(static_cast<{type}>(index)).text() != name) {{
        --index;
    }}
    return static_cast<{type}>(index);
}}
)";

constexpr std::string_view csharpEnumFunctions =
    R"(        static readonly string[] namesOf{type} = {{ {names} }};
        public static string NameOf({type} value) {{ return namesOf{type}[(int)value]; }}
        public static {type} {type}Named(string name) {{ return ({type})global::System.Array.IndexOf(namesOf{type}, name); }}
)";

std::string cppEnumOf(const Definition::Enumeration& enumeration, const std::string& type) {
    std::vector<std::string> names = namesOf(enumeration.values);
    const std::vector<std::string> items = distinctIdentifiers(names, NameCase::Camel, "k");
    std::ranges::transform(names, names.begin(), cppView);
    return fmt::format(cppEnum, fmt::arg("type", type), fmt::arg("items", join(items, ", ")),
                       fmt::arg("names", join(names, ", ")), fmt::arg("last", names.size() - 1));
}

std::string cppConstants(const NameGroup& group) {
    // The prefix keeps clear of every macro.
    const std::vector<std::string> names = distinctIdentifiers(group.texts, NameCase::Camel, "k");
    std::string lines;
    for (std::size_t index = 0; index < names.size(); ++index) {
        lines += fmt::format("inline constexpr std::string_view {} = {};\n", names[index],
                             cppView(group.texts[index]));
    }
    return fmt::format("\nnamespace {0}s {{\n{1}}} // namespace {0}s\n", group.noun, lines);
}

/// A member may be named neither as its class nor as a member of every object.
std::vector<std::string> csharpMembers(const std::vector<std::string>& texts, const std::string& owner,
                                       std::vector<std::string> reserved = {}) {
    reserved.insert(reserved.end(), {owner, "Equals", "Finalize", "GetHashCode", "GetType", "MemberwiseClone",
                                     "ReferenceEquals", "ToString"});
    return distinctIdentifiers(texts, NameCase::Pascal, {}, reserved);
}

std::string csharpEnums(const Definition& definition, const EnumWords& types) {
    std::string declared;
    std::string functions;
    for (std::size_t index = 0; index < types.size(); ++index) {
        std::vector<std::string> names = namesOf(definition.enums[index].values);
        declared += fmt::format("    public enum {} {{ {} }}\n\n", types[index],
                                join(csharpMembers(names, types[index]), ", "));
        std::ranges::transform(names, names.begin(), [](const std::string& name) {
            return stringLiteral(name, SourceLanguage::Csharp);
        });
        functions += fmt::format(csharpEnumFunctions, fmt::arg("type", types[index]),
                                 fmt::arg("names", join(names, ", ")));
    }
    return types.empty() ? ""
                         : fmt::format("{}    /// <summary>A machine takes and gives an enum's value as its "
                                       "name.</summary>\n    public static class Enums\n    {{\n{}    }}\n\n",
                                       declared, functions);
}

/// Each word in a pattern that has `{0}` for it.
EnumWords eachIn(std::string_view pattern, EnumWords words) {
    for (std::string& word : words) {
        word = fmt::format(fmt::runtime(pattern), word);
    }
    return words;
}

std::string csharpConstants(const NameGroup& group) {
    const std::string owner = identifierFor(group.noun + 's', NameCase::Pascal);
    const std::vector<std::string> names = csharpMembers(group.texts, owner);
    std::string lines;
    for (std::size_t index = 0; index < names.size(); ++index) {
        lines += fmt::format("        public const string {} = {};\n", names[index],
                             stringLiteral(group.texts[index], SourceLanguage::Csharp));
    }
    return fmt::format("    public static class {}\n    {{\n{}    }}\n\n", owner, lines);
}

} // namespace

std::string writeCppBindings(const Definition& definition) {
    constexpr ParamStyle params{
        {"bool", "std::int32_t", "double", "std::string_view", "const statewick::Value&"},
        "{type} {name}",
        NameCase::Camel};
    constexpr TypeWords results{"bool", "std::int32_t", "double", "std::string", "statewick::Value"};
    constexpr TypeWords readers{"given[{}].asBool()", "given[{}].asInt()", "given[{}].asFloat()",
                                "given[{}].text()", "given[{}]"};
    std::string constants;
    for (const NameGroup& group : nameGroupsOf(definition)) {
        constants += cppConstants(group);
    }
    const EnumWords enums = distinctIdentifiers(namesOf(definition.enums), NameCase::Pascal, {}, {"Host"});
    for (std::size_t index = 0; index < enums.size(); ++index) {
        constants += cppEnumOf(definition.enums[index], enums[index]);
    }
    const std::vector<std::string> names = distinctIdentifiers(namesOf(definition.host), NameCase::Camel);
    std::string methods;
    std::string links;
    for (std::size_t index = 0; index < names.size(); ++index) {
        const Definition::HostFunction& function = definition.host[index];
        methods += fmt::format(
            "    virtual {} {}({}) = 0;\n",
            function.result ? spell(*function.result, results, enums) : "void", names[index],
            withLast(declareParams(function.params, params, enums), "statewick::Task", function.isTask));
        std::string call = fmt::format(
            "host.{}({})", names[index],
            withLast(readArguments(function.params, readers, eachIn("to{0}(given[{{}}].text())", enums)),
                     "task", function.isTask));
        if (function.result && function.result->enumeration >= 0) {
            call = fmt::format("valueOf({})", call);
        }
        links += fmt::format("    functions.{}({}, [&host]({}statewick::HostFunctions::Arguments{}) {{\n     "
                             "   return {};\n    }});\n",
                             function.result   ? "query"
                             : function.isTask ? "task"
                                               : "command",
                             cppView(function.name), function.isTask ? "const statewick::Task& task, " : "",
                             function.params.empty() ? "" : " given", call);
    }
    return fmt::format(cppFile, fmt::arg("notice", generatedNotice),
                       fmt::arg("scope", identifierFor(definition.name, NameCase::Snake) + "_chart"),
                       fmt::arg("constants", constants), fmt::arg("methods", methods),
                       fmt::arg("links", links));
}

std::string writeCsharpBindings(const Definition& definition) {
    constexpr ParamStyle params{
        {"bool", "int", "double", "string", "string"}, "{type} {name}", NameCase::Camel};
    constexpr TypeWords readers{"given[{}].AsBool", "given[{}].AsInt", "given[{}].AsFloat",
                                "given[{}].AsString", "given[{}].AsString"};
    const std::string scope = identifierFor(definition.name, NameCase::Pascal) + "Chart";
    std::string constants;
    for (const NameGroup& group : nameGroupsOf(definition)) {
        constants += csharpConstants(group);
    }
    const EnumWords enums =
        csharpMembers(namesOf(definition.enums), scope,
                      {"States", "Events", "Variables", "Variants", "Enums", "IHost", "Bind"});
    constants += csharpEnums(definition, enums);
    const std::vector<std::string> names = csharpMembers(namesOf(definition.host), "IHost");
    std::string methods;
    std::string links;
    for (std::size_t index = 0; index < names.size(); ++index) {
        const Definition::HostFunction& function = definition.host[index];
        const std::string nothing = !function.isTask   ? "void"
                                    : function.canFail ? "global::System.Threading.Tasks.Task<bool>"
                                                       : "global::System.Threading.Tasks.Task";
        // No param of the chart's starts with an underscore.
        methods += fmt::format(
            "        {} {}({});\n", function.result ? spell(*function.result, params.types, enums) : nothing,
            names[index],
            withLast(declareParams(function.params, params, enums),
                     "global::System.Threading.CancellationToken _cancel", function.isTask));
        std::string call =
            fmt::format("host.{}({})", names[index],
                        withLast(readArguments(function.params, readers,
                                               eachIn("Enums.{0}Named(given[{{}}].AsString)", enums)),
                                 "cancel", function.isTask));
        if (function.result && function.result->type == Type::Agent) {
            call = fmt::format("global::Statewick.Value.Agent({})", call);
        } else if (function.result && function.result->enumeration >= 0) {
            call = fmt::format("Enums.NameOf({})", call);
        }
        links += fmt::format("        functions.{}({}, {} => {});\n",
                             function.result   ? "Query"
                             : function.isTask ? "AsyncTask"
                                               : "Command",
                             stringLiteral(function.name, SourceLanguage::Csharp),
                             function.isTask ? "(given, cancel)" : "given", call);
    }
    return fmt::format(csharpFile, fmt::arg("notice", generatedNotice), fmt::arg("scope", scope),
                       fmt::arg("constants", constants), fmt::arg("methods", methods),
                       fmt::arg("links", links));
}

} // namespace statewick::inline exports
