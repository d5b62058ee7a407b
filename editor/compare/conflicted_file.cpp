#include "editor/compare/conflicted_file.h"

#include "core/base/text.h"
#include "core/compare/conflict_markers.h"
#include "core/files/fingerprint.h"
#include "core/files/read_file.h"
#include "core/layout/auto_layout.h"
#include "editor/compare/git_history.h"
#include "editor/compare/merge_dialog.h"
#include "editor/widgets/long_work.h"

#include <unordered_set>

namespace statewick {
namespace {

/// Git's own merge goes by lines, and may have joined some wrongly outside its markers. So while git still
/// has the three versions, and the file has nothing that is not theirs, those are merged afresh.
ConflictedText versionsToMerge(const std::string& text, ConflictedText marked, const std::string& path) {
    const std::array stages{textInGit(path, ":1"), textInGit(path, ":2"), textInGit(path, ":3")};
    if (!stages[1] || !stages[2]) {
        return marked;
    }
    std::unordered_set<std::string> known{""};
    for (const std::optional<std::string>& stage : stages) {
        std::ranges::copy(split(stage.value_or(""), '\n'), std::inserter(known, known.end()));
    }
    const auto isGits = [&known](const std::string& line) {
        return known.contains(line) || line.starts_with("<<<<<<<") || line.starts_with("|||||||") ||
               line.starts_with("=======") || line.starts_with(">>>>>>>");
    };
    if (std::ranges::all_of(split(text, '\n'), isGits)) {
        return {stages[0].value_or(""), *stages[1], *stages[2]};
    }
    marked.base = marked.base ? marked.base : stages[0];
    return marked;
}

struct OpenedConflict {
    std::shared_ptr<const ChartMerge> merge;
    KnownVersion version;
};

Result<OpenedConflict> readConflict(const std::string& path) {
    const Result<std::string> text = readTextFile(path);
    const std::optional<ConflictedText> marked = text ? splitAtConflictMarkers(*text) : std::nullopt;
    if (!marked) {
        return text ? Error{MergeDialog::tr("this file has no conflicts any more; open it again")
                                .toStdString()}
                          .in(path)
                    : text.error();
    }
    const ConflictedText versions = versionsToMerge(*text, *marked, path);
    const Result<ChartFile> ours = readChart(versions.ours, path);
    const Result<ChartFile> theirs = readChart(versions.theirs, path);
    if (!ours || !theirs) {
        return (ours ? theirs : ours).error();
    }
    const Result<ChartFile> base = !versions.base                    ? Error()
                                   : trimmed(*versions.base).empty() ? Result<ChartFile>(ChartFile())
                                                                     : readChart(*versions.base, path);
    const bool hasComments = ours->knownVersion().hasComments || theirs->knownVersion().hasComments;
    return OpenedConflict{std::make_shared<const ChartMerge>(base ? std::optional(base->chart) : std::nullopt,
                                                             ours->chart, theirs->chart, path),
                          {fingerprintOf(*text), hasComments}};
}

} // namespace

bool hasConflictMarkers(const std::string& path) {
    const Result<std::string> text = readTextFile(path);
    return text && text->find("\"statewick\"") != std::string::npos && splitAtConflictMarkers(*text);
}

std::optional<Result<ResolvedChart>> resolveConflicts(QWidget& window, const std::string& path) {
    const std::optional<Result<OpenedConflict>> opened = resultOfWork(
        window, MergeDialog::tr("Merging…"), [path](WorkProgress&) { return readConflict(path); });
    if (!opened || !*opened) {
        return opened ? std::optional<Result<ResolvedChart>>(opened->error()) : std::nullopt;
    }
    const ChartMerge& merge = *(*opened)->merge;
    Chart chart = merge.conflicts().empty() ? *merge.result() : Chart();
    if (!merge.conflicts().empty()) {
        MergeDialog dialog(window, merge, path);
        if (dialog.exec() != QDialog::Accepted) {
            return std::nullopt;
        }
        chart = dialog.merged();
    }
    std::optional<Chart> placed =
        resultOfWork(window, MergeDialog::tr("Merging…"),
                     [chart](WorkProgress& progress) { return withMissingPlaced(chart, &progress); });
    if (!placed) {
        return std::nullopt;
    }
    return ResolvedChart{{std::move(*placed), path}, (*opened)->version};
}

} // namespace statewick
