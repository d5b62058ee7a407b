#include "core/import/model/declarations.h"

#include "core/base/bounds.h"
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/expr/argument_names.h"
#include "core/runtime/definition/definition.h"

namespace statewick::importing {
namespace {

std::string noteOfRenaming(const std::string& written, const std::string& spelling) {
    return written == spelling ? "" : phrase("Written as: {}", written);
}

void declareVariables(Chart& chart, ForeignMachine& machine, const Symbols& symbols) {
    for (const auto* entry : symbols.variables.inOrder()) {
        const VariableSymbol& symbol = entry->second;
        const ForeignVariable undeclared{entry->first};
        const ForeignVariable& variable = symbol.declared ? *symbol.declared : undeclared;
        if (symbol.isLost) {
            machine.lose({}, variable.offset,
                         variable.hasParts ? phrase("of the object {}, only the parts that code names are "
                                                    "variables; keep the rest in the game",
                                                    quote(variable.name))
                                           : phrase("{} is left out, as a variable holds only a bool, a "
                                                    "number or a string; keep it in the game",
                                                    quote(variable.name)),
                         variable.written);
            continue;
        }
        const bool isConstant = symbol.isList || variable.isConstant;
        chart.editDeclared(isConstant ? DeclarationKind::Constant : DeclarationKind::Variable)
            .push_back({.name = symbol.spelling,
                        .type = symbol.type.settled(),
                        .value = variable.value,
                        .min = variable.min,
                        .max = variable.max,
                        .note = noteOfRenaming(variable.name, symbol.spelling),
                        .enumName = variable.enumName,
                        .input = variable.input});
    }
}

enum class GameCall : std::uint8_t { Query, Command, Task };

void declareFunctions(Chart& chart, const OrderedMap<FunctionSymbol>& functions, GameCall kind) {
    // A delay of 0 would have the simulator go round for ever before anyone could stub it.
    constexpr int simulatedDelay = 1000;
    for (const auto* entry : functions.inOrder()) {
        const FunctionSymbol& function = entry->second;
        if (!function.isCalled || function.isDeclared) {
            continue;
        }
        Declaration declaration{function.spelling};
        declaration.isTask = kind == GameCall::Task;
        declaration.type = kind == GameCall::Query ? std::optional(function.result.settled()) : std::nullopt;
        if (function.isDelay) {
            declaration.value = simulatedDelay;
        }
        std::vector<std::string> names;
        for (const auto* param : function.params.inOrder()) {
            const auto suggested = function.suggestedNames.find(param->first);
            names.push_back(suggested == function.suggestedNames.end() ? param->first : suggested->second);
        }
        for (const std::string& name : distinctParamNames(std::move(names))) {
            const Type type = function.params.inOrder()[declaration.params.size()]->second.settled();
            declaration.params.push_back({.name = name, .type = type});
        }
        declaration.note =
            entry->first.starts_with('?') ? function.note : noteOfRenaming(entry->first, function.spelling);
        chart.editDeclared(DeclarationKind::Host).push_back(std::move(declaration));
    }
}

/// Those that the chart has already gain only the params that are new to it.
void declareEvents(Chart& chart, Symbols& symbols, const EventParams& events) {
    std::vector<Declaration>& declared = chart.editDeclared(DeclarationKind::Event);
    std::unordered_map<std::string, std::size_t> places;
    for (std::size_t place = 0; place < declared.size(); ++place) {
        places.try_emplace(declared[place].name, place);
    }
    for (const auto* event : events.inOrder()) {
        const auto [place, isNew] = places.try_emplace(event->first, declared.size());
        if (isNew) {
            declared.push_back({event->first});
        }
        for (const auto* param : event->second.inOrder()) {
            const GuessedType& guess = symbols.params[param->first];
            if (isNew || !guess.isDeclared) {
                // With a value, as no other tool insists on a param being sent.
                declared[place->second].params.push_back({.name = param->first,
                                                          .type = guess.settled(),
                                                          .value = toJson(Value::zero(guess.settled()))});
            }
        }
    }
}

} // namespace

void ParamReaders::note(const std::vector<std::string>& params, const std::vector<std::string>& patterns) {
    const bool mayBeAny = patterns.empty() || patterns.size() > bounds::nesting;
    for (const std::string& param : params) {
        for (const std::string& pattern : mayBeAny ? std::vector<std::string>{"*"} : patterns) {
            m_read[isBuiltInEvent(pattern) ? "*" : pattern][param] = true;
        }
    }
}

void ParamReaders::declareIn(EventParams& events) {
    if (m_read.inOrder().empty()) {
        return;
    }
    if (events.inOrder().empty()) {
        // A param can only be declared on an event.
        events["event"];
    }
    std::unordered_set<std::string> served;
    std::size_t declared = 0;
    for (auto* event : events.inOrder()) {
        for (const std::string& pattern : patternsCovering(event->first)) {
            const OrderedMap<bool>* read = m_read.find(pattern);
            // Many params on each of many events would outgrow any file, so past that one event has them.
            if (!read || (!served.insert(pattern).second && declared > bounds::transitions)) {
                continue;
            }
            for (const auto* param : read->inOrder()) {
                event->second[param->first] = true;
                ++declared;
            }
        }
    }
}

void declareSymbols(Chart& chart, ForeignMachine& machine, Symbols& symbols, const EventParams& events) {
    declareVariables(chart, machine, symbols);
    declareFunctions(chart, symbols.queries, GameCall::Query);
    declareFunctions(chart, symbols.commands, GameCall::Command);
    declareFunctions(chart, symbols.tasks, GameCall::Task);
    declareEvents(chart, symbols, events);
}

} // namespace statewick::importing
