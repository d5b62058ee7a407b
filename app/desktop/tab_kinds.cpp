#include "app/desktop/tab_kinds.h"

#include "app/desktop/open_balance.h"
#include "app/desktop/open_chart.h"
#include "app/desktop/open_world.h"
#include "core/chart/edits/state_edits.h"
#include "core/world/world_edits.h"
#include "editor/compare/conflicted_file.h"

namespace statewick {

Result<std::unique_ptr<OpenFile>> readIntoATab(QWidget& window, const std::string& path) {
    using Tab = Result<std::unique_ptr<OpenFile>>;
    if (isWorldFile(path)) {
        Result<WorldFile> world = readWorldFile(path);
        return world ? Tab(std::make_unique<OpenWorld>(std::move(*world))) : world.error();
    }
    if (isBalanceFile(path)) {
        Result<BalanceFile> balance = readBalanceFile(path);
        return balance ? Tab(std::make_unique<OpenBalance>(std::move(*balance))) : balance.error();
    }
    std::optional<Result<OpenedChart>> chart = openForEditing(window, path);
    if (!chart) {
        return Tab(nullptr);
    }
    if (*chart || !hasConflictMarkers(path)) {
        return *chart ? Tab(std::make_unique<OpenChart>(std::move(**chart))) : chart->error();
    }
    const std::optional<Result<ResolvedChart>> resolved = resolveConflicts(window, path);
    if (!resolved || !*resolved) {
        return resolved ? Tab(resolved->error()) : Tab(nullptr);
    }
    auto merged = std::make_unique<OpenChart>(OpenedChart{(*resolved)->file});
    merged->document().knownVersion() = (*resolved)->conflicted;
    merged->document().undoStack().resetClean();
    return Tab(std::move(merged));
}

std::unique_ptr<OpenFile> tabToRestoreInto(QWidget& window, const AbandonedWork& work) {
    const std::string& path = work.originalPath;
    if (std::holds_alternative<WorldFile>(work.content)) {
        const Result<WorldFile> saved = readWorldFile(path);
        return std::make_unique<OpenWorld>(saved ? *saved : *withWorldPath(emptyWorld(), path));
    }
    if (std::holds_alternative<BalanceFile>(work.content)) {
        const Result<BalanceFile> saved = readBalanceFile(path);
        return std::make_unique<OpenBalance>(saved ? *saved : *withBalancePath(newBalance({}), path));
    }
    const std::optional<Result<DraftedFile>> saved = readForEditing(window, path);
    return std::make_unique<OpenChart>(
        OpenedChart{saved && *saved ? **saved : ChartFile{newChart({}), path}});
}

} // namespace statewick
