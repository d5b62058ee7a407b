#include "core/files/read_file.h"
#include "editor/commands/command_topics.h"
#include "editor/commands/reuse.h"
#include "editor/gestures/picking.h"
#include "editor/gestures/selection.h"
#include "editor/theme/icons.h"
#include "editor/widgets/qt_strings.h"

namespace statewick {
namespace {

/// Null unless one state is all that is selected.
const State* soleState(const Workbench& bench) {
    const std::optional<Id> id = soleSelected(bench, Element::Kind::State);
    return id ? bench.document.index().findState(*id) : nullptr;
}

bool canExtractSelected(const Workbench& bench) {
    return soleState(bench) && !soleState(bench)->children.empty();
}

bool canIncludeInSelected(const Workbench& bench) {
    return soleState(bench) && mayIncludeAChart(*soleState(bench));
}

/// Of the selected state, or else of the page. Empty if neither has one.
std::string includedFileOf(const Workbench& bench) {
    if (const State* state = soleState(bench); state && !state->includedChart.empty()) {
        return pathBeside(bench.document.path(), state->includedChart);
    }
    return bench.live.includedFile();
}

bool usesModules(const Workbench& bench) {
    return !bench.document.chart().uses.empty();
}

void pickModule(Workbench& bench, const QString& prompt,
                const std::function<void(const std::string&)>& pick) {
    std::vector<QuickPick::Entry> entries;
    for (const std::string& module : bench.document.chart().uses) {
        entries.push_back({toQString(module), {}, [pick, module] { pick(module); }});
    }
    pickOnCanvas(bench, prompt, std::move(entries));
}

void pickModuleToDrop(Workbench& bench) {
    pickModule(bench, Workbench::tr("Stop using"), [&bench](const std::string& module) {
        Chart chart = bench.document.chart();
        std::erase(chart.uses, module);
        bench.document.apply(Workbench::tr("Stop using a module"), std::move(chart));
    });
}

void pickModuleToOpen(Workbench& bench) {
    pickModule(bench, Workbench::tr("Open the module"), [&bench](const std::string& module) {
        emit bench.fileWanted(toQString(pathBeside(bench.document.path(), module)));
    });
}

} // namespace

void addReuseCommands(CommandList& list) {
    list.enterMenu(Command::Menu::Draw);
    list.addEdit(
        "extract-chart", Workbench::tr("Extract to a Chart…"), canExtractSelected,
        [](Workbench& bench) { askAndExtract(bench, Id(soleState(bench)->id)); }, "extract");
    list.addEdit(
        "include-chart", Workbench::tr("Include a Chart…"), canIncludeInSelected,
        [](Workbench& bench) { askAndInclude(bench.view, bench.document, Id(soleState(bench)->id)); },
        "chart");
    // The two that only open a file work while a machine runs.
    list.add<Workbench>(
            "edit-included", Workbench::tr("Edit the Included Chart"), {},
            [](Workbench& bench) { emit bench.fileWanted(toQString(includedFileOf(bench))); },
            [](const Workbench& bench) { return !includedFileOf(bench).empty(); })
        .makeIcon = [] { return icon("design"); };
    list.enterSubmenu(Workbench::tr("Modules"));
    list.addEdit(
        "use-module", Workbench::tr("Use a Module…"), {},
        [](Workbench& bench) { askAndUseModule(bench.view, bench.document); }, "module");
    list.addEdit("drop-module", Workbench::tr("Stop Using a Module…"), usesModules, pickModuleToDrop,
                 "remove");
    list.add<Workbench>("open-module", Workbench::tr("Open a Module…"), {}, pickModuleToOpen, usesModules)
        .makeIcon = [] { return icon("open"); };
}

} // namespace statewick
