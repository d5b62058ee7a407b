#include "editor/commands/drawing_topics.h"
#include "editor/commands/selection_moves.h"
#include "editor/theme/icons.h"

#include <algorithm>

namespace statewick {

void CommandList::startSection() {
    m_submenu.clear();
    m_startsSection = true;
}

Command& CommandList::add(const char* id, const QString& text, const Condition& applies,
                          std::function<void(Workbench&)> run, const char* iconName) {
    const auto isEnabled = [applies](const Workbench& bench) { return bench.canEdit() && applies(bench); };
    m_commands.push_back(
        {id, m_menu, text, {}, isEnabled, std::move(run), m_submenu, std::exchange(m_startsSection, false)});
    if (iconName) {
        m_commands.back().makeIcon = [iconName] { return icon(iconName); };
    }
    return m_commands.back();
}

std::vector<Command> selectingCommands() {
    const auto hasStates = [](const Workbench& bench) { return bench.index().tree().size() > 1; };
    const auto hasSelection = [](const Workbench& bench) { return !bench.document.selection().empty(); };
    constexpr Command::Menu menu = Command::Menu::Edit;
    return {{"extend-selection",
             menu,
             Workbench::tr("Add to Selection…"),
             {},
             hasStates,
             pickIntoSelection,
             {},
             true},
            {"select-parent", menu, Workbench::tr("Select Parent"), {}, hasSelection, selectParent},
            {"select-inside", menu, Workbench::tr("Select Inside"), {}, hasStates, selectInside}};
}

std::vector<Command> drawingCommands() {
    std::vector<Command> all;
    for (const auto topic :
         {selectingCommands, stateCommands, transitionCommands, reuseCommands, arrangingCommands}) {
        std::ranges::move(topic(), std::back_inserter(all));
    }
    return all;
}

} // namespace statewick
