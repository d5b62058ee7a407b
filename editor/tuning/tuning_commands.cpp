#include "editor/tuning/tuning_commands.h"

#include <QCoreApplication>
#include <QKeyEvent>

#include <algorithm>

namespace statewick {
namespace {

class TuningText {
    Q_DECLARE_TR_FUNCTIONS(TuningText)

public:
    static std::vector<TuningCommandWords> commands() {
        using enum TuningCommand;
        return {{Edit, {}, tr("Edit a value"), tr("Edit"), {Qt::Key_F2, Qt::Key_Return, Qt::Key_Enter}},
                {Clear,
                 "undo",
                 tr("Go back to the chart's value"),
                 tr("Use the Chart's Value"),
                 {Qt::Key_Delete, Qt::Key_Backspace}},
                {Cut, {}, tr("Cut cells"), tr("Cut"), {Qt::CTRL | Qt::Key_X}},
                {Copy, "copy-rows", tr("Copy cells"), tr("Copy"), {Qt::CTRL | Qt::Key_C}},
                {CopyTable, "copy-rows", tr("Copy the table"), tr("Copy the Table, with Names"), {}},
                {Paste, "paste", tr("Paste cells"), tr("Paste"), {Qt::CTRL | Qt::Key_V}},
                {SelectAll, {}, tr("Select all cells"), tr("Select All"), {Qt::CTRL | Qt::Key_A}},
                {Convert, {}, {}, {}, {}},
                {AddVariant, "add", tr("Add a variant"), tr("Add a Variant"), {Qt::Key_Insert}},
                {DuplicateVariant,
                 "variant-copy",
                 tr("Duplicate the variant"),
                 tr("Duplicate the Variant"),
                 {Qt::CTRL | Qt::Key_D}},
                {RenameVariant, "rename", tr("Rename the variant"), tr("Rename the Variant"), {}},
                {RemoveVariant, "remove", tr("Remove the variant"), tr("Remove the Variant"), {}}};
    }
};

} // namespace

TuningCommandWords wordsFor(TuningCommand command) {
    const std::vector<TuningCommandWords> all = TuningText::commands();
    return *std::ranges::find(all, command, &TuningCommandWords::command);
}

std::optional<TuningCommand> tuningCommandFor(const QKeyEvent& event) {
    const QKeySequence pressed(
        QKeyCombination(event.modifiers() & ~Qt::KeypadModifier, static_cast<Qt::Key>(event.key())));
    for (const TuningCommandWords& known : TuningText::commands()) {
        if (known.keys.contains(pressed)) {
            return known.command;
        }
    }
    return std::nullopt;
}

std::vector<GestureHelp> tuningKeyHelp() {
    using enum TuningCommand;
    std::vector<GestureHelp> rows;
    for (const TuningCommand command : {Edit, Clear, Copy, Paste, AddVariant, DuplicateVariant}) {
        const TuningCommandWords words = wordsFor(command);
        rows.push_back({TuningText::tr("Tuning table"), words.buttonText,
                        words.keys.front().toString(QKeySequence::NativeText)});
    }
    rows.push_back({TuningText::tr("Tuning table"), TuningText::tr("Finish a list"),
                    QKeySequence(Qt::CTRL | Qt::Key_Return).toString(QKeySequence::NativeText)});
    return rows;
}

} // namespace statewick
