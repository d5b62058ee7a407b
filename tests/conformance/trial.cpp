#include "tests/conformance/trial.h"

#include "core/base/json_parser.h"
#include "core/runtime/definition/engine_json.h"
#include "tests/support/charts.h"

#include <QtGlobal>

#include <fmt/format.h>

#include <algorithm>

namespace statewick::test {
namespace {

Json namesOfFields(const std::vector<Definition::Field>& fields) {
    Json names = Json::Array();
    for (const Definition::Field& field : fields) {
        names.append(field.name);
    }
    return names;
}

Json placesOfAgents(const Definition& definition) {
    Json places = Json::Array();
    const auto note = [&](const Definition::Field& field, const std::string& place) {
        if (field.type == Type::Agent) {
            places.append(place);
        }
    };
    for (const Definition::Field& variable : definition.variables) {
        note(variable, variable.name);
    }
    for (const Definition::Field& param : definition.params) {
        note(param, "event." + param.name);
    }
    for (const Definition::HostFunction& function : definition.host) {
        for (std::size_t position = 0; position < function.params.size(); ++position) {
            note(function.params[position], fmt::format("{}#{}", function.name, position + 1));
        }
    }
    return places;
}

bool meansTheSame(const Json& expected, const Json& actual);

bool memberMeansTheSame(const Json::Member& expected, const Json& actual) {
    if (expected.key == "error") {
        return actual.text().find(expected.value.text()) != std::string::npos;
    }
    if (expected.key == "recording") {
        // It is judged by playing it.
        return actual.isString();
    }
    if (expected.key == "save") {
        const Result<ParsedJson> save = parseJson(actual.text());
        return save && meansTheSame(parseJson(expected.value.text())->root, save->root);
    }
    return meansTheSame(expected.value, actual);
}

/// Neither the spelling of numbers nor the order of keys counts.
bool meansTheSame(const Json& expected, const Json& actual) {
    if (expected.isNumber()) {
        return expected.toDouble() == actual.toDouble();
    }
    if (expected.isArray()) {
        return actual.isArray() && std::ranges::equal(expected.items(), actual.items(), meansTheSame);
    }
    if (!expected.isObject()) {
        return expected == actual;
    }
    return actual.isObject() && expected.members().size() == actual.members().size() &&
           std::ranges::all_of(expected.members(), [&](const Json::Member& member) {
               const Json* value = actual.find(member.key);
               return value && memberMeansTheSame(member, *value);
           });
}

/// A line can be long, so this leaves out the start that the two have in common.
std::string contrast(const Json& expected, const Json& actual) {
    for (const Json::Member& member : expected.members()) {
        const Json* value = actual.find(member.key);
        if (value && !memberMeansTheSame(member, *value)) {
            return fmt::format(", '{}'{}", member.key, contrast(member.value, *value));
        }
    }
    if (!expected.isArray() || !actual.isArray()) {
        return fmt::format("\n  expected {:.900}\n  actual   {:.900}", toText(expected), toText(actual));
    }
    const auto [wanted, got] = std::ranges::mismatch(expected.items(), actual.items(), meansTheSame);
    return fmt::format(
        ", from item {}\n  expected {:.900}\n  actual   {:.900}", wanted - expected.items().begin() + 1,
        toText(Json::Array(wanted, expected.items().end())), toText(Json::Array(got, actual.items().end())));
}

} // namespace

Trial trialOf(std::string name, const Definition& definition) {
    Json commands = Json::Array();
    Json queries = Json::Object();
    Json tasks = Json::Array();
    for (const Definition::HostFunction& function : definition.host) {
        if (const std::optional<Definition::Field>& result = function.result) {
            queries.add(function.name, toJson(result->value.value_or(Value::zero(result->type))));
        } else {
            (function.isTask ? tasks : commands).append(function.name);
        }
    }
    Json eventParams = Json::Object();
    for (const Definition::Event& event : definition.events) {
        eventParams.add(event.name, namesOfFields(event.params));
    }
    return {std::move(name),
            writeEngineJson(definition),
            {{"isStepped", definition.pacing == Pacing::Stepped},
             {"agents", placesOfAgents(definition)},
             {"commands", commands},
             {"queries", queries},
             {"tasks", tasks},
             {"variables", namesOfFields(definition.variables)},
             {"eventParams", eventParams}}};
}

Trial refusedTrial(std::string name, std::string exportText, const std::string& words) {
    return {std::move(name),
            std::move(exportText),
            jsonOf("{`isStepped`: false, `commands`: [], `queries`: {}, `tasks`: [], `variables`: [], "
                   "`eventParams`: {}}")
                .members(),
            {},
            {Json::Object{{"error", words}}}};
}

std::string gistOfSaveError(const std::string& message) {
    for (const char* words : {"another chart", "newer", "middle of a step", "inside a callback", "lacks"}) {
        if (message.find(words) != std::string::npos) {
            return words;
        }
    }
    return "save";
}

Json jsonOf(const std::string& text) {
    Result<ParsedJson> parsed = parseJson(withQuotes(text));
    if (!parsed) {
        qFatal("%s", parsed.error().toString().c_str());
    }
    return std::move(parsed->root);
}

std::string departureFrom(const Trial& trial, const Json::Array& actual) {
    const auto [wanted, got] = std::ranges::mismatch(trial.lines, actual, meansTheSame);
    if (wanted == trial.lines.end() && got == actual.end()) {
        return {};
    }
    return fmt::format(
        "{}, line {}{}", trial.name, wanted - trial.lines.begin() + 1,
        contrast(wanted == trial.lines.end() ? Json() : *wanted, got == actual.end() ? Json() : *got));
}

} // namespace statewick::test
