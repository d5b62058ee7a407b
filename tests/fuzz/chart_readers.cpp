#include "core/assist/colouring.h"
#include "core/assist/completion.h"
#include "core/assist/review.h"
#include "core/chart/chart_writer.h"
#include "core/chart/label.h"
#include "core/check/check.h"
#include "core/check/quick_fixes.h"
#include "core/compile/compile.h"
#include "core/drawing/drawing.h"
#include "core/expr/mentions.h"
#include "core/runtime/definition/engine_json.h"
#include "tests/fuzz/readers.h"

#include <algorithm>

namespace statewick::fuzz {
namespace {

void tryFixes(const Compilation& checked, const Chart& chart) {
    const ChartIndex index(chart);
    for (const QuickFix& fix : quickFixesFor(checked.problems.front(), checked, index)) {
        if (const Result<Chart> mended = fix.edit(index)) {
            required(readChart(writeChart(*mended)), "a mended chart opens");
        }
    }
}

void typeInto(const std::string& text, const CodeSite& site) {
    for (const StyledSpan& each : colourCode(text, site.role)) {
        require(each.span.begin <= each.span.end && each.span.end <= text.size(),
                "a colour lies in the text");
    }
    for (const Mistake& mistake : reviewCode(text, site)) {
        require(mistake.error.span.end <= text.size(), "a mistake lies in the text");
    }
    require(completeAt(text, text.size(), site).word.end <= text.size(), "a word lies in the text");
}

} // namespace

bool includesFromElsewhere(const Shared<State>& state) {
    return leavesItsFolder(state->includedChart) ||
           std::ranges::any_of(state->children, includesFromElsewhere);
}

void useChart(const ChartFile& file) {
    const std::string saved = writeChart(file.chart);
    require(writeChart(required(readChart(saved), "a saved chart opens").chart) == saved,
            "a saved chart saves as itself");
    if (std::ranges::any_of(file.chart.uses, leavesItsFolder) || includesFromElsewhere(file.chart.root)) {
        return;
    }
    const Compilation checked = checkChart(file);
    if (!checked.problems.empty()) {
        tryFixes(checked, file.chart);
    }
    if (!checked.has(Severity::Error) && !checked.isModule()) {
        Definition loaded = required(readEngineJson(writeEngineJson(checked.definition)), "the export loads");
        useMachine(Machine(std::make_shared<const Program>(std::move(loaded))));
    }
}

void readAsChart(const std::string& text) {
    if (const Result<ChartFile> file = readChart(text, samplePath("input.fsm.json"))) {
        useChart(*file);
    }
}

void readAsDrawing(const std::string& text) {
    if (const Result<ChartFile> file = readChart(text)) {
        drawChart(ChartIndex(file->chart));
    }
}

void readAsCode(const std::string& text) {
    static const ChartFile sample =
        required(readChartFile(samplePath("format-1.fsm.json")), "the sample opens");
    static const Definition names = compileNames(sample);
    for (const CodeRole role : {CodeRole::Label, CodeRole::Condition, CodeRole::Block}) {
        typeInto(text, {sample.chart, names, role, {"hit"}});
    }
    const Transition labelled = withLabel({}, text);
    labelText(labelled);
    for (const CodeKind kind : {CodeKind::Expression, CodeKind::Block}) {
        renameMentions(text, kind, [](const Mention& mention) { return mention.name + '2'; });
    }
    // Code that has no mistakes is compiled and run.
    for (const auto& [role, field] : {std::pair(CodeRole::Condition, &Transition::guard),
                                      std::pair(CodeRole::Block, &Transition::action)}) {
        if (reviewCode(text, {sample.chart, names, role, {"hit"}}).empty()) {
            Transition transition;
            transition.id = "fuzzed";
            transition.from = {"*"};
            transition.on = {"hit"};
            transition.first = true;
            transition.*field = text;
            ChartFile file{sample.chart, sample.path};
            file.chart.transitions = std::vector<Shared<Transition>>{transition};
            useChart(file);
        }
    }
}

} // namespace statewick::fuzz
