#include "core/layout/auto_layout.h"
#include "editor/commands/command.h"
#include "editor/gestures/workbench.h"

namespace statewick {

std::vector<Command> layoutCommands() {
    const auto layOutAll = [](Workbench& bench) {
        bench.document.apply(Workbench::tr("Auto layout"), withFreshLayout(bench.document.chart()));
        emit bench.fitWanted();
    };
    return {{"layout",
             Command::Menu::Arrange,
             Workbench::tr("Auto &Layout"),
             {Workbench::tr("Ctrl+L")},
             [](const Workbench&) { return true; },
             layOutAll}};
}

} // namespace statewick
