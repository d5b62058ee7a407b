#include "editor/gestures/picking.h"

#include "editor/widgets/qt_strings.h"

namespace statewick {

void pickOnCanvas(Workbench& bench, const QString& prompt, std::vector<QuickPick::Entry> entries) {
    if (entries.empty()) {
        emit bench.document.refused(
            Workbench::tr("There is nothing to choose from; add another state first."));
        return;
    }
    const auto offeredFor = std::make_shared<Chart>(bench.document.chart());
    for (QuickPick::Entry& entry : entries) {
        entry.pick = [&bench, offeredFor, pick = std::move(entry.pick)] {
            if (bench.document.chart() == *offeredFor) {
                bench.view.setFocus();
                pick();
            }
        };
    }
    const QSize size(420, 220);
    const QPoint corner((bench.view.viewport()->width() - size.width()) / 2, 12);
    showQuickPick(bench.view, bench.view.viewport()->mapToGlobal(corner), {prompt, std::move(entries), size});
}

std::vector<QuickPick::Entry> stateEntries(const Workbench& bench,
                                           const std::function<bool(StateIndex)>& isOffered,
                                           const std::function<void(const Id&)>& pick) {
    const StateTree& tree = bench.index().tree();
    const auto shared = std::make_shared<std::function<void(const Id&)>>(pick);
    std::vector<QuickPick::Entry> entries;
    for (StateIndex state = rootState + 1; state < tree.size(); ++state) {
        if (isOffered(state)) {
            entries.push_back({toQString(tree.name(state)), toQString(tree.path(tree.parent(state))),
                               [shared, id = bench.index().state(state).id] { (*shared)(id); }});
        }
    }
    return entries;
}

} // namespace statewick
