#include "editor/assist/code_actions.h"
#include "editor/assist/refactoring.h"
#include "editor/assist/usage_list.h"
#include "editor/commands/command_topics.h"
#include "editor/gestures/workbench.h"

namespace statewick {
namespace {

Element onlySelected(const Workbench& bench) {
    const std::vector<Element>& selection = bench.document.selection();
    return selection.size() == 1 ? selection.front() : Element();
}

void addUsagesCommand(CommandList& list) {
    const auto isEnabled = [](const Workbench& bench) {
        const Element::Kind kind = onlySelected(bench).kind;
        return kind == Element::Kind::State || kind == Element::Kind::Declaration;
    };
    const auto run = [](Workbench& bench) { showUsages(bench.view, bench.document, onlySelected(bench)); };
    list.add<Workbench>("find-usages", Workbench::tr("Find U&sages"), {usagesKey()}, run, isEnabled)
        .startsSection = false;
}

/// For the code under `key` of the selected transition.
void addExtractionCommand(CommandList& list, const char* id, const QString& text,
                          const QList<QKeySequence>& keys, const char* key) {
    const auto isEnabled = [key](const Workbench& bench) {
        const Element element = onlySelected(bench);
        return bench.canEdit() && element.kind == Element::Kind::Transition &&
               isWorthExtracting(bench.index(), {element, key});
    };
    const auto run = [key](Workbench& bench) {
        const Element element = onlySelected(bench);
        const QRectF label = bench.scene.boxOf(element.id);
        bench.camera.reveal(label);
        const QPoint corner = bench.view.viewport()->mapToGlobal(bench.view.mapFromScene(label.bottomLeft()));
        askToExtractAll({bench.view.window(), corner + QPoint(0, 6)}, bench.document, {element, key});
    };
    list.add<Workbench>(id, text, keys, run, isEnabled);
}

} // namespace

void addCodeCommands(CommandList& list) {
    list.enterMenu(Command::Menu::Edit);
    addUsagesCommand(list);
    addExtractionCommand(list, "extract", Workbench::tr("Extract Named &Guard…"), {extractionKey()}, "if");
    addExtractionCommand(list, "extract-action", Workbench::tr("E&xtract Named Action…"), {}, "do");
}

} // namespace statewick
