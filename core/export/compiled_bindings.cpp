// The bindings for C++ and C#, which also tie their interface to the runtime.
#include "core/export/binding_names.h"
#include "core/export/bindings.h"

#include <fmt/format.h>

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
std::vector<std::string> csharpMembers(const std::vector<std::string>& texts, const std::string& owner) {
    return distinctIdentifiers(texts, NameCase::Pascal, {},
                               {owner, "Equals", "Finalize", "GetHashCode", "GetType", "MemberwiseClone",
                                "ReferenceEquals", "ToString"});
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
    const std::vector<std::string> names = distinctIdentifiers(namesOf(definition.host), NameCase::Camel);
    std::string methods;
    std::string links;
    for (std::size_t index = 0; index < names.size(); ++index) {
        const Definition::HostFunction& function = definition.host[index];
        methods += fmt::format("    virtual {} {}({}) = 0;\n",
                               function.result ? spell(function.result->type, results) : "void", names[index],
                               declareParams(function.params, params));
        links += fmt::format("    functions.{}({}, [&host](statewick::HostFunctions::Arguments{}) {{\n"
                             "        return host.{}({});\n    }});\n",
                             function.result ? "query" : "command", cppView(function.name),
                             function.params.empty() ? "" : " given", names[index],
                             readArguments(function.params, readers));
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
    std::string constants;
    for (const NameGroup& group : nameGroupsOf(definition)) {
        constants += csharpConstants(group);
    }
    const std::vector<std::string> names = csharpMembers(namesOf(definition.host), "IHost");
    std::string methods;
    std::string links;
    for (std::size_t index = 0; index < names.size(); ++index) {
        const Definition::HostFunction& function = definition.host[index];
        methods += fmt::format("        {} {}({});\n",
                               function.result ? spell(function.result->type, params.types) : "void",
                               names[index], declareParams(function.params, params));
        std::string call = fmt::format("host.{}({})", names[index], readArguments(function.params, readers));
        if (function.result && function.result->type == Type::Agent) {
            call = fmt::format("global::Statewick.Value.Agent({})", call);
        }
        links +=
            fmt::format("        functions.{}({}, given => {});\n", function.result ? "Query" : "Command",
                        stringLiteral(function.name, SourceLanguage::Csharp), call);
    }
    return fmt::format(csharpFile, fmt::arg("notice", generatedNotice),
                       fmt::arg("scope", identifierFor(definition.name, NameCase::Pascal) + "Chart"),
                       fmt::arg("constants", constants), fmt::arg("methods", methods),
                       fmt::arg("links", links));
}

} // namespace statewick::inline exports
