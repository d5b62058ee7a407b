// Finds the machines in JavaScript or TypeScript.
#include "core/base/bounds.h"
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/import/readers.h"
#include "core/import/script/script_evaluator.h"
#include "core/import/script/script_literals.h"
#include "core/import/table/code_in_tables.h"
#include "core/import/xstate/xstate_source.h"

#include <memory>

namespace statewick::importing {
namespace {

struct Script {
    explicit Script(ScriptTokens read) : tokens(std::move(read)), names(tokens) {}

    ScriptTokens tokens;
    ScriptNames names;
};

/// Where the expression of a machine starts.
struct MachineSite {
    TokenIndex start;
    /// The brace of its config, if that is written in place.
    TokenIndex config;
    bool isXstate;
};

/// The value under a key of the object literal that opens at `brace`; noToken if there is none.
TokenIndex valueInLiteral(const ScriptTokens& tokens, TokenIndex brace,
                          std::initializer_list<std::string_view> keys) {
    for (TokenIndex at = brace + 1; tokens[brace].is("{") && at < tokens[brace].partner;
         at = tokens.after(at)) {
        const ScriptToken& token = tokens[at];
        const std::string_view key = token.kind == ScriptToken::Kind::String
                                         ? token.text.substr(1, token.text.size() - 2)
                                         : token.text;
        if ((at == brace + 1 || tokens[at - 1].is(",")) && isOneOf(key, keys)) {
            return tokens[at + 1].is(":")                             ? at + 2
                   : tokens[at + 1].is(",") || tokens[at + 1].is("}") ? at
                                                                      : noToken;
        }
    }
    return noToken;
}

/// javascript-state-machine is called by many names, so its config is known by its shape.
bool isConfigOfRows(const ScriptTokens& tokens, TokenIndex brace) {
    const TokenIndex rows = valueInLiteral(tokens, brace, {"transitions", "events"});
    if (rows == noToken || valueInLiteral(tokens, brace, {"states"}) != noToken) {
        return false;
    }
    if (tokens[rows].is("[") && tokens[rows + 1].is("{")) {
        return valueInLiteral(tokens, rows + 1, {"name", "event"}) != noToken &&
               valueInLiteral(tokens, rows + 1, {"from", "to"}) != noToken;
    }
    return valueInLiteral(tokens, brace, {"init", "initial"}) != noToken;
}

/// Back from `createMachine` to the `setup` of `setup({}).createMachine`.
TokenIndex startOfChain(const ScriptTokens& tokens, TokenIndex word) {
    constexpr int longestChain = 16;
    for (int link = 0; link < longestChain && tokens[word - 1].is("."); ++link) {
        TokenIndex before = tokens[word - 2].is(")") ? tokens[word - 2].partner - 1 : word - 2;
        for (const TokenIndex last = before; tokens[last].is(">") && last - before < bounds::jsonDepth &&
                                             tokens.afterTypeArguments(before + 1) != last + 1;) {
            --before;
        }
        if (!tokens[before].isWord()) {
            break;
        }
        word = before;
    }
    return word;
}

std::vector<MachineSite> sitesIn(const ScriptTokens& tokens) {
    std::vector<MachineSite> sites;
    std::vector<MachineSite> bareConfigs;
    for (TokenIndex at = 0; at < tokens.count(); ++at) {
        const bool isCreator = tokens[at].is("createMachine") || tokens[at].is("Machine");
        const TokenIndex bracket = isCreator ? tokens.afterTypeArguments(at + 1) : noToken;
        if (tokens[bracket].is("(") && !tokens[bracket + 1].is(")") &&
            !isOneOf(tokens[at - 1].text, {"function", "new"}) && !tokens[tokens.after(bracket)].is("{")) {
            sites.push_back({startOfChain(tokens, at), bracket + 1, true});
        } else if (tokens[at].is("{") && isConfigOfRows(tokens, at)) {
            sites.push_back({at, at, false});
        } else if (tokens[valueInLiteral(tokens, at, {"states"})].is("{") &&
                   valueInLiteral(tokens, at, {"initial", "type"}) != noToken &&
                   (bareConfigs.empty() || at > tokens[bareConfigs.back().config].partner)) {
            bareConfigs.push_back({at, at, true});
        }
    }
    return sites.empty() ? bareConfigs : sites;
}

/// What it is assigned to, or else its id.
std::string nameAt(const ScriptTokens& tokens, const MachineSite& site) {
    TokenIndex start = site.start;
    if (!site.isXstate && tokens[start - 1].is("(")) {
        start = startOfChain(tokens, start - 2);
        start -= tokens[start - 1].is("new") ? 1 : 0;
    }
    if ((tokens[start - 1].is("=") || tokens[start - 1].is(":")) && tokens[start - 2].isWord() &&
        !tokens[start - 3].is(":")) {
        return std::string(tokens[start - 2].text);
    }
    return scriptLiteralOf(tokens[valueInLiteral(tokens, site.config, {"id"})]).value_or(Json()).text();
}

/// `onJump() {}`, `onJump: function` or `fsm.onjump = ...`, wherever they are outside the config.
Json callbacksOutside(const ScriptTokens& tokens, TokenIndex config) {
    Json::Object callbacks;
    for (TokenIndex at = 0; at < tokens.count(); at = at == config ? tokens.after(at) : at + 1) {
        const bool isDefined = tokens[at].isWord() && tokens[at].text.starts_with("on") &&
                               ((tokens[at + 1].is(":") && tokens[at + 2].is("function")) ||
                                (tokens[at + 1].is("=") && tokens[at - 1].is(".")) ||
                                (tokens[at + 1].is("(") && tokens[tokens.after(at + 1)].is("{")));
        if (isDefined) {
            const std::size_t offset = tokens.offsetOf(at);
            callbacks.push_back(
                {std::string(tokens[at].text), codeInTable(tokens[at].text, {}, offset), offset});
        }
    }
    return callbacks;
}

/// The names that TypeScript calls a string wherever it gives them a plain type, and those that it calls a
/// bool.
std::unordered_map<std::string, Type> typesWrittenIn(const ScriptTokens& tokens) {
    std::unordered_map<std::string, Type> types;
    for (TokenIndex at = 0; at < tokens.count(); ++at) {
        const std::string_view word =
            tokens[at].is(":") && !tokens[at + 2].is("[") ? tokens[at + 1].text : "";
        if (isOneOf(word, {"string", "boolean", "number"})) {
            const Type type = word == "string" ? Type::String : word == "boolean" ? Type::Bool : Type::Int;
            Type& known =
                types.try_emplace(std::string(tokens[tokens[at - 1].is("?") ? at - 2 : at - 1].text), type)
                    .first->second;
            known = known == type ? type : Type::Int;
        }
    }
    std::erase_if(types, [](const auto& entry) { return entry.second == Type::Int; });
    return types;
}

Result<ForeignMachine> readSite(const Script& script, const MachineSite& site) {
    ScriptEvaluator evaluator(script.tokens, script.names);
    const ScriptValue value = evaluator.evaluateAt(site.start);
    const bool isNamed = value.kind == ValueKind::Record && script.tokens[site.start - 1].is("=");
    if (const ScriptDeclaration* declared = isNamed ? script.names.find(site.start - 2) : nullptr;
        declared && declared->isChangedInside) {
        evaluator.lose(value, changedByOtherCode(script.tokens[site.start - 2].text));
    }
    const auto code = [&](const ScriptValue& each) {
        return codeInTable(each.written(), each.guess, evaluator.offsetOf(each));
    };
    Result<ForeignMachine> machine =
        site.isXstate
            ? readXstateSource(value, evaluator, script.tokens)
            : readTableOfLibrary(evaluator.dataOf(value, code), callbacksOutside(script.tokens, site.config),
                                 script.tokens.text());
    if (const std::optional<Error> refusal = evaluator.refusal()) {
        return errorAt(script.tokens.text(), script.tokens.offsetOf(site.start), refusal->message);
    }
    if (machine) {
        machine->typesOfNames = typesWrittenIn(script.tokens);
        machine->losses.insert(machine->losses.end(), evaluator.losses().begin(), evaluator.losses().end());
    }
    return machine;
}

} // namespace

bool looksLikeScript(std::string_view text) {
    constexpr std::string_view signs[] = {"Machine", "states", "events", "transitions"};
    if (std::ranges::none_of(
            signs, [text](std::string_view sign) { return text.find(sign) != std::string_view::npos; })) {
        return false;
    }
    const Result<ScriptTokens> tokens = ScriptTokens::read(text);
    return tokens ? std::ranges::any_of(sitesIn(*tokens),
                                        [&](const MachineSite& site) {
                                            // Prose can have `Machine (...)` too.
                                            return (*tokens)[site.config].is("{") ||
                                                   text.find("xstate") != std::string_view::npos ||
                                                   text.find("createMachine") != std::string_view::npos;
                                        })
                  : text.find("createMachine") != std::string_view::npos;
}

FoundMachines findMachinesInScript(std::string_view text) {
    Result<ScriptTokens> tokens = ScriptTokens::read(text);
    if (!tokens) {
        return tokens.error();
    }
    const auto script = std::make_shared<const Script>(std::move(*tokens));
    std::vector<FoundMachine> found;
    for (const MachineSite& site : sitesIn(script->tokens)) {
        found.push_back({nameAt(script->tokens, site), script->tokens.offsetOf(site.start),
                         [script, site] { return readSite(*script, site); }});
    }
    if (found.empty()) {
        return Error{
            phrase("there is no machine in this code; give the file that calls createMachine, or that has "
                   "the transitions for javascript-state-machine")};
    }
    return found;
}

} // namespace statewick::importing
