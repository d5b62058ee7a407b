#include "core/runtime/game/reload.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/runtime/game/census.h"
#include "core/runtime/game/former_names.h"

#include <algorithm>
#include <set>

namespace statewick {
namespace {

Error otherChartError(const Definition& before, const Definition& after) {
    return {phrase("this is an export of another chart, {} with the id {}, and not of {} with the id {}; "
                   "load it as a new chart",
                   quote(after.name), quote(after.id), quote(before.name), quote(before.id))};
}

} // namespace

Result<Machine::Losses> reloadProgram(std::shared_ptr<const Program>& program, std::string_view exportBytes) {
    const Result<std::shared_ptr<const Program>> newer = loadProgram(exportBytes);
    if (!newer) {
        return newer.error();
    }
    const Definition& before = program->definition();
    const Definition& after = (*newer)->definition();
    if (after.id != before.id) {
        return otherChartError(before, after);
    }
    const Result<std::shared_ptr<const Program>> same =
        program->variantName().empty() ? *newer : (*newer)->variant(program->variantName());
    if (!same) {
        return same.error();
    }
    // Not by the program, since the link may have moved some of them on to one that the game does not hold.
    const std::vector<GameMachine*> machines = ChartReload::machinesOf(before.id, before.name);
    former_names::inherit(**newer, *program);
    // The game may make a machine from a callback.
    const std::shared_ptr<const Program> older = std::exchange(program, *same);
    Result<Machine::Losses> losses = ChartReload::move(machines, *newer);
    if (!losses) {
        program = older;
    }
    return losses;
}

std::vector<GameMachine*> ChartReload::machinesOf(std::string_view id, std::string_view name) {
    std::vector<GameMachine*> machines = MachineCensus::get().machines();
    std::erase_if(machines, [&](const GameMachine* machine) {
        return machine->definition().id != id || machine->definition().name != name;
    });
    return machines;
}

Result<ChartReload::Plan> ChartReload::planFor(const GameMachine& machine,
                                               const std::shared_ptr<const Program>& newer) {
    if (const Definition& after = newer->definition(); after.id != machine.definition().id) {
        return otherChartError(machine.definition(), after);
    }
    if (machine.m_machine.isInCall()) {
        return Error{
            phrase("a chart cannot be reloaded from inside a callback; wait until the call returns")};
    }
    const std::string& variant = machine.m_machine.program().variantName();
    const Result<std::shared_ptr<const Program>> program = variant.empty() ? newer : newer->variant(variant);
    if (!program) {
        return program.error();
    }
    HostFunctions all = machine.m_extras.read().spareFunctions;
    all.addBound(machine.definition(), machine.m_functions);
    Result<std::vector<HostFunctions::Bound>> bound = all.bindTo(newer->definition());
    if (!bound) {
        return bound.error();
    }
    return Plan{*program, std::move(*bound), all.spareFor(*newer)};
}

/// A hook follows its states by their ids.
void ChartReload::moveHooks(GameMachine& machine, const Definition& newer, Machine::Losses& losses) {
    const Definition& older = machine.definition();
    const auto follow = [&](StateIndex& state) {
        if (state != noState) {
            state = machine.placeOfState(
                newer, state > noState ? older.states[state].id
                                       : machine.m_extras.read().goneStates[noState - 1 - state]);
        }
    };
    const auto move = [&](auto& hook) {
        const StateIndex state = hook.state;
        const StateIndex target = hook.target;
        follow(hook.state);
        follow(hook.target);
        if (state >= noState && target >= noState && (hook.state < noState || hook.target < noState)) {
            losses.push_back(phrase("a hook was dropped, since the state {} is gone",
                                    quote(older.tree.path(hook.state < noState ? state : target))));
        }
    };
    machine.m_leaveHooks.revise(move);
    machine.m_changeHooks.revise(move);
    machine.m_enterHooks.revise(move);
    machine.updateHostHooks();
}

Result<Machine::Losses> ChartReload::move(const std::vector<GameMachine*>& machines,
                                          const std::shared_ptr<const Program>& newer) {
    std::vector<Plan> plans;
    for (const GameMachine* machine : machines) {
        Result<Plan> plan = planFor(*machine, newer);
        if (!plan) {
            return plan.error();
        }
        plans.push_back(std::move(*plan));
    }
    // Every machine has its new version before any calls the game, which may turn to another of them.
    Machine::Losses losses;
    std::map<const GameMachine*, std::function<void()>> endings;
    std::set<const Program*> versions;
    for (std::size_t index = 0; index < machines.size(); ++index) {
        GameMachine& machine = *machines[index];
        if (const Program& older = machine.m_machine.program().base(); versions.insert(&older).second) {
            former_names::inherit(*newer, older);
        }
        Machine::Losses ofHooks;
        moveHooks(machine, newer->definition(), ofHooks);
        endings[&machine] = machine.m_machine.beginReload(plans[index].program, losses);
        std::ranges::move(ofHooks, std::back_inserter(losses));
        machine.m_functions = std::move(plans[index].functions);
        machine.m_firstFunction = machine.m_functions.data();
        if (machine.m_extras.get() || !plans[index].spare.empty()) {
            machine.m_extras.edit().spareFunctions = std::move(plans[index].spare);
        }
        if (machine.m_recorder) {
            machine.m_recorder->restart();
        }
    }
    MachineCensus::get().visitSurvivors(machines, [&endings](GameMachine& machine) {
        endings[&machine]();
        machine.m_hasChanged = true;
        machine.notifySubscribers();
    });
    std::set<std::string> told;
    std::erase_if(losses, [&told](const std::string& loss) { return !told.insert(loss).second; });
    return losses;
}

} // namespace statewick
