#include "core/import/model/own_export.h"

#include "core/base/phrase.h"
#include "core/import/code/code_reader.h"
#include "core/import/model/own_enums.h"

#include <algorithm>

namespace statewick::importing {
namespace {

using Scaffold = ForeignState::Scaffold;

/// Where the format has data of its own, that has the last word on the value.
void declareOwnVariables(ForeignMachine& machine, const Chart& declared) {
    std::unordered_map<std::string, std::size_t> places;
    for (std::size_t place = 0; place < machine.variables.size(); ++place) {
        places.try_emplace(machine.variables[place].name, place);
    }
    for (const DeclarationKind kind : {DeclarationKind::Variable, DeclarationKind::Constant}) {
        for (const Declaration& each : declared.declared(kind)) {
            const auto [place, isNew] = places.try_emplace(each.name, machine.variables.size());
            if (isNew) {
                machine.variables.push_back({each.name, machine.states[topState].offset});
            }
            ForeignVariable& variable = machine.variables[place->second];
            if (!variable.value || variable.value->isNull() || variable.value->isObject()) {
                variable.value = each.value;
            }
            variable.type = each.type ? each.type : impliedType(variable.value.value_or(Json()));
            variable.min = each.min;
            variable.max = each.max;
            variable.input = each.input;
            variable.enumName = each.enumName;
            variable.isConstant = kind == DeclarationKind::Constant;
        }
    }
}

/// Arguments that were given by position get the names of the params, and those left out their values.
void nameArguments(ForeignCode& call, const Declaration& function) {
    std::vector<ForeignCode>& arguments = call.children;
    for (std::size_t place = 0; place < function.params.size(); ++place) {
        const Declaration& param = function.params[place];
        if (place < arguments.size() && arguments[place].name == nameOfArgumentAt(place)) {
            arguments[place].name = param.name;
        } else if (const std::optional<Value> value = scalarOf(param.value.value_or(Json()));
                   value && place == arguments.size()) {
            arguments.push_back(
                ForeignCode::holding(CodeShape::Argument, param.name, ForeignCode::of(*value)));
        }
    }
}

void dissolveWrapper(ForeignMachine& machine, StateNumber number) {
    const ForeignState& wrapper = machine.states[number];
    ForeignState& top = machine.states[topState];
    top.kind = wrapper.kind;
    top.entry.append(wrapper.entry);
    if (top.initial.empty() || top.initial == std::vector{number}) {
        top.initial = wrapper.initial;
    }
    for (ForeignState& state : machine.states) {
        state.parent = state.parent == number ? topState : state.parent;
    }
}

void bypassForks(ForeignMachine& machine) {
    std::unordered_map<StateNumber, std::vector<StateNumber>> ways;
    for (ForeignTransition& way : machine.transitions) {
        if (!way.from.empty() && machine.states[way.from[0]].scaffold == Scaffold::Fork) {
            ways[way.from[0]] = way.to;
            way.from.clear();
        }
    }
    for (ForeignTransition& transition : machine.transitions) {
        if (const auto way = transition.to.size() == 1 ? ways.find(transition.to[0]) : ways.end();
            way != ways.end()) {
            transition.to = way->second;
        }
    }
}

/// One that was edited may have come to mean something, and is then a state like any other.
void keepScaffoldsInUse(ForeignMachine& machine) {
    const std::vector<std::vector<StateNumber>> children = machine.children();
    for (const ForeignTransition& transition : machine.transitions) {
        for (const std::vector<StateNumber>* states : {&transition.to, &transition.doneOf}) {
            for (const StateNumber state : *states) {
                Scaffold& scaffold = machine.states[state].scaffold;
                const bool leadsToFork =
                    scaffold == Scaffold::Fork && states == &transition.to && states->size() == 1;
                scaffold = leadsToFork ? scaffold : Scaffold::None;
            }
        }
    }
    for (StateNumber number = topState + 1; number < machine.stateCount(); ++number) {
        ForeignState& state = machine.states[number];
        const auto isSibling = [&](StateNumber other) {
            return other != number && machine.states[other].kind != StateKind::Final &&
                   machine.states[other].scaffold != Scaffold::Fork;
        };
        const bool isWrapper =
            state.scaffold == Scaffold::Wrapper && !children[number].empty() &&
            (state.kind == StateKind::Ordinary || state.kind == StateKind::Parallel) &&
            (state.parent == topState || machine.states[state.parent].scaffold == Scaffold::Wrapper) &&
            std::ranges::none_of(children[state.parent], isSibling);
        const bool isFork = state.scaffold == Scaffold::Fork && children[number].empty();
        if (!(isWrapper || isFork) || (state.entry && !isWrapper) || state.exit || state.tick || state.task) {
            state.scaffold = Scaffold::None;
        }
    }
}

} // namespace

void readOwnDeclarations(ForeignMachine& machine, const Json& keys, std::size_t offset) {
    Result<OwnDeclarations> own = OwnDeclarations::read(keys);
    if (!own) {
        return loseOwnDeclarations(machine, own.error(), offset);
    }
    machine.name = own->chart().name;
    machine.pacing = own->chart().pacing;
    machine.own = std::move(*own);
}

void loseOwnDeclarations(ForeignMachine& machine, const Error& damage, std::size_t offset) {
    machine.lose({}, offset,
                 phrase("what Statewick noted here is damaged, and is left out: {}", damage.message));
}

void applyStateFacts(ForeignMachine& machine, StateNumber number, const Json& facts) {
    ForeignState& state = machine.states[number];
    for (const auto& [key, value, offset] : facts.members()) {
        if (key == "initial" || key == "default") {
            state.initial.clear();
            for (const Json& each : value.items()) {
                state.initial.push_back(machine.stateWithKey(each.text()));
            }
            std::erase(state.initial, noSuchState);
        } else if (number == topState) {
            continue;
        } else if (key == "name" && !value.text().empty()) {
            state.name = value.text();
        } else if (key == "kind") {
            state.kind = fromWord<StateKind>(value.text()).value_or(state.kind);
        } else if (key == "outcome") {
            state.outcome = fromWord<Outcome>(value.text());
        } else if (key == "data") {
            state.data = value;
        } else if (key == "isChart" && value.isTrue()) {
            state.scaffold = Scaffold::Wrapper;
        }
    }
}

void finishOwnExport(ForeignMachine& machine) {
    if (!machine.own) {
        return;
    }
    const OwnDeclarations& own = *machine.own;
    declareOwnVariables(machine, own.chart());
    machine.forEachPartOfCode([&](ForeignCode& part) {
        if (const Declaration* function =
                part.kind == CodeShape::Call ? own.find(DeclarationKind::Host, part.name) : nullptr) {
            nameArguments(part, *function);
        }
    });
    restoreEnums(machine, own);
    keepScaffoldsInUse(machine);
    for (StateNumber number = topState + 1; number < machine.stateCount(); ++number) {
        if (machine.states[number].scaffold == Scaffold::Wrapper) {
            dissolveWrapper(machine, number);
        }
    }
    bypassForks(machine);
    machine.eraseScaffolds();
}

} // namespace statewick::importing
