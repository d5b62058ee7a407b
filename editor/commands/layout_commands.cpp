#include "core/layout/auto_layout.h"
#include "core/layout/partial_layout.h"
#include "editor/commands/command_topics.h"
#include "editor/commands/folding.h"
#include "editor/gestures/selection.h"
#include "editor/painting/label_choice.h"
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

void addLayoutCommands(CommandList& list) {
    list.enterMenu(Command::Menu::Arrange);
    list.add<Workbench>("layout", LayoutText::tr("Auto &Layout"), {LayoutText::tr("Ctrl+L")}, layOutPage,
                        [](const Workbench& bench) { return bench.live.includedFile().empty(); });
    list.add<Workbench>(
        "layout-selection", LayoutText::tr("Lay Out the &Selection"), {LayoutText::tr("Ctrl+Shift+L")},
        [](Workbench& bench) { layOut(bench, bench.selectedIds()); }, hasStatesToLayOut);
    list.enterMenu(Command::Menu::View);
    list.add<Workbench>("collapse", LayoutText::tr("&Collapse or Expand"), {LayoutText::tr("Ctrl+.")},
                        toggleSelectedFolds, canFold);
    list.add<Workbench>("hide-code", LayoutText::tr("&Hide or Show Code"), {LayoutText::tr("Ctrl+,")},
                        toggleSelectedCode, canHideCode);
    list.add<Workbench>("short-labels", LayoutText::tr("&Short Labels"), {LayoutText::tr("Ctrl+B")},
                        [](Workbench& /*bench*/) { LabelChoice::shared().toggle(); })
        .isChecked = [] { return LabelChoice::shared().detail() == LabelDetail::Events; };
    list.add<Workbench>("open-page", LayoutText::tr("Open as a &Page"), {LayoutText::tr("Ctrl+Return")},
                        openSelectedPage, canOpenSelectedPage);
    list.add<Workbench>("leave-page", LayoutText::tr("&Up One Page"), {LayoutText::tr("Alt+Home")},
                        openParentPage, [](const Workbench& bench) { return !bench.live.page().empty(); });
    list.add<Workbench>("minimap", LayoutText::tr("Show or Hide the &Minimap"), {LayoutText::tr("Ctrl+M")},
                        &Workbench::minimapToggled);
}

} // namespace statewick
