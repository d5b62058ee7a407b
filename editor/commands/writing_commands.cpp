#include "editor/assist/code_actions.h"
#include "editor/assist/refactoring.h"
#include "editor/assist/usage_list.h"
#include "editor/commands/command.h"
#include "editor/gestures/workbench.h"

namespace statewick {
namespace {

Element onlySelected(const Workbench& bench) {
    const std::vector<Element>& selection = bench.document.selection();
    return selection.size() == 1 ? selection.front() : Element();
}

Command usagesCommand() {
    const auto isEnabled = [](const Workbench& bench) {
        const Element::Kind kind = onlySelected(bench).kind;
        return kind == Element::Kind::State || kind == Element::Kind::Declaration;
    };
    const auto run = [](Workbench& bench) { showUsages(bench.view, bench.document, onlySelected(bench)); };
    return {"find-usages", Command::Menu::Edit, Workbench::tr("Find U&sages"), {usagesKey()}, isEnabled, run};
}

/// For the code under `key` of the selected transition.
Command extractionCommand(const char* id, const QString& text, const QList<QKeySequence>& keys,
                          const char* key) {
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
    return {id, Command::Menu::Edit, text, keys, isEnabled, run};
}

} // namespace

std::vector<Command> writingCommands() {
    return {usagesCommand(),
            extractionCommand("extract", Workbench::tr("Extract Named &Guard…"), {extractionKey()}, "if"),
            extractionCommand("extract-action", Workbench::tr("E&xtract Named Action…"), {}, "do")};
}

} // namespace statewick
