#include "core/layout/auto_layout.h"
#include "core/layout/partial_layout.h"
#include "editor/commands/command.h"
#include "editor/commands/folding_commands.h"
#include "editor/gestures/selection.h"
#include "editor/widgets/long_work.h"

#include <QCoreApplication>

namespace statewick {
namespace {

struct LayoutText {
    Q_DECLARE_TR_FUNCTIONS(LayoutCommands)
};

/// With no ids, of the whole chart.
bool layOut(Workbench& bench, const std::unordered_set<Id>& ids) {
    const Chart before = bench.document.chart();
    const std::optional<Chart> after = resultOfWork(
        bench.view, LayoutText::tr("Laying out the chart…"), [before, ids](WorkProgress& progress) {
            return ids.empty() ? withFreshLayout(before, &progress)
                               : withFreshLayoutOf(before, ids, &progress);
        });
    // The file may have been reloaded in the meantime.
    if (!after || bench.document.chart() != before) {
        return false;
    }
    return bench.document.tryApply(LayoutText::tr("Auto layout"), *after);
}

void layOutPage(Workbench& bench) {
    const Id& page = bench.live.page();
    if (layOut(bench, page.empty() ? std::unordered_set<Id>() : std::unordered_set{page})) {
        emit bench.fitWanted();
    }
}

bool hasStatesToLayOut(const Workbench& bench) {
    return bench.canEdit() && (selectedOf(bench, Element::Kind::State).size() > 1 || canFold(bench));
}

} // namespace

std::vector<Command> layoutCommands() {
    using Menu = Command::Menu;
    const auto always = [](const Workbench&) { return true; };
    const auto isOnAPage = [](const Workbench& bench) { return !bench.live.page().empty(); };
    return {{.id = "layout",
             .menu = Menu::Arrange,
             .text = LayoutText::tr("Auto &Layout"),
             .keys = {LayoutText::tr("Ctrl+L")},
             .isEnabled = [](const Workbench& bench) { return bench.live.includedFile().empty(); },
             .run = layOutPage,
             .startsSection = true},
            {"layout-selection",
             Menu::Arrange,
             LayoutText::tr("Lay Out the &Selection"),
             {LayoutText::tr("Ctrl+Shift+L")},
             hasStatesToLayOut,
             [](Workbench& bench) { layOut(bench, bench.selectedIds()); }},
            {.id = "collapse",
             .menu = Menu::View,
             .text = LayoutText::tr("&Collapse or Expand"),
             .keys = {LayoutText::tr("Ctrl+.")},
             .isEnabled = canFold,
             .run = toggleSelectedFolds,
             .startsSection = true},
            {"open-page",
             Menu::View,
             LayoutText::tr("Open as a &Page"),
             {LayoutText::tr("Ctrl+Return")},
             canOpenSelectedPage,
             openSelectedPage},
            {"leave-page",
             Menu::View,
             LayoutText::tr("&Up One Page"),
             {LayoutText::tr("Alt+Home")},
             isOnAPage,
             openParentPage},
            {"minimap",
             Menu::View,
             LayoutText::tr("Show or Hide the &Minimap"),
             {LayoutText::tr("Ctrl+M")},
             always,
             [](Workbench& bench) { emit bench.minimapToggled(); }}};
}

} // namespace statewick
