#include "core/search/play.h"

#include "core/runtime/game/game_machine.h"

#include <algorithm>

namespace statewick {
namespace {

template <class AnyMachine>
void makeCall(AnyMachine& machine, const Program& program, const PlayStep& step) {
    if (step.kind == PlayStep::Kind::Start) {
        machine.start();
    } else if (step.kind == PlayStep::Kind::Step) {
        machine.step();
    } else if (step.kind == PlayStep::Kind::Wait) {
        machine.advance(step.milliseconds);
    } else if (step.kind == PlayStep::Kind::Set) {
        machine.set(program.definition().variables[step.variable].name, step.params.front());
    } else if (step.kind == PlayStep::Kind::Send) {
        machine.send(step.event, namedParamsOf(program, step), step.sender);
    }
}

} // namespace

std::vector<NamedValue> namedParamsOf(const Program& program, const PlayStep& step) {
    std::vector<NamedValue> named;
    if (const int event = program.findEvent(step.event); event >= 0) {
        const std::vector<Definition::Field>& params = program.definition().events[event].params;
        for (std::size_t index = 0; index < params.size() && index < step.params.size(); ++index) {
            named.push_back({params[index].name, step.params[index]});
        }
    }
    return named;
}

int countOlderTasks(const Machine& machine, StateIndex state) {
    const Definition& definition = machine.program().definition();
    const std::vector<Ongoing::Task>& tasks = machine.ongoing().tasks;
    return static_cast<int>(
        std::count_if(tasks.begin(), std::ranges::find(tasks, state, &Ongoing::Task::state),
                      [&](const Ongoing::Task& task) {
                          return definition.taskOf(task.state) == definition.taskOf(state);
                      }));
}

void performReaction(Machine& machine, Reaction& reaction) {
    if (reaction.kind == Reaction::Kind::Send) {
        performStep(machine, {.kind = PlayStep::Kind::Send,
                              .event = reaction.event,
                              .params = reaction.params,
                              .sender = reaction.sender});
    } else if (reaction.kind != Reaction::Kind::Answer) {
        const Ongoing::Task started = machine.ongoing().tasks.back();
        reaction.olderTasks = countOlderTasks(machine, started.state);
        machine.finishTask(started.id, reaction.kind == Reaction::Kind::Finish);
    }
}

void performStep(Machine& machine, const PlayStep& step) {
    const std::vector<Ongoing::Task>& tasks = machine.ongoing().tasks;
    if (!step.endsTask()) {
        makeCall(machine, machine.program(), step);
    } else if (const auto task = std::ranges::find(tasks, step.state, &Ongoing::Task::state);
               task != tasks.end()) {
        machine.finishTask(task->id, step.kind == PlayStep::Kind::Finish);
    }
}

void performStep(GameMachine& machine, const PlayStep& step) {
    makeCall(machine, machine.machine().program(), step);
}

} // namespace statewick
