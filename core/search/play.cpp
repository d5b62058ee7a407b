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
        machine.send(step.event, namedParamsOf(program, step));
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
