#include "core/chart/chart_writer.h"
#include "core/compare/chart_merge.h"
#include "core/compare/conflict_markers.h"
#include "core/compare/differences.h"
#include "core/project/project_file.h"
#include "tests/fuzz/readers.h"

namespace statewick::fuzz {
namespace {

bool staysInItsFolder(const Chart& chart) {
    return std::ranges::none_of(chart.uses, leavesItsFolder) && !includesFromElsewhere(chart.root);
}

void useMerge(const std::optional<Chart>& base, const Chart& ours, const Chart& theirs) {
    listDifferences(ours, theirs);
    const ChartMerge merge(base, ours, theirs, samplePath("input.fsm.json"));
    for (const Side side : {Side::Ours, Side::Theirs}) {
        if (const Result<Chart> merged = merge.result(std::vector(merge.conflicts().size(), side))) {
            required(readChart(writeChart(*merged)), "a merged chart opens");
        }
    }
    if (const Result<std::string> text = base ? merge.text() : Error()) {
        require(splitAtConflictMarkers(*text).has_value() != merge.conflicts().empty(),
                "a file has markers just if it has conflicts");
    }
}

} // namespace

void readAsProject(const std::string& text) {
    if (const Result<ProjectSettings> settings = readProjectSettings(text, samplePath(projectFileName))) {
        for (const ExportTarget& target : settings->exports) {
            requestFor(*settings, target, samplePath("door.fsm.json"));
        }
    }
}

/// A text without markers is one side, and two frozen samples are the others.
void readAsMerge(const std::string& text) {
    static const Chart base =
        required(readChartFile(samplePath("format-1.saved.fsm.json")), "it opens").chart;
    static const Chart other =
        required(readChartFile(samplePath("format-1.drawn.fsm.json")), "it opens").chart;
    const std::optional<ConflictedText> sides = splitAtConflictMarkers(text);
    const Result<ChartFile> ours = readChart(sides ? sides->ours : text);
    const Result<ChartFile> theirs = sides ? readChart(sides->theirs) : ChartFile{other};
    const Result<ChartFile> before = sides ? readChart(sides->base.value_or("")) : ChartFile{base};
    if (ours && theirs && staysInItsFolder(ours->chart) && staysInItsFolder(theirs->chart) &&
        (!before || staysInItsFolder(before->chart))) {
        useMerge(before ? std::optional(before->chart) : std::nullopt, ours->chart, theirs->chart);
    }
}

} // namespace statewick::fuzz
