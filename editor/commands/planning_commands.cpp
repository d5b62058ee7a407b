#include "editor/commands/planning_commands.h"

#include "editor/commands/command_topics.h"
#include "editor/gestures/workbench.h"

namespace statewick {
namespace {

/// Null for a chart that is only being watched, such as that of an agent in a world.
AbstractPlanner* plannerOf(const Workbench& bench) {
    return bench.document.findChild<AbstractPlanner*>(QString(), Qt::FindDirectChildrenOnly);
}

} // namespace

void addPlanningCommands(CommandList& list) {
    const auto isEnabled = [](const Workbench& bench) {
        const std::vector<Element>& selection = bench.document.selection();
        const AbstractPlanner* planner = plannerOf(bench);
        return planner &&
               (selection.empty() || (selection.size() == 1 && planner->isGoal(selection.front())));
    };
    const auto run = [](Workbench& bench) {
        const std::vector<Element>& selection = bench.document.selection();
        const Element asked = selection.empty() ? Element() : selection.front();
        plannerOf(bench)->ask(asked);
    };
    list.add<Workbench>("plan", Workbench::tr("&How Do I Get Here?"), {Workbench::tr("Ctrl+Shift+H")}, run,
                        isEnabled);
}

} // namespace statewick
