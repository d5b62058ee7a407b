#include "editor/verifier/planning_commands.h"

#include "editor/gestures/workbench.h"
#include "editor/verifier/live_planner.h"

namespace statewick {
namespace {

/// Null for a chart that is only being watched, such as that of an agent in a world.
LivePlanner* plannerOf(const Workbench& bench) {
    return bench.document.findChild<LivePlanner*>(QString(), Qt::FindDirectChildrenOnly);
}

} // namespace

std::vector<Command> planningCommands() {
    const auto isEnabled = [](const Workbench& bench) {
        const std::vector<Element>& selection = bench.document.selection();
        const LivePlanner* planner = plannerOf(bench);
        return planner &&
               (selection.empty() || (selection.size() == 1 && planner->isGoal(selection.front())));
    };
    const auto run = [](Workbench& bench) {
        const std::vector<Element>& selection = bench.document.selection();
        const Element asked = selection.empty() ? Element() : selection.front();
        plannerOf(bench)->ask(asked);
    };
    return {{"plan",
             Command::Menu::Edit,
             Workbench::tr("&How Do I Get Here?"),
             {Workbench::tr("Ctrl+Shift+H")},
             isEnabled,
             run}};
}

} // namespace statewick
